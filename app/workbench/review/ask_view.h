#pragma once

#include "app/workbench/models/assistant.h"
#include "app/workbench/review/review_state.h"

#include <QTextBrowser>

namespace eagle {

class LinkedText;

/// One question to a model about a clip, and what came back.
struct Turn {
    QString question;
    ModelChoice choice;
    bool followsUp = false; ///< The model was given the turns before it too.
    PairId pair;            ///< What it is called if it is kept.
    Assistant::Reply reply;
};

/// What has been asked about the open clip. Its times and points are links to the video.
class AskView : public QTextBrowser {
    Q_OBJECT
public:
    explicit AskView(ReviewState& state);

    void setTurns(const QList<Turn>& turns);
    /// Quicker, while only the last turn's reply changes.
    void updateLast(const Turn& turn);

Q_SIGNALS:
    void keepRequested(int turn);
    void framesRequested(int turn);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void follow(const QUrl& link);
    void select(int turn);
    void writeFrom(int turn);
    void write(LinkedText& text, int index) const;

    ReviewState& state_;
    QList<Turn> turns_;
    int lastStart_ = 0;                 ///< Where the last turn begins in the document.
    int selected_ = -1;                 ///< The turn whose claims are drawn on the video.
    std::pair<int, qsizetype> written_; ///< The active claim, and how many turns are kept.
};

} // namespace eagle
