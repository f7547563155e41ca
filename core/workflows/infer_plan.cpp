#include "core/workflows/infer_plan.h"

#include "core/domain/error.h"
#include "core/workflows/answers.h"

#include <QJsonDocument>

namespace eagle {
namespace {

/// Those of the model's stored settings whose answers still count. Throws Error if going on would
/// mix two models or two settings under one name.
QStringList currentSettings(const Project& project, const InferRequest& request,
                            const QString& model, const QJsonObject& settings) {
    QStringList current;
    for (const QString& stored : QStringList(answerSettings(project)[model])) {
        const QJsonObject old = QJsonDocument::fromJson(stored.toUtf8()).object();
        QStringList changed = ModelSession::differences(settings, old);
        if (changed.empty()) {
            current << stored;
        }
        // The same folder, trained further, has outdated its own answers.
        if (old["origin"] == settings["origin"]) {
            changed.removeOne("weights");
            changed.removeOne("eagle_steps");
        }
        if (!changed.empty() && !request.replace) {
            const QString& name = changed.front();
            throw Error(fill(Text::tr("The project has answers by “%1” with other settings: %2 was "
                                      "%3, and is now %4."),
                             model, name, old[name].toVariant().toString(),
                             settings[name].toVariant().toString()),
                        {},
                        Text::tr("Store the new ones under another name (--name), or replace the "
                                 "old (--replace)."));
        }
    }
    return current;
}

class Planner {
public:
    Planner(const InferRequest& request, QStringList current, InferReport& report)
        : request_(request), current_(std::move(current)), report_(report) {}

    std::vector<PlannedClip> clips;

    void add(const Labels& labels) {
        std::map<int, std::vector<const Pair*>> byClip;
        for (const Pair* pair : request_.selection.pairsOf(labels)) {
            if (pair->status == PairStatus::Rejected && !request_.selection.namesStatus()) {
                ++report_.leftOut[Text::tr("rejected")];
            } else {
                byClip[pair->clip].push_back(pair);
            }
        }
        for (const auto& [clip, pairs] : byClip) {
            addClip(labels, clip, pairs);
        }
    }

private:
    void addClip(const Labels& labels, int clip, const std::vector<const Pair*>& pairs) {
        PlannedClip planned{labels.video.id, fill(QString("%1:%2"), labels.video.name, clip),
                            footageOfClip(labels, clip)};
        const std::int64_t frames = planned.footage.digest();
        for (const Pair* pair : pairs) {
            const auto answers = labels.answersTo(pair->id);
            const auto old = std::ranges::find(answers, report_.model, &Answer::model);
            const std::int64_t digest = answerDigest(*pair, frames);
            if (old != answers.end() && current_.contains(old->settings) && old->digest == digest) {
                ++report_.kept;
            } else {
                planned.questions.push_back(
                    {pair->id, pair->name, pair->question, digest, old != answers.end()});
            }
        }
        if (planned.questions.empty()) {
            return;
        }
        const QString reason =
            labels.isUsable(clip)
                ? files_.reasonAgainst(labels, clip)
                : Text::tr("their clip is marked unusable, or is partly redacted");
        if (reason.isEmpty()) {
            clips.push_back(std::move(planned));
        } else {
            report_.leftOut[reason] += std::ssize(planned.questions);
        }
    }

    const InferRequest& request_;
    QStringList current_;
    InferReport& report_;
    FootageCheck files_;
};

void dropRefused(PlannedClip& clip, ModelSession& session, const protocol::Sampling& sampling,
                 InferReport& report, const Progress& progress) {
    protocol::Ask ask = clip.request(clip.footage.outline(session.opened().frameRule), sampling);
    ask.onlyCheck = true;
    session.engine().await(session.engine().send(ask), progress, [&](const auto& event) {
        const auto& refusal = std::get<protocol::Refusal>(event);
        PlannedClip::Question& question = clip.questions.at(refusal.question);
        constexpr int named = 5;
        if (++report.leftOut[Text::tr("their prompt does not fit the model")] <= named) {
            progress.tell(fill(Text::tr("Leaving out pair %1 of %2. %3"), question.name, clip.name,
                               QString::fromStdString(refusal.reason)));
        }
        question.pair = {};
    });
    std::erase_if(clip.questions,
                  [](const PlannedClip::Question& question) { return !question.pair; });
}

} // namespace

protocol::Ask PlannedClip::request(const protocol::Frames& frames,
                                   const protocol::Sampling& sampling) const {
    QList<Conversation> conversations;
    for (const Question& question : questions) {
        conversations << Conversation{question.text};
    }
    return ModelSession::request(frames, conversations, sampling);
}

std::vector<PlannedClip> planInference(const Project& project, const InferRequest& request,
                                       ModelSession& session, const QJsonObject& settings,
                                       InferReport& report, const Progress& progress) {
    Planner planner(request, currentSettings(project, request, report.model, settings), report);
    forEachVideo(project, request.selection, progress,
                 [&](const Labels& labels, const Progress&) { planner.add(labels); });
    for (PlannedClip& clip : planner.clips) {
        dropRefused(clip, session, request.sampling, report, progress);
    }
    std::erase_if(planner.clips, [](const PlannedClip& clip) { return clip.questions.empty(); });
    return std::move(planner.clips);
}

} // namespace eagle
