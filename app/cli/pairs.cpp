#include "app/cli/verb.h"
#include "core/instruct/staleness.h"

namespace eagle::cli {

Verb pairsVerb() {
    return {"pairs", "List and search question-answer pairs",
            withSelection({projectParameter}, true), [](const Call& call) -> Reply {
                const Selection selection = call.selection();
                QStringList lines;
                QJsonArray pairs;
                forEachVideo(
                    Project(call.project()), selection, call.progress,
                    [&](const Labels& labels, const Progress&) {
                        const std::set<PairId> stale = stalePairs(labels);
                        for (const Pair* selected : selection.pairsOf(labels)) {
                            const Pair& pair = *selected;
                            if (call.json) {
                                QJsonObject object = pairJson(pair, stale.contains(pair.id));
                                object["video"] = labels.video.name;
                                object["clip"] = pair.clip;
                                pairs << object;
                            } else {
                                lines << fill(QString("%1:%2 %3"), labels.video.name, pair.clip,
                                              pairText(pair, stale.contains(pair.id)));
                            }
                        }
                    });
                return {lines.empty() ? Text::tr("No pairs.") : lines.join('\n'), {{"qa", pairs}}};
            }};
}

} // namespace eagle::cli
