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
    const bool otherFiles = !footage_.sameFilesAs(state_.labels().footage);
    if (otherFiles) {
        footage_ = state_.labels().footage;
        server_ = std::make_unique<ThumbnailServer>(
            footage_, [this] { QMetaObject::invokeMethod(this, qOverload<>(&QWidget::update)); });
    }
    if (otherFiles || samples != samples_) {
        samples_ = samples;
        current_ = sampleAt(state_.player().position());
        if (server_) {
            server_->want({});
        }
        settled_.start();
        update();
    }
}

void Filmstrip::request() {
    const ClipRules& rules = state_.labels().rules;
    std::vector<FrameNumber> frames;
    for (const int clip : {state_.clip().clip, state_.clip().clip + 1}) {
        for (const Time time : rules.samples(rules.range(clip, state_.duration()))) {
            if (const auto frame = footage_.frameAt(time)) {
                frames.push_back(*frame);
            }
        }
    }
    if (server_) {
        server_->want(frames);
    }
}

QImage Filmstrip::pictureOf(int sample) const {
    const auto frame = footage_.frameAt(samples_.at(sample));
    return frame ? server_->find(*frame) : QImage();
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
        if (const QImage picture = pictureOf(i); !picture.isNull()) {
            QRect fitted({}, picture.size().scaled(cell.size(), Qt::KeepAspectRatio));
            fitted.moveCenter(cell.center());
            painter.drawImage(fitted,
                              picture.scaled(fitted.size() * devicePixelRatio(),
                                             Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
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
