#include "app/cli/model_options.h"
#include "core/platform/staged_output.h"
#include "core/platform/system.h"
#include "core/workflows/model_session.h"

#include <QElapsedTimer>

#include <iostream>
#include <poll.h>

namespace eagle::cli {
namespace {

/// Nothing at the end of the input.
std::optional<QString> typedLine(const Progress& progress) {
    // Unbuffered, so that waiting can be interrupted and no line is read ahead.
    QFile input;
    input.open(0, QIODevice::ReadOnly | QIODevice::Unbuffered);
    for (pollfd ready{0, POLLIN}; poll(&ready, 1, 100) <= 0;) {
        progress.check();
    }
    const QByteArray line = input.readLine();
    return line.isEmpty() ? std::nullopt : std::optional(QString(line).trimmed());
}

class Asking {
public:
    explicit Asking(const Call& call)
        : call_(call), sampling_(samplingOf(call)),
          clip_(clipOfFile(call.text("FILE"), call.time("--start").value_or(0s), call.fps(),
                           call.progress)),
          session_(modelChoiceOf(call), ModelSession::Use::Questions, call.progress) {
        if (!call.json) {
            call.progress.tell(session_.name() + ": " + session_.files().kind() + '.');
        }
    }

    /// With `live`, the one answer is printed as it comes.
    void ask(const QList<Conversation>& questions, bool live) {
        QElapsedTimer clock;
        clock.start();
        std::optional<double> firstToken;
        QString shown;
        const auto onText = [&](const protocol::Answer& answer) {
            firstToken = firstToken.value_or(double(clock.nsecsElapsed()) / 1e9);
            const QString text = QString::fromStdString(answer.text);
            if (live) {
                call_.print(text.mid(std::exchange(shown, text).size()) +
                            (answer.finished ? "\n" : ""));
            }
        };
        const auto onFrames = [&](const ModelFrames& frames) { saveFrames(frames); };
        for (const protocol::Answer& answer :
             session_.ask(clip_, questions, sampling_, call_.progress, {onFrames, onText})) {
            const QString question = questions[answer.question].back();
            const QString text = QString::fromStdString(answer.text);
            answers_ << QJsonObject{{"question", question},
                                    {"answer", text},
                                    {"tokens", int(answer.tokens.size())},
                                    {"prompt_tokens", answer.promptTokens},
                                    {"cut_off", answer.cutOff},
                                    {"first_token_seconds", *firstToken}};
            if (!live) {
                lines_ << (questions.size() > 1 ? fill(QString("Q: %1\nA: %2"), question, text)
                                                : text);
            }
            if (answer.cutOff && !sampling_.ignoreEos && !call_.json) {
                call_.progress.tell(fill(Text::tr("The answer to “%1” was cut off at %2 tokens."),
                                         question.left(60), answer.tokens.size()));
            }
        }
    }

    QString lastAnswer() const { return answers_.last()["answer"].toString(); }

    Reply reply() const {
        return {lines_.join("\n\n"),
                {{"answers", answers_},
                 {"model", session_.name()},
                 {"kind", session_.files().kind()},
                 {"settings", session_.settings(sampling_)},
                 {"start", toSeconds(clip_.range.start)},
                 {"end", toSeconds(clip_.range.end)}}};
    }

private:
    void saveFrames(const ModelFrames& frames) const {
        for (int index = 0; call_.has("--save-frames") && index < frames.pictures.size(); ++index) {
            const QString name = QString::number(index).rightJustified(2, '0') + ".png";
            writeWhole(QDir(call_.text("--save-frames")).filePath(name),
                       [&](QIODevice& file) { frames.pictures[index].save(&file, "PNG"); });
        }
    }

    const Call& call_;
    protocol::Sampling sampling_;
    ClipFootage clip_;
    ModelSession session_;
    QJsonArray answers_;
    QStringList lines_;
};

Reply ask(const Call& call) {
    const QStringList given = call.list("QUESTION");
    if (std::ranges::any_of(given,
                            [](const QString& question) { return question.trimmed().isEmpty(); })) {
        throw UsageError(Text::tr("A question is empty."));
    }
    modelChoiceOf(call);
    Asking asking(call);
    if (given != QStringList{"-"}) {
        QList<Conversation> questions;
        for (const QString& question : given) {
            questions << Conversation{question};
        }
        asking.ask(questions, given.size() == 1 && !call.json && outputGoesToTerminal());
        return asking.reply();
    }
    Conversation conversation;
    while (const auto line = typedLine(call.progress)) {
        if (line->isEmpty()) {
            conversation.clear();
        } else {
            try {
                asking.ask({conversation + Conversation{*line}}, !call.json);
                conversation << *line << asking.lastAnswer();
            } catch (const RefusedQuestion& refusal) {
                call.progress.tell(refusal.text());
            }
        }
    }
    return asking.reply();
}

} // namespace

Verb askVerb() {
    return {
        "ask", "Ask a model about 16 s of a video file",
        withAnswering({{"FILE", Parameter::Required, "", "The video, or a folder of frames"},
                       {"QUESTION", Parameter::AtLeastOne, "",
                        "Each in quotes. With -, a conversation is read from the input, a "
                        "question a line; an empty line starts a new one"},
                       {"--start", Parameter::Optional, "S", "Where the clip starts; 0 by default"},
                       fpsParameter,
                       {"--save-frames", Parameter::Optional, "FOLDER",
                        "Write the frames that the model gets there, as PNG"}}),
        ask};
}

} // namespace eagle::cli
