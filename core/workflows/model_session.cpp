#include "core/workflows/model_session.h"

#include "core/domain/error.h"
#include "core/jobs/device_queue.h"
#include "core/workflows/frame_folders.h"

namespace eagle {

ModelSession::ModelSession(ModelChoice choice, Use use, const Progress& progress)
    : choice_(std::move(choice)), files_(ModelFiles::find(choice_.model)) {
    // Until it is a long run's turn, the memory that is free says nothing.
    const auto early = [&] {
        protocol::Open opening = choice_.opening(files_);
        opening.anySize = use != Use::Questions;
        return opening;
    };
    ensureDownloaded(engine_, files_, early(), progress);
    opened_ = openModel(engine_, early(), progress);
    if (use != Use::Questions) {
        device_ = takeDevice(QString::fromStdString(opened_.device), progress);
        opened_ = openModel(engine_, choice_.opening(files_), progress);
    }
    fingerprint_ = files_.fingerprint();
    if (!opened_.remark.empty()) {
        progress.tell(QString::fromStdString(opened_.remark));
    }
    if (choice_.precision == u"auto" && opened_.precision == "int8") {
        progress.tell(
            Text::tr("The model fits in memory only with 8-bit weights, so it uses those."));
    }
    if (!sees() && use != Use::Writing) {
        progress.tell(fill(Text::tr("%1 reads text only: it answers without seeing the video."),
                           files_.name));
    }
}

QString ModelSession::name() const {
    QString name = files_.name;
    if (!files_.checkpoint && sees()) {
        name += opened_.layout.pooled ? "+pool" : "";
        name +=
            choice_.tokensPerFrame > 0 ? fill(QString("+%1tokens"), choice_.tokensPerFrame) : "";
    }
    return name;
}

QJsonObject ModelSession::settings(const protocol::Sampling& sampling) const {
    return {{"base", files_.baseName()},
            {"commit", files_.hub ? QFileInfo(files_.base).fileName() : QJsonValue()},
            {"weights", fingerprint_},
            {"eagle_steps", files_.checkpoint ? qint64(files_.checkpoint->steps) : QJsonValue()},
            {"form", !sees()                 ? "text"
                     : opened_.layout.pooled ? "pool"
                                             : "concat"},
            {"tokens_per_frame", opened_.layout.tokensPerFrame},
            {"precision", choice_.precision},
            {"max_tokens", sampling.maxTokens},
            {"ignore_eos", sampling.ignoreEos},
            {"temperature", sampling.temperature},
            {"seed", sampling.temperature > 0 ? qint64(sampling.seed) : QJsonValue()},
            {"ran", QJsonObject{{"device", QString::fromStdString(opened_.deviceName)},
                                {"precision", QString::fromStdString(opened_.precision)}}}};
}

QStringList ModelSession::differences(const QJsonObject& a, const QJsonObject& b) {
    QStringList names = a.keys();
    names.removeIf([&](const QString& name) {
        return a[name] == b[name] || QStringList{"ran", "base", "commit", "origin"}.contains(name);
    });
    return names;
}

protocol::Ask ModelSession::request(const protocol::Frames& frames,
                                    const QList<Conversation>& questions,
                                    const protocol::Sampling& sampling) {
    protocol::Ask ask{.frames = frames, .sampling = sampling};
    for (const Conversation& conversation : questions) {
        protocol::Question& question = ask.questions.emplace_back();
        for (const QString& turn : conversation) {
            question.turns.push_back(turn.trimmed().toStdString());
        }
    }
    return ask;
}

std::vector<protocol::Answer> ModelSession::ask(const ClipFootage& clip,
                                                const QList<Conversation>& questions,
                                                const protocol::Sampling& sampling,
                                                const Progress& progress,
                                                const Listener& listener) {
    std::vector<protocol::Answer> answers(questions.size());
    const auto take = [&](const protocol::Event::Body& event) {
        if (const auto* refusal = std::get_if<protocol::Refusal>(&event)) {
            throw RefusedQuestion(
                QString::fromStdString(refusal->reason),
                {questions.size() > 1 ? fill(Text::tr("Question %1"), refusal->question + 1) : ""});
        }
        const auto& answer = std::get<protocol::Answer>(event);
        answers.at(answer.question) = answer;
        if (listener.onText) {
            listener.onText(answer);
        }
    };
    protocol::Ask ask = request(clip.outline(opened_.frameRule), questions, sampling);
    ask.onlyCheck = true;
    engine_.await(engine_.send(ask), progress, take);
    if (clip.digest() != framesDigest_ || ask.frames.times != frames_.message.times) {
        engine_.send(protocol::Load{}); // It reads the weights while the video is decoded.
        frames_ = readModelFrames(clip, opened_.frameRule,
                                  progress.part(0, 1, Text::tr("Decoding the video")));
        framesDigest_ = clip.digest();
    }
    if (listener.onFrames) {
        listener.onFrames(frames_);
    }
    ask.frames.file = frames_.message.file;
    ask.onlyCheck = false;
    ask.stream = listener.onText != nullptr;
    engine_.await(engine_.send(ask), progress, take);
    return answers;
}

ClipFootage clipOfFile(const QString& path, Time start, std::optional<double> fps,
                       const Progress& progress) {
    ClipFootage clip{Footage({indexFootage(path, fps, progress)})};
    clip.range = {start, std::min(start + clip.rules.length, clip.footage.end())};
    if (start < 0s || !clip.obstacle().isEmpty()) {
        throw Error(fill(Text::tr("There is no clip at %1 s: the video ends at %2 s."),
                         decimal(toSeconds(start), 3), decimal(toSeconds(clip.footage.end()), 3)),
                    {path});
    }
    return clip;
}

} // namespace eagle
