#pragma once

#include "app/workbench/document/worker.h"
#include "core/workflows/model_session.h"

#include <QTimer>

namespace eagle {

/// The window's engine, for the GUI thread. It starts with the first question, stays warm, and ends
/// after a quarter of an hour without one. If it dies, the next question starts another.
class Assistant : public QObject {
    Q_OBJECT
public:
    struct Question {
        ModelChoice choice;
        int maxTokens = 0;
        ClipFootage clip;
        Conversation conversation;
    };
    struct Reply {
        enum class State { Coming, Done, CutOff, Stopped, Failed };

        State state = State::Coming;
        QString text;
        QString failure;
        QString stage; ///< What is being done before the text comes.
        double fraction = 0;
        QString model;    ///< Its name.
        QString hardware; ///< The device and the precision, and what the user should know of them.
        QList<QImage> frames;
        std::vector<double> times;
    };

    Assistant();
    ~Assistant() override;
    Q_DISABLE_COPY_MOVE(Assistant)

    bool busy() const { return busy_; }
    /// `replied` follows, last with a state other than Coming. Not while it is busy.
    void ask(const Question& question);
    /// Reads the clip while the question is being typed.
    void prepare(const ModelChoice& choice, const ClipFootage& clip);
    void stop();

Q_SIGNALS:
    void replied(const eagle::Assistant::Reply& reply);

private:
    // These two run on the worker.
    ModelSession& sessionFor(const ModelChoice& choice, const Progress& progress);
    void answer(const Question& question, const std::stop_token& stop);

    /// From the worker.
    void publish(const Reply& reply);

    bool busy_ = false;
    std::stop_source asking_;
    std::stop_source preparing_;
    std::pair<ModelChoice, std::int64_t> prepared_;
    QTimer idle_;

    // The worker's own.
    std::unique_ptr<ModelSession> session_;
    QStringList remarks_;

    Worker worker_;
};

} // namespace eagle
