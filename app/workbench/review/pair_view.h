#pragma once

#include "app/workbench/review/review_state.h"

#include <QTextBrowser>

namespace eagle {

/// The selected pair in full, and the models' answers to it. Its times and points are links to the
/// video.
class PairView : public QTextBrowser {
    Q_OBJECT
public:
    explicit PairView(ReviewState& state);

protected:
    void changeEvent(QEvent* event) override;

private:
    void write();

    ReviewState& state_;
    std::tuple<Pair, bool, int> written_;
};

/// "event_localization" gives "Event localization".
QString titleOfType(const QString& type);

} // namespace eagle
