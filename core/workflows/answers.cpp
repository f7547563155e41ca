#include "core/workflows/answers.h"

#include "core/domain/error.h"

namespace eagle {

ClipFootage footageOfClip(const Labels& labels, int clip) {
    return {labels.footage, labels.clipRange(clip), labels.rules};
}

std::int64_t answerDigest(const Pair& pair, std::int64_t frames) {
    return (Digest() << pair.question << frames).value();
}

bool isStale(const Answer& answer, const Pair& pair, const Labels& labels) {
    return answer.digest != answerDigest(pair, footageOfClip(labels, pair.clip).digest());
}

QString remarkedName(const Answer& answer, bool stale) {
    return stale
               ? fill(Text::tr("%1 (stale: the question or the frames have changed)"), answer.model)
           : answer.cutOff ? fill(Text::tr("%1 (cut off)"), answer.model)
                           : answer.model;
}

QStringList storedNames(const Project& project, const QStringList& models) {
    QStringList all;
    for (const auto& [name, settings] : answerSettings(project)) {
        all << name;
    }
    const auto lastPart = [](const QString& name) {
        return QDir::cleanPath(name).section('/', -1);
    };
    QStringList names;
    for (const QString& model : models) {
        const auto alike = std::ranges::find(all, lastPart(model), lastPart);
        if (alike == all.end()) {
            throw Error(fill(Text::tr("The project has no answers by “%1”."), model), {},
                        all.empty() ? QString()
                                    : fill(Text::tr("It has some by: %1."), all.join(", ")));
        }
        names << (all.contains(model) ? model : *alike);
    }
    return names;
}

void forEachAnswer(
    const Project& project, const Selection& selection, const Progress& progress,
    const std::function<void(const Labels&, const Pair&, const Answer&, bool)>& visit) {
    forEachVideo(project, selection, progress, [&](const Labels& labels, const Progress&) {
        std::map<int, std::int64_t> frames;
        for (const Pair* pair : selection.pairsOf(labels)) {
            for (const Answer& answer : labels.answersTo(pair->id)) {
                if (!frames.contains(pair->clip)) {
                    frames[pair->clip] = footageOfClip(labels, pair->clip).digest();
                }
                visit(labels, *pair, answer,
                      answer.digest != answerDigest(*pair, frames[pair->clip]));
            }
        }
    });
}

} // namespace eagle
