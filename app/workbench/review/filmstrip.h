#pragma once

#include "app/workbench/review/review_state.h"
#include "app/workbench/review/time_scale.h"

#include <QWidget>

namespace eagle {

/// The frames of the open clip that the model gets, each over the time that it stands for.
/// A click goes to that very frame.
class Filmstrip : public QWidget {
    Q_OBJECT
public:
    explicit Filmstrip(ReviewState& state);

    /// Null until it has been decoded, and where there is no footage.
    QImage pictureOf(int sample) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void follow();
    void request();
    TimeScale scale() const;
    int sampleAt(Time time) const;

    ReviewState& state_;
    std::vector<Time> samples_;
    int current_ = -1;
    QTimer settled_;
    Footage footage_;
};

} // namespace eagle
