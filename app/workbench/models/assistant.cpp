#include "app/workbench/models/assistant.h"

#include "core/domain/error.h"
#include "core/platform/system.h"

namespace eagle {

Assistant::Assistant() {
    // The engine inherits it, so that the player goes first.
    worker_.post([] { lowerThreadPriority(5); });
    idle_.setSingleShot(true);
    idle_.setInterval(15min);
    connect(&idle_, &QTimer::timeout, this, [this] {
        prepared_ = {};
        worker_.post([this] { session_.reset(); });
    });
}

Assistant::~Assistant() {
    stop();
    worker_.post([this] { session_.reset(); });
}

ModelSession& Assistant::sessionFor(const ModelChoice& choice, const Progress& progress) {
    if (!session_ || session_->choice() != choice || !session_->isCurrent()) {
        session_.reset();
        remarks_.clear();
        if (ModelFiles::find(choice.model).base.isEmpty()) {
            throw Error(tr("This model has not been downloaded."), {},
                        tr("Get it from the list of models."));
        }
        session_ = std::make_unique<ModelSession>(choice, ModelSession::Use::Questions, progress);
    }
    return *session_;
}

void Assistant::prepare(const ModelChoice& choice, const ClipFootage& clip) {
    if (const std::pair wanted(choice, clip.digest());
        busy_ || std::exchange(prepared_, wanted) == wanted) {
        return;
    }
    std::exchange(preparing_, {}).request_stop();
    idle_.start();
    worker_.post([this, choice, clip, stop = preparing_.get_token()] {
        try {
            const auto report = [this](const QString& stage, double fraction) {
                publish({.stage = stage, .fraction = fraction});
            };
            const Progress progress(report, stop,
                                    [this](const QString& remark) { remarks_ << remark; });
            progress.check();
            sessionFor(choice, progress).ask(clip, {{"?"}}, {.maxTokens = 1}, progress);
        } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): asking will tell.
        }
    });
}

void Assistant::ask(const Question& question) {
    busy_ = true;
    asking_ = {};
    if (const std::pair wanted(question.choice, question.clip.digest());
        std::exchange(prepared_, wanted) != wanted) {
        preparing_.request_stop();
    }
    idle_.stop();
    worker_.post([this, question, stop = asking_.get_token()] { answer(question, stop); });
}

void Assistant::stop() {
    asking_.request_stop();
    preparing_.request_stop();
    prepared_ = {};
}

void Assistant::publish(const Reply& reply) {
    QMetaObject::invokeMethod(this, [this, reply] {
        // The preparation's progress counts once a question is waiting for it.
        if (busy_) {
            busy_ = reply.state == Reply::State::Coming;
            busy_ ? idle_.stop() : idle_.start();
            Q_EMIT replied(reply);
        }
    });
}

void Assistant::answer(const Question& question, const std::stop_token& stop) {
    Reply reply;
    const auto report = [&](const QString& stage, double fraction) {
        reply.stage = stage;
        reply.fraction = fraction;
        publish(reply);
    };
    const auto onFrames = [&](const ModelFrames& frames) {
        reply.frames = frames.pictures;
        reply.times = frames.message.times;
    };
    const auto onText = [&](const protocol::Answer& answer) {
        reply.text = QString::fromStdString(answer.text);
        publish(reply);
    };
    try {
        const Progress progress(report, stop,
                                [this](const QString& remark) { remarks_ << remark; });
        ModelSession& session = sessionFor(question.choice, progress);
        reply.model = session.name();
        const protocol::Opened& opened = session.opened();
        reply.hardware = (QStringList{QString::fromStdString(opened.deviceName + ", " +
                                                             opened.precision + '.')} +
                          remarks_)
                             .join(' ');
        const protocol::Answer answer = session
                                            .ask(question.clip, {question.conversation},
                                                 {question.maxTokens}, progress, {onFrames, onText})
                                            .front();
        reply.state = answer.cutOff ? Reply::State::CutOff : Reply::State::Done;
    } catch (const Cancelled&) {
        reply.state = Reply::State::Stopped;
    } catch (const std::exception& error) {
        reply.state = Reply::State::Failed;
        reply.failure = error.what();
    }
    publish(reply);
}

} // namespace eagle
