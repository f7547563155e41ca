#pragma once

#include "app/workbench/document/project_thread.h"
#include "app/workbench/widgets/message.h"
#include "core/store/history.h"
#include "core/store/overview.h"
#include "core/workflows/editing.h"

#include <QObject>
#include <QTimer>

#include <atomic>
#include <future>

namespace eagle {

/// What the window knows of the whole project. It trails the edits by a moment.
struct Overview {
    bool loaded = false;
    ClipRules rules;
    std::vector<VideoEntry> videos;
    PairFilter filter; ///< The one that `clips` was counted with.
    std::map<ClipRef, ClipSummary> clips;
    std::vector<StepRecord> steps;
    QStringList actionTexts;
    QStringList trackLabels;
    QStringList types;
    bool filling = false; ///< Many doubts are still to be found, as after a large job.
};

/// An open project, for the GUI thread. It holds the labels of one video in memory. An edit changes
/// those at once and is committed by a writer thread; what other processes change is noticed and
/// read in. No call waits for the disk.
class Document : public QObject {
    Q_OBJECT
public:
    /// Throws Error if the project cannot be opened.
    explicit Document(const QString& path);
    ~Document() override;

    const QString& path() const { return writer_.path(); }
    const Author& author() const { return author_; }
    /// With a null `video.id` until a video has been opened, and once it has been removed.
    const Labels& labels() const { return labels_; }
    const Overview& overview() const { return overview_; }
    const PairFilter& filter() const { return filter_; }

    /// `labelsChanged` follows when it has been read.
    void openVideo(VideoId video);
    void setFilter(const PairFilter& filter);
    /// Reads the project again now, after a task has changed it.
    void reload();

    /// To the open video. False, with a message, if the edit refuses.
    bool apply(const Edit& edit);
    /// To any video.
    void applyTo(VideoId video, const Edit& edit);
    /// With no step given, this user's latest from a window.
    void undo(std::optional<StepRecord> step = {});
    void redo(std::optional<StepRecord> step = {});

    /// Ready when every edit made so far is on the disk, or has failed.
    std::shared_future<void> whenSaved();

Q_SIGNALS:
    void labelsChanged();
    /// The project on the disk may have changed. `overviewChanged` follows.
    void saved();
    void overviewChanged();
    void message(const eagle::Message& message);

private:
    /// Runs `work` on the writer's thread. If it fails or the project has changed under it, the
    /// window's labels give way to the stored ones.
    void write(const std::function<void(Project&)>& work);
    void written(const Labels& stored, bool replaced, std::int64_t serial);
    void turn(std::optional<StepRecord> step, bool undo);
    void tell(Message::Kind kind, const QString& text);
    void readOverview();
    /// On the reader's thread.
    Overview overviewOf(const Project& project, const PairFilter& filter);

    Author author_;
    Labels labels_;
    Overview overview_;
    PairFilter filter_;
    std::int64_t serial_ = 0;
    bool behind_ = false;
    QTimer poll_;
    QTimer overviewDue_;
    std::atomic<std::int64_t> overviewSerial_ = 0;

    // The writer thread's own.
    VideoId storedVideo_;
    Labels stored_;
    bool storedReplaced_ = false;
    std::int64_t dataVersion_ = 0;

    // The reader thread's own.
    Time readingTook_{};
    QStringList actionTexts_;
    std::chrono::steady_clock::time_point actionTextsDue_;

    ProjectThread writer_;
    ProjectThread reader_;
};

} // namespace eagle
