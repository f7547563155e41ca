#pragma once

#include <QFrame>

#include <functional>

class QLabel;
class QLineEdit;
class QListWidget;

namespace eagle {

/// One line of text, asked for over the video, with suggestions that narrow as the user types.
/// Enter answers with the highlighted suggestion, or else with what was typed. Esc cancels.
class Prompt : public QFrame {
    Q_OBJECT
public:
    struct Request {
        QString title;
        QString text;
        QStringList suggestions;
        std::function<void(const QString&)> answered;
        bool choiceOnly = false; ///< Only a suggestion is an answer.
        bool mayBeEmpty = false;
        std::function<void()> closed; ///< After an answer too.
    };

    /// It floats over `parent`, which gets the focus back afterwards.
    explicit Prompt(QWidget* parent);

    void ask(Request request);
    void cancel();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void narrow(const QString& typed);
    void answer();
    void place();

    Request request_;
    QLabel* title_;
    QLineEdit* line_;
    QListWidget* list_;
};

} // namespace eagle
