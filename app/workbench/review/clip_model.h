#pragma once

#include "app/workbench/document/document.h"
#include "core/workflows/figures.h"

#include <QAbstractItemModel>

namespace eagle {

struct ClipFilter {
    enum Kind { All, Unfinished, WithFootage, Stale, Failing, Finished, Doubtful };

    QString name; ///< Part of a video's id, source or split.
    Kind kind = All;
};

/// Videos, and under each its clips, as far as they pass the clip filter and hold a pair that
/// passes the pair filter. For ClipFilter::Doubtful it is the review queue instead: a flat list of
/// clips, the most doubtful first, whose order then holds while the reviewer works through it.
class ClipModel : public QAbstractItemModel {
    Q_OBJECT
public:
    struct Row {
        const VideoEntry* video = nullptr;
        std::optional<int> clip; ///< Unset for a video's own row.
        TimeRange range;
        ClipSummary summary; ///< Summed over the clips for a video's row.
        double filmed = 0;   ///< The share that has footage.
        bool redacted = false;
        int clips = 0;
        int finishedClips = 0;
    };

    explicit ClipModel(const Document& document);

    void setFilter(const ClipFilter& filter);
    /// Lists only these clips, until it is called with nothing.
    void narrowTo(std::optional<ClipSet> clips);
    bool isQueue() const { return filter_.kind == ClipFilter::Doubtful; }
    /// Takes the queue's order afresh.
    void requeue();
    /// The queue goes on from the last of its clips that was visited.
    void visit(ClipRef clip);
    std::int64_t listedClips() const;
    Row rowAt(const QModelIndex& index) const;
    QModelIndex indexOf(ClipRef clip) const;
    /// The next listed clip after `from` (before it, for `direction` -1), which need not be listed
    /// itself. With `unfinished`, finished clips are passed over and the search wraps around.
    std::optional<ClipRef> neighbour(ClipRef from, int direction, bool unfinished) const;
    std::optional<ClipRef> firstListed() const;
    /// The first clip with footage of `video`, or with a null id of any; else the first clip.
    std::optional<ClipRef> startOf(VideoId video) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Listed {
        VideoEntry entry;
        std::vector<int> clips;

        bool operator==(const Listed&) const = default;
    };

    struct Queued {
        std::size_t rank = 0;  ///< In `order_`.
        std::size_t video = 0; ///< In `listed_`.
        int clip = 0;

        bool operator==(const Queued&) const = default;
    };

    void rebuild();
    void extendOrder();
    bool followsPairFilter() const;
    std::vector<int> passingClips(const VideoEntry& entry, const std::set<ClipRef>& queued) const;
    std::optional<ClipRef> neighbourInQueue(ClipRef from, int direction, bool unfinished) const;
    ClipSummary summaryOf(ClipRef clip) const;

    const Document& document_;
    ClipFilter filter_;
    std::optional<ClipSet> narrowing_;
    std::vector<Listed> listed_;

    std::vector<ClipRef> order_; ///< Of the queue, before any filter.
    bool orderHolds_ = false;
    ClipRef visited_;
    std::optional<std::vector<Queued>> queue_; ///< The rows, while the list is flat.
};

} // namespace eagle
