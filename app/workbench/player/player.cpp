#include "app/workbench/player/player.h"

#include "core/media/footage_reader.h"

namespace eagle {
namespace {

/// About what a picture takes from the wish for it to the screen.
constexpr auto displayDelay = 6ms;
/// In frames: half the way between two samples at 60 frames a second.
constexpr int previewReach = 31;

} // namespace

Player::Player() {
    ticker_.setSingleShot(true);
    ticker_.setTimerType(Qt::PreciseTimer);
    connect(&ticker_, &QTimer::timeout, this, &Player::tick);
}

Player::~Player() = default;

void Player::setVideo(const Footage& footage, Time duration) {
    duration_ = duration;
    if (footage.sameFilesAs(footage_)) {
        return;
    }
    pause();
    footage_ = footage;
    sound_.setFootage(footage);
    lastFailure_.clear();
    shown_.image = {};
    server_.reset();
    thumbnails_.reset();
    const std::int64_t generation = ++generation_;
    const auto later = [this, generation](const std::function<void()>& work) {
        QMetaObject::invokeMethod(this, [this, generation, work] {
            if (generation == generation_) {
                work();
            }
        });
    };
    if (!footage.empty()) {
        server_ = std::make_unique<FrameServer>(
            footage, FrameServer::Listener{[this, later](const ServedFrame& frame) {
                                               later([this, frame] { receive(frame); });
                                           },
                                           [this, later](const Error& error) {
                                               later([this, error] { fail(error); });
                                           }});
        server_->setViewport(viewport_);
        thumbnails_ = std::make_unique<ThumbnailServer>(
            footage, [this, later] { later([this] { Q_EMIT thumbnailsChanged(); }); });
    }
}

void Player::setViewport(const Viewport& viewport) {
    if (std::exchange(viewport_, viewport) != viewport && server_) {
        server_->setViewport(viewport);
    }
}

std::vector<FrameNumber> Player::framesAt(const std::vector<Time>& times) const {
    std::vector<FrameNumber> frames;
    for (const Time time : times) {
        if (const auto frame = footage_.frameAt(time)) {
            frames.push_back(*frame);
        }
    }
    return frames;
}

void Player::expect(const std::vector<Time>& times) {
    if (server_) {
        server_->expect(framesAt(times));
    }
}

void Player::wantThumbnails(const std::vector<Time>& times) {
    if (thumbnails_) {
        thumbnails_->want(framesAt(times));
    }
}

QImage Player::thumbnailAt(Time time, QSize limit) const {
    const auto frame = footage_.frameAt(time);
    const auto picture = frame ? thumbnails_->find(*frame) : std::nullopt;
    return picture
               ? picture->scaled({QPoint(), picture->size()}, fittedInto(picture->size(), limit))
                     .toImage()
               : QImage();
}

void Player::moveTo(Time time, Travel travel) {
    const Time last = footage_.end() >= duration_ - 1ms && !footage_.empty()
                          ? footage_.timeOf({footage_.frameCount() - 1})
                          : duration_ - 1ms;
    position_ = footage_.snap(std::clamp(time, Time{}, std::max(last, Time{})));
    if (const auto frame = footage_.frameAt(position_)) {
        server_->wish({*frame, travel, loop_ ? footage_.framesIn(*loop_) : FrameRange{}});
        if (travel == Travel::Jump) {
            thumbnails_->giveWay();
        }
        const auto near =
            travel == Travel::Jump ? thumbnails_->nearest(*frame, previewReach) : std::nullopt;
        if (const auto picture = near ? thumbnails_->find(*near) : std::nullopt) {
            server_->offerPreview(*near, *picture);
        }
    } else {
        shown_ = {position_};
        trouble_.clear();
        Q_EMIT shownChanged();
    }
    Q_EMIT positionChanged();
}

void Player::seek(Time time) {
    moveTo(time, Travel::Jump);
    if (playing_) {
        startClock();
    }
}

void Player::step(int frames) {
    pause();
    moveTo(footage_.step(position_, frames), frames > 0 ? Travel::Forward : Travel::Backward);
}

void Player::receive(const ServedFrame& frame) {
    if (!footage_.frameAt(position_)) {
        return;
    }
    shown_ = {footage_.timeOf(frame.frame), frame.image, frame.region, frame.sharp};
    trouble_.clear();
    Q_EMIT shownChanged();
    if (playing_ && !startedAt_) {
        startClock();
    }
}

void Player::fail(const Error& error) {
    shown_ = {position_};
    trouble_ = error.text();
    Q_EMIT shownChanged();
    if (playing_ && !startedAt_) {
        startClock();
    }
    if (std::exchange(lastFailure_, error.notice().what + error.notice().place.file) !=
        error.notice().what + error.notice().place.file) {
        Q_EMIT failed(error.notice());
    }
}

void Player::play() {
    if (playing_ || duration_ == 0s) {
        return;
    }
    playing_ = true;
    const TimeRange bounds = loop_.value_or(TimeRange{0s, duration_});
    const bool atEnd = footage_.step(position_, 1) >= footage_.snap(bounds.end);
    moveTo(atEnd || position_ < footage_.snap(bounds.start) ? bounds.start : position_,
           Travel::Playing);
    startClock();
    Q_EMIT modeChanged();
}

void Player::pause() {
    if (std::exchange(playing_, false)) {
        ticker_.stop();
        sound_.stop();
        // The user has stopped at what they saw.
        moveTo(startedAt_ ? shown_.time : position_, Travel::Forward);
        Q_EMIT modeChanged();
    }
}

void Player::setSpeed(double speed) {
    speed_ = speed;
    if (playing_) {
        startClock();
    }
    Q_EMIT modeChanged();
}

void Player::setMuted(bool muted) {
    muted_ = muted;
    setSpeed(speed_);
}

void Player::setLoop(std::optional<TimeRange> loop) {
    loop_ = loop;
}

void Player::startClock() {
    startedFrom_ = position_;
    startedAt_ = shown_.time == position_ ? std::optional(Clock::now()) : std::nullopt;
    if (startedAt_ && !muted_) {
        sound_.start(position_, speed_);
    } else {
        sound_.stop();
    }
    startedAt_ ? ticker_.start(0ms) : ticker_.stop();
}

void Player::tick() {
    if (const auto heard = sound_.beginning()) {
        // The device reports its place in steps; following them at once would make the picture
        // judder.
        const auto error = *heard - *startedAt_;
        *startedAt_ += std::chrono::abs(error) > 30ms ? error : error / 8;
    }
    const Time now = startedFrom_ + std::chrono::duration_cast<Time>(
                                        (Clock::now() + displayDelay - *startedAt_) * speed_);
    if (now >= (loop_ ? footage_.snap(loop_->end) : duration_)) {
        if (loop_) {
            moveTo(loop_->start, Travel::Playing);
            startClock();
        } else {
            pause();
        }
        return;
    }
    const Time due = footage_.snap(now) > now ? footage_.step(now, -1) : footage_.snap(now);
    if (due >= footage_.step(position_, 1)) {
        moveTo(due, Travel::Playing);
    }
    const auto untilNext =
        std::chrono::ceil<std::chrono::milliseconds>((footage_.step(position_, 1) - now) / speed_);
    if (playing_ && startedAt_) {
        ticker_.start(std::clamp(untilNext, speed_ > 1 ? 12ms : 1ms, 40ms));
    }
}

} // namespace eagle
