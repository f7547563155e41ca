#include "core/media/frame_server.h"

#include "core/media/footage_reader.h"
#include "core/platform/system.h"

#include <QScopeGuard>

namespace eagle {
namespace {

constexpr std::size_t cacheBudget = std::size_t{340} << 20U;
/// Further from a keyframe, a jump is left to the decoder that goes on afterwards.
constexpr int longestQuickJump = 64;
/// After this long without a new wish, the viewer is at rest.
constexpr auto restAfter = 60ms;

ServedFrame presented(FrameNumber frame, const Picture& picture, const Viewport& viewport) {
    const double width = picture.size().width();
    const double height = picture.size().height();
    const QRectF& wanted = viewport.region;
    QRect crop = QRectF(wanted.x() * width, wanted.y() * height, wanted.width() * width,
                        wanted.height() * height)
                     .toAlignedRect();
    crop.setTopLeft({crop.left() / 2 * 2, crop.top() / 2 * 2});
    crop &= QRect({}, picture.size());
    if (crop.isEmpty()) {
        crop = QRect({}, picture.size());
    }
    const QRectF region(crop.x() / width, crop.y() / height, crop.width() / width,
                        crop.height() / height);
    const QSize size =
        QSizeF(region.width() * viewport.whole.width(), region.height() * viewport.whole.height())
            .toSize();
    return {frame, picture.scaled(crop, size.expandedTo({2, 2}).boundedTo({8192, 8192})).toImage(),
            region};
}

} // namespace

FrameServer::FrameServer(Footage footage, Listener listener)
    : footage_(std::move(footage)), listener_(std::move(listener)), cache_(cacheBudget),
      decoder_([this](const std::stop_token& stop) { decodeLoop(stop); }),
      jumper_([this](const std::stop_token& stop) { jumpLoop(stop); }),
      presenter_([this](const std::stop_token& stop) { presentLoop(stop); }) {}

FrameServer::~FrameServer() = default;

void FrameServer::wish(const FrameWish& wish) {
    const std::scoped_lock lock(mutex_);
    if (!wish_ || wish_->frame != wish.frame) {
        previewDue_ = wish.travel != Travel::Backward;
    }
    if (wish.travel !=
        Travel::Playing) { // The viewer may have cleared its picture in the meantime.
        shownSize_ = {};
    }
    failed_.erase(wish.frame);
    wish_ = wish;
    wishedAt_ = Clock::now();
    ++changes_;
    changed_.notify_all();
}

void FrameServer::expect(std::vector<FrameNumber> likely) {
    const std::scoped_lock lock(mutex_);
    likely_ = std::move(likely);
    ++changes_;
    changed_.notify_all();
}

void FrameServer::setViewport(const Viewport& viewport) {
    const std::scoped_lock lock(mutex_);
    viewport_ = viewport;
    wishedAt_ = Clock::now();
    ++changes_;
    changed_.notify_all();
}

std::int64_t FrameServer::decodedCount() const {
    const std::scoped_lock lock(mutex_);
    return decoded_;
}

QSize FrameServer::cachedSize(FrameNumber frame) const {
    const QSize full = footage_.sourceOf(frame).file.size;
    return viewport_.whole.width() < full.width() ? viewport_.whole.expandedTo({2, 2}) : full;
}

bool FrameServer::settled(FrameNumber frame) const {
    return cache_.find(frame, cachedSize(frame).width()) || failed_.contains(frame);
}

PrefetchPlan FrameServer::plan() const {
    return {*wish_, likely_, footage_.frameCount(), cache_.capacity(cachedSize(wish_->frame)),
            [this](FrameNumber frame) { return settled(frame); }};
}

bool FrameServer::isJumping() const {
    return wish_ && wish_->travel == Travel::Jump && !settled(wish_->frame) &&
           longJump_ != wish_->frame;
}

void FrameServer::jumpLoop(const std::stop_token& stop) {
    // The frames after a keyframe can start as soon as its first rows are done, but only if each
    // has a thread. Every thread holds pictures, so larger ones get fewer.
    const QSize size = footage_.files().front().size;
    FootageReader reader(footage_, std::clamp(17'000'000 / size.width() / size.height(), 2, 8));
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return isJumping(); }) && !stop.stop_requested()) {
        FrameRange run{wish_->frame, wish_->frame + 1};
        decodeOne(reader, run, VideoDecoder::Next::Nothing, lock);
    }
}

void FrameServer::decodeLoop(const std::stop_token& stop) {
    lowerThreadPriority(5);
    FootageReader reader(footage_);
    FrameRange run;
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return wish_ && !isJumping(); }) &&
           !stop.stop_requested()) {
        while (!run.empty() && settled(run.start)) {
            ++run.start;
        }
        const FrameNumber wished = wish_->frame;
        const bool resting = Clock::now() >= wishedAt_ + restAfter;
        const bool awaited = run.contains(wished) && wish_->travel == Travel::Backward;
        if (run.empty() || (!settled(wished) && !awaited) ||
            plan().remoteness(run.start) >= plan().capacity) {
            run = plan().nextRun(resting);
        }
        if (!run.empty()) {
            decodeOne(reader, run, VideoDecoder::Next::Following, lock);
        } else if (const auto changed = [this, seen = changes_] { return changes_ != seen; };
                   resting) {
            changed_.wait(lock, stop, changed);
        } else {
            changed_.wait_until(lock, stop, wishedAt_ + restAfter, changed);
        }
    }
}

void FrameServer::decodeOne(FootageReader& reader, FrameRange& run, VideoDecoder::Next next,
                            std::unique_lock<std::mutex>& lock) {
    const FrameNumber last = run.end - 1;
    const int base = last - footage_.sourceOf(last).frame;
    const bool urgent = !settled(wish_->frame);
    const QSize size = cachedSize(last);
    const auto announce = qScopeGuard([this] { changed_.notify_all(); });
    try {
        lock.unlock();
        VideoDecoder& decoder = reader.decoderFor(last);
        const FrameNumber keyframe = decoder.keyframeBefore(last - base) + base;
        if (next == VideoDecoder::Next::Nothing && last - keyframe > longestQuickJump) {
            lock.lock();
            longJump_ = last;
            return;
        }
        run.start = std::max(run.start, keyframe); // What lies before it is a run of its own.
        const FrameNumber frame = decoder.advance(run.start - base, next) + base;

        lock.lock();
        ++decoded_;
        const bool asPreview =
            urgent && (std::exchange(previewDue_, false) || wish_->travel == Travel::Playing);
        // On the way to a frame that is awaited, keeping the others would only delay it.
        const bool keep =
            frame == run.start || (!urgent && plan().remoteness(frame) < plan().capacity);
        if (asPreview || (keep && !settled(frame))) {
            lock.unlock();
            Picture picture = decoder.picture(size);
            lock.lock();
            preview_ = asPreview ? frame : preview_;
            store(frame, std::move(picture));
        }
    } catch (const Error& error) {
        if (!lock.owns_lock()) {
            lock.lock();
        }
        // A file that cannot be opened fails for all its frames: no use in trying each.
        const int reach = error.notice().place.frame ? 0 : plan().capacity;
        const FrameRange file{{base}, {base + footage_.sourceOf(last).file.frames.count()}};
        const FrameRange lost =
            FrameRange{run.start - reach, run.start + reach + 1}.clampedTo(file);
        for (FrameNumber frame = lost.start; frame < lost.end; ++frame) {
            failed_.insert(frame);
        }
        failed_.insert(run.start);
        if (urgent && failed_.contains(wish_->frame)) {
            failure_ = error;
        }
    }
}

void FrameServer::store(FrameNumber frame, Picture picture) {
    cache_.insert(frame, std::move(picture), [plan = plan(), this](FrameNumber each) {
        return each == preview_ ? 1 : plan.remoteness(each);
    });
}

void FrameServer::offerPreview(FrameNumber frame, const Picture& picture) {
    const std::scoped_lock lock(mutex_);
    if (wish_ && !settled(wish_->frame)) {
        preview_ = frame;
        previewDue_ = false;
        if (!cache_.find(frame)) {
            store(frame, picture);
        }
        changed_.notify_all();
    }
}

std::optional<FrameNumber> FrameServer::frameToPresent() const {
    if (!wish_) {
        return std::nullopt;
    }
    const FrameNumber wished = wish_->frame;
    if (const Picture* picture = cache_.find(wished)) {
        const bool fresh =
            shown_ != wished || shownSize_ != picture->size() || shownViewport_ != viewport_;
        return fresh ? std::optional(wished) : std::nullopt;
    }
    const bool nearer =
        preview_ && (!shown_ || std::abs(*preview_ - wished) < std::abs(*shown_ - wished));
    return nearer && cache_.find(*preview_) ? preview_ : std::nullopt;
}

void FrameServer::presentLoop(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return failure_ || frameToPresent(); }) &&
           !stop.stop_requested()) {
        try {
            if (failure_) {
                throw *std::exchange(failure_, std::nullopt);
            }
            const FrameNumber frame = *frameToPresent();
            const Picture picture = *cache_.find(frame);
            const Viewport viewport = viewport_;
            const bool sharp = settled(frame);
            shown_ = frame;
            shownSize_ = picture.size();
            shownViewport_ = viewport;
            lock.unlock();
            ServedFrame served = presented(frame, picture, viewport);
            served.sharp = sharp;
            listener_.served(served);
        } catch (const Error& error) {
            if (lock.owns_lock()) {
                lock.unlock();
            }
            listener_.failed(error);
        }
        lock.lock();
    }
}

} // namespace eagle
