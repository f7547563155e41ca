#pragma once

#include "app/workbench/document/document.h"

#include <QAbstractItemModel>

namespace eagle {

struct ClipFilter {
    enum Kind { All, Unfinished, WithFootage, Stale, Finished };

    QString name; ///< Part of a video's id, source or split.
    Kind kind = All;
};

/// Videos, and under each its clips, as far as they pass the clip filter and hold a pair that
/// passes the pair filter.
class ClipModel : public QAbstractItemModel {
    Q_OBJECT
public:
    struct Row {
        const VideoEntry* video = nullptr;
        std::optional<int> clip; ///< Unset for a video's own row.
        TimeRange range;
        ClipSummary summary; ///< Summed over the clips for a video's row.
        double filmed = 0;   ///< The share that has footage.
        int clips = 0;
        int finishedClips = 0;
    };

    explicit ClipModel(const Document& document);

    void setFilter(const ClipFilter& filter);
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

    void rebuild();
    ClipSummary summaryOf(ClipRef clip) const;

    const Document& document_;
    ClipFilter filter_;
    std::vector<Listed> listed_;
};

} // namespace eagle
