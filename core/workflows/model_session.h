#pragma once

#include "core/domain/error.h"
#include "core/platform/lock_file.h"
#include "core/services/model_frames.h"
#include "core/workflows/models.h"

namespace eagle {

/// Earlier questions and answers in turn, then the question.
using Conversation = QStringList;

/// A question that the model cannot take, such as one past its context. Others can still be asked.
class RefusedQuestion : public Error {
public:
    using Error::Error;
};

/// An engine with one model, which stays warm between questions. One thread, as for Engine.
class ModelSession {
public:
    enum class Use {
        Questions,
        LongRun, ///< It waits its turn for the device, and holds it.
        Writing, ///< A long run on text alone.
    };

    /// Downloads the model if need be. Throws Error, before any weights are read, for one that is
    /// unknown, damaged or too large.
    ModelSession(ModelChoice choice, Use use, const Progress& progress);

    const ModelChoice& choice() const { return choice_; }
    const ModelFiles& files() const { return files_; }
    const protocol::Opened& opened() const { return opened_; }
    bool sees() const { return opened_.frameRule.side > 0; }
    Engine& engine() { return engine_; }
    /// Whether the engine lives, and the files still hold the weights that it opened.
    bool isCurrent() { return engine_.alive() && files_.fingerprint() == fingerprint_; }

    /// The model's name, and its layout if that was chosen here.
    QString name() const;
    /// All that decides an answer besides the question and the frames, and then the hardware.
    /// It holds no path.
    QJsonObject settings(const protocol::Sampling& sampling) const;
    /// The names of the settings that could make two answers differ. Hardware does not count.
    static QStringList differences(const QJsonObject& a, const QJsonObject& b);

    static protocol::Ask request(const protocol::Frames& frames,
                                 const QList<Conversation>& questions,
                                 const protocol::Sampling& sampling);

    struct Listener {
        std::function<void(const ModelFrames&)> onFrames;
        /// With it, answers are streamed.
        std::function<void(const protocol::Answer&)> onText;
    };
    /// Answers in the order of the questions. The clip's frames are kept for the next call.
    std::vector<protocol::Answer> ask(const ClipFootage& clip, const QList<Conversation>& questions,
                                      const protocol::Sampling& sampling, const Progress& progress,
                                      const Listener& listener = {});

private:
    ModelChoice choice_;
    ModelFiles files_;
    QString fingerprint_;
    std::unique_ptr<LockFile> device_;
    Engine engine_;
    protocol::Opened opened_;
    std::int64_t framesDigest_ = 0;
    ModelFrames frames_;
};

/// The clip of the usual length that starts at `start` in a video file or a folder of frames.
ClipFootage clipOfFile(const QString& path, Time start, std::optional<double> fps,
                       const Progress& progress);

} // namespace eagle
