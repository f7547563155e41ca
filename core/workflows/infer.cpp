#include "core/workflows/infer.h"

#include "core/domain/error.h"
#include "core/workflows/editing.h"
#include "core/workflows/infer_plan.h"

#include <QJsonDocument>
#include <QThread>

#include <deque>
#include <future>

namespace eagle {
namespace {

/// Clips pass through three stages at once: some are decoded on other threads, some are with the
/// engine, and the answers of those that are done are stored.
class InferRun {
public:
    InferRun(Step& step, ModelSession& session, const std::vector<PlannedClip>& clips,
             const protocol::Sampling& sampling, const QJsonObject& settings, InferReport& report)
        : step_(step), session_(session), clips_(clips), sampling_(sampling),
          settings_(QJsonDocument(settings).toJson(QJsonDocument::Compact)), report_(report) {}
    ~InferRun() { stop_.request_stop(); }
    Q_DISABLE_COPY_MOVE(InferRun)

    void run(const Progress& progress) {
        session_.engine().send(protocol::Load{});
        while (done_ < clips_.size()) {
            feed(progress);
            if (const auto event = session_.engine().receive()) {
                take(*event);
            } else {
                store();
            }
            const QString stage =
                loading_ < 1 ? fill(Text::tr("Loading the model, %1%"), int(100 * loading_))
                             : fill(Text::tr("Answering clip %1 of %2"),
                                    std::min(done_ + 1, clips_.size()), clips_.size());
            const double begun = asked_.empty() ? 0 : asked_.begin()->second.fraction;
            progress.part(0, 1, stage).report(double(done_) + begun, double(clips_.size()));
        }
    }

    /// Writes the answers that have come in.
    void store() {
        for (const auto& [video, given] : std::exchange(unsaved_, {})) {
            if (labels_.video.id != video) {
                labels_ = loadLabels(step_.project(), video);
            }
            labels_ = changeVideo(step_, labels_, [&answers = given.answers](Labels& labels) {
                for (const Answer& answer : answers) {
                    if (labels.find(answer.pair)) {
                        labels.answers.removeIf(
                            [&](const Answer& old) { return old.id == answer.id; });
                        labels.answers << answer;
                    }
                }
            });
            report_.answered += given.answers.size();
            report_.waiting -= given.answers.size();
            report_.replaced += given.replaced;
            report_.cutOff += std::ranges::count(given.answers, true, &Answer::cutOff);
        }
    }

private:
    struct Asked {
        const PlannedClip* clip;
        std::shared_ptr<SharedMemory> frames;
        double fraction = 0;
    };
    struct Unsaved {
        QList<Answer> answers;
        int replaced = 0;
    };

    void feed(const Progress& progress) {
        const std::size_t ahead = 2 * std::size_t(session_.opened().clipsAtOnce);
        const std::size_t readers = std::max(1, QThread::idealThreadCount() / 2);
        while (next_ < clips_.size() && decoding_.size() < readers &&
               decoding_.size() + asked_.size() < ahead) {
            const PlannedClip* clip = &clips_[next_++];
            decoding_.emplace_back(clip, std::async(std::launch::async, readModelFrames,
                                                    clip->footage, session_.opened().frameRule,
                                                    Progress({}, stop_.get_token())));
        }
        while (!decoding_.empty() &&
               decoding_.front().second.wait_for(0s) == std::future_status::ready) {
            auto [clip, future] = std::move(decoding_.front());
            decoding_.pop_front();
            ModelFrames frames;
            try {
                frames = future.get();
            } catch (const Error& error) {
                progress.tell(fill(Text::tr("Leaving out %1. %2"), clip->name, error.text()));
                report_.leftOut[Text::tr("their clip cannot be decoded")] +=
                    std::ssize(clip->questions);
                report_.waiting -= std::ssize(clip->questions);
                ++done_;
                continue;
            }
            asked_[session_.engine().send(clip->request(frames.message, sampling_))] = {
                clip, frames.memory};
        }
    }

    void take(const protocol::Event& event) {
        using Stage = protocol::Working::Stage;
        const auto asked = asked_.find(event.id);
        if (const auto* failed = std::get_if<protocol::Failed>(&event.body)) {
            throw Error(QString::fromStdString(failed->reason));
        }
        const auto* working = std::get_if<protocol::Working>(&event.body);
        loading_ = working && working->stage == Stage::Loading ? working->fraction : 1;
        if (asked == asked_.end()) {
            return;
        }
        if (working) {
            constexpr double reading = 0.7;
            asked->second.fraction =
                working->stage == Stage::Reading
                    ? std::max(asked->second.fraction, reading * working->fraction)
                    : std::lerp(reading, 1.0, working->fraction);
        } else if (const auto* answer = std::get_if<protocol::Answer>(&event.body)) {
            const PlannedClip::Question& question =
                asked->second.clip->questions.at(answer->question);
            Unsaved& unsaved = unsaved_[asked->second.clip->video];
            unsaved.answers << Answer{AnswerId::of(question.pair.value, report_.model),
                                      question.pair,
                                      report_.model,
                                      QString::fromStdString(answer->text),
                                      answer->cutOff,
                                      settings_,
                                      question.digest};
            unsaved.replaced += question.replaces ? 1 : 0;
        } else if (std::holds_alternative<protocol::Done>(event.body)) {
            asked_.erase(asked);
            ++done_;
            store();
        }
    }

    Step& step_;
    ModelSession& session_;
    const std::vector<PlannedClip>& clips_;
    protocol::Sampling sampling_;
    QString settings_;
    InferReport& report_;
    std::stop_source stop_;
    std::size_t next_ = 0;
    std::size_t done_ = 0;
    double loading_ = 0;
    std::deque<std::pair<const PlannedClip*, std::future<ModelFrames>>> decoding_;
    std::map<int, Asked> asked_;
    std::map<VideoId, Unsaved> unsaved_;
    Labels labels_;
};

void requirePairs(const Project& project, const Selection& selection) {
    for (const VideoEntry& entry : selection.videosOf(project)) {
        if (!selection.pairsOf(loadLabels(project, entry.video.id)).empty()) {
            return;
        }
    }
    throw Error(Text::tr("The selection holds no pairs to answer."), {},
                Text::tr("Generate or import some, or select others."));
}

} // namespace

QString InferReport::summary() const {
    QStringList parts{
        fill(Text::tr("Answers: %1 new, %2 from before. %3: %4."), answered, kept, model, kind)};
    if (replaced > 0) {
        parts << fill(Text::tr("Replaced %1 that were stale or had other settings."), replaced);
    }
    if (cutOff > 0) {
        parts << fill(Text::tr("Cut off at the limit of tokens: %1."), cutOff);
    }
    parts << omissionsOf(leftOut);
    if (waiting > 0) {
        parts << fill(Text::tr("Still to answer: %1. Running it again goes on from here."),
                      waiting);
    }
    return (failure.isEmpty() ? parts : QStringList{failure} + parts).join('\n');
}

InferReport inferAnswers(Project& project, const Author& author, const InferRequest& request,
                         const Progress& progress) {
    requirePairs(project, request.selection);
    project.write([](SQLite::Database&) {}); // Throws now if the answers could not be kept.
    ModelSession session(request.model, ModelSession::Use::LongRun, progress);
    InferReport report{request.name.isEmpty() ? session.name() : request.name,
                       session.files().kind()};
    QJsonObject settings = session.settings(request.sampling);
    // Tells a folder that has been trained further from another folder of the same name.
    settings["origin"] = visibleName('o', Id<void>::of(session.files().given));
    const std::vector<PlannedClip> clips =
        planInference(project, request, session, settings, report,
                      progress.part(0, 0, Text::tr("Checking the questions")));
    for (const PlannedClip& clip : clips) {
        report.waiting += std::ssize(clip.questions);
    }
    Step step(project, fill(Text::tr("Answer with %1"), report.model), author, Step::Size::Results);
    InferRun run(step, session, clips, request.sampling, settings, report);
    try {
        run.run(progress);
    } catch (const Cancelled&) {
        report.failure = Text::tr("Stopped.");
    } catch (const Error& error) {
        report.failure = error.text();
    }
    run.store();
    if (report.answered + report.kept + report.waiting == 0) {
        report.failure = Text::tr("None of the selected pairs can be answered.");
    }
    return report;
}

} // namespace eagle
