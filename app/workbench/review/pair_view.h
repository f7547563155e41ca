#pragma once

#include "app/workbench/review/review_state.h"

#include <QTextBrowser>

namespace eagle {

class LinkedText;

/// The selected pair in full, and the models' answers to it. Its times and points are links to the
/// video.
class PairView : public QTextBrowser {
    Q_OBJECT
public:
    explicit PairView(ReviewState& state);

Q_SIGNALS:
    /// A link was clicked that stands for the command of this id.
    void commandWanted(const QString& id);

protected:
    void changeEvent(QEvent* event) override;

private:
    void write();
    void writeStanding(LinkedText& text, const Pair& pair) const;
    void writeChecks(LinkedText& text, const Pair& pair, const PairCheck& check) const;

    ReviewState& state_;
    std::tuple<Pair, bool, int> written_;
};

/// "event_localization" gives "Event localization".
QString titleOfType(const QString& type);

} // namespace eagle
