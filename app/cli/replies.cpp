#include "core/workflows/replies.h"
#include "app/cli/verb.h"

#include <QJsonDocument>

namespace eagle::cli {

Verb repliesVerb() {
    return {"replies", "Show what models were asked for the selected pairs, and what they replied",
            withSelection({projectParameter,
                           {"--failed", Parameter::Flag, "",
                            "Instead, the clips for which the last attempt failed"}},
                          true),
            [](const Call& call) -> Reply {
                const Project project(call.project());
                const std::vector<Exchange> found =
                    call.has("--failed") ? failedExchanges(project, call.selection(), call.progress)
                                         : exchangesOf(project, call.selection(), call.progress);
                QStringList lines;
                QJsonArray replies;
                for (const Exchange& exchange : found) {
                    const StoredReply& reply = exchange.reply;
                    lines << (found.size() == 1 ? exchange.text() : exchange.headline());
                    replies << QJsonObject{
                        {"video", exchange.video},
                        {"clip", reply.clip.clip},
                        {"model", reply.model},
                        {"made", reply.made.toString(Qt::ISODate)},
                        {"prompt", reply.prompt},
                        {"version", reply.version},
                        {"prompt_text", exchange.prompt},
                        {"message", reply.message},
                        {"settings", QJsonDocument::fromJson(reply.settings.toUtf8()).object()},
                        {"tokens_in", qint64(reply.tokensIn)},
                        {"tokens_out", qint64(reply.tokensOut)},
                        {"failure", reply.failure},
                        {"raw", reply.raw}};
                }
                return {lines.empty() ? Text::tr("None.") : lines.join('\n'),
                        {{"replies", replies}}};
            }};
}

} // namespace eagle::cli
