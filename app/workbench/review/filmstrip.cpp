#include "app/workbench/review/filmstrip.h"

#include "app/workbench/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace eagle {

Filmstrip::Filmstrip(ReviewState& state) : state_(state) {
    setAccessibleName(tr("The model's frames"));
    setCursor(Qt::PointingHandCursor);
    // The player's own frame comes first, and someone who is passing through needs no filmstrip.
    settled_.setSingleShot(true);
    settled_.setInterval(90ms);
    connect(&settled_, &QTimer::timeout, this, &Filmstrip::request);
    connect(&state_.player(), &Player::thumbnailsChanged, this, qOverload<>(&QWidget::update));
    connect(&state_, &ReviewState::changed, this, &Filmstrip::follow);
    connect(&state_.player(), &Player::positionChanged, this, [this] {
        if (const int now = sampleAt(state_.player().position());
            std::exchange(current_, now) != now) {
            update();
        }
    });
}

void Filmstrip::follow() {
    const std::vector<Time> samples = state_.labels().rules.samples(state_.clipRange());
    if (!footage_.sameFilesAs(state_.labels().footage) || samples != samples_) {
        footage_ = state_.labels().footage;
        samples_ = samples;
        current_ = sampleAt(state_.player().position());
        state_.player().wantThumbnails({});
        settled_.start();
        update();
    }
}

void Filmstrip::request() {
    const ClipRules& rules = state_.labels().rules;
    std::vector<Time> times;
    for (const int offset : {0, 1, -1}) {
        const std::vector<Time> samples =
            rules.samples(rules.range(state_.clip().clip + offset, state_.duration()));
        times.insert(times.end(), samples.begin(), samples.end());
    }
    state_.player().wantThumbnails(times);
}

QImage Filmstrip::pictureOf(int sample) const {
    return state_.player().thumbnailAt(samples_.at(sample), {384, 216});
}

TimeScale Filmstrip::scale() const {
    return {TimeScale::around(state_.clipRange().start, state_.labels().rules.length), width()};
}

int Filmstrip::sampleAt(Time time) const {
    return int(std::ranges::upper_bound(samples_, time, {},
                                        [this](Time sample) { return footage_.snap(sample); }) -
               samples_.begin()) -
           1;
}

void Filmstrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const Colours colours = Colours::of(palette());
    painter.setFont(smaller(font()));
    painter.setPen(colours.muted);
    painter.drawText(QRect(8, 0, TimeScale::namesWidth - 8, height()), Qt::AlignVCenter,
                     tr("The model's frames"));
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    const double cellWidth =
        scale().pixelsPerSecond() * toSeconds(state_.labels().rules.sampleEvery);
    for (int i = 0; i < std::ssize(samples_); ++i) {
        const QRect cell = QRectF(scale().x(samples_[i]), 2, cellWidth - 1, height() - 4).toRect();
        painter.fillRect(cell, palette().base());
        if (const QImage picture =
                state_.player().thumbnailAt(samples_[i], cell.size() * devicePixelRatio());
            !picture.isNull()) {
            QRect fitted({}, picture.size().scaled(cell.size(), Qt::KeepAspectRatio));
            fitted.moveCenter(cell.center());
            painter.drawImage(fitted, picture);
        } else if (!footage_.frameAt(samples_[i])) {
            painter.fillRect(cell, QBrush(colours.line, Qt::BDiagPattern));
        }
        if (i == current_) {
            painter.setPen(QPen(colours.accent, 2));
            painter.drawRect(cell);
        }
    }
}

void Filmstrip::resizeEvent(QResizeEvent* /*event*/) {
    setFixedHeight(
        std::clamp(qRound((width() - TimeScale::namesWidth) / 16.7 * 9 / 16) + 4, 28, 72));
}

void Filmstrip::mousePressEvent(QMouseEvent* event) {
    if (const int sample = sampleAt(scale().timeAt(event->position().x())); sample >= 0) {
        state_.player().seek(samples_[sample]);
    }
}

} // namespace eagle
