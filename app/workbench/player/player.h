#pragma once

#include "app/workbench/player/sound_output.h"
#include "core/media/frame_server.h"
#include "core/media/thumbnail_server.h"

#include <QObject>
#include <QTimer>

namespace eagle {

/// The playhead of one video and the picture that goes with it. The playhead is always on a frame's
/// start, and moves at once; the picture follows when it has been decoded. While playing, the
/// playhead follows the sound, or else the clock, and late frames are dropped.
class Player : public QObject {
    Q_OBJECT
public:
    /// What is on screen. Whatever is drawn over it must be for this time, not the playhead's.
    struct Shown {
        Time time{};
        QImage image; ///< Null where there is no footage, or it cannot be read.
        QRectF region;
        bool sharp = true;
    };

    Player();
    ~Player() override;

    /// Keeps the cache if the files are the same.
    void setVideo(const Footage& footage, Time duration);
    void setViewport(const Viewport& viewport);
    /// Places to get ready for a jump to.
    void expect(const std::vector<Time>& times);

    /// Small pictures of the frames at these times, which also serve as previews for jumps.
    void wantThumbnails(const std::vector<Time>& times);
    /// Null until it has been decoded, and where there is no footage.
    QImage thumbnailAt(Time time, QSize limit) const;

    const Footage& footage() const { return footage_; }
    Time position() const { return position_; }
    const Shown& shown() const { return shown_; }
    /// Why there is no picture although there should be; empty otherwise.
    const QString& trouble() const { return trouble_; }
    void seek(Time time);
    /// Pauses.
    void step(int frames);

    bool playing() const { return playing_; }
    void play();
    void pause();
    double speed() const { return speed_; }
    void setSpeed(double speed);
    bool muted() const { return muted_; }
    void setMuted(bool muted);
    /// While playing, the range's start follows its end.
    void setLoop(std::optional<TimeRange> loop);

Q_SIGNALS:
    void positionChanged();
    void shownChanged();
    void thumbnailsChanged();
    /// Playing, speed or muting.
    void modeChanged();
    /// Once for each different failure.
    void failed(const eagle::Notice& notice);

private:
    using Clock = SoundOutput::Clock;

    void moveTo(Time time, Travel travel);
    std::vector<FrameNumber> framesAt(const std::vector<Time>& times) const;
    void startClock();
    void tick();
    void receive(const ServedFrame& frame);
    void fail(const Error& error);

    Footage footage_;
    Time duration_{};
    Viewport viewport_;
    std::optional<TimeRange> loop_;
    Time position_{};
    Shown shown_;
    QString trouble_;
    QString lastFailure_;

    bool playing_ = false;
    bool muted_ = false;
    double speed_ = 1;
    Time startedFrom_{};
    std::optional<Clock::time_point> startedAt_; ///< Unset until the first picture is there.
    QTimer ticker_;
    SoundOutput sound_;

    std::int64_t generation_ = 0;
    std::unique_ptr<FrameServer> server_;
    std::unique_ptr<ThumbnailServer> thumbnails_;
};

} // namespace eagle
