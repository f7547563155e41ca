#pragma once

#include "app/workbench/models/models.h"
#include "app/workbench/review/ask_view.h"

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace eagle {

class ElidedLabel;

/// Questions to a model about the open clip. Each clip has its own conversations, which last as
/// long as the project is open; what should stay is kept as a pair.
class AskPanel : public QWidget {
    Q_OBJECT
public:
    AskPanel(ReviewState& state, Models& models);

    bool busy() const { return assistant_.busy(); }
    /// Puts the keys in the question's box, and this text if there is any.
    void focusQuestion(const QString& text = {});

Q_SIGNALS:
    /// The keys should go back to the video.
    void left();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void arrange();
    void listModels();
    void showClip();
    void refresh();
    QString obstacle() const;
    /// The earlier questions and answers that the next question follows.
    Conversation history() const;
    void send();
    void take(const Assistant::Reply& reply);
    void keep(int turn);

    ReviewState& state_;
    Models& models_;
    Assistant assistant_;
    std::map<ClipRef, QList<Turn>> turns_;
    ClipRef answering_;
    QList<ClipRef> asked_; ///< Those whose frames are held, the latest last.
    bool startAnew_ = false;

    QComboBox* model_;
    QLabel* kind_;
    QStackedWidget* pages_;
    AskView* view_;
    QWidget* invitation_ = nullptr;
    QWidget* absent_ = nullptr;
    QWidget* coming_ = nullptr;
    ElidedLabel* status_;
    QProgressBar* progress_;
    QPlainTextEdit* question_;
    QPushButton* anew_;
    QPushButton* send_;
};

} // namespace eagle
