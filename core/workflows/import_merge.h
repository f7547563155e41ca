#pragma once

// The second half of an import: joining what the files say of one video with its labels.

#include "core/workflows/import_sources.h"

namespace eagle {

/// The rows of one file that concern one video.
struct VideoRows {
    const LabelFile* file = nullptr;
    std::int64_t source = 0; ///< As the ledger knows the file.
    std::vector<const VideoRow*> videos;
    std::vector<const ActionRow*> actions;
    std::vector<const PackedInstants*> instants;
    std::vector<const TrackRows*> tracks;
    std::vector<const PairRow*> pairs;
    std::vector<const QueryRow*> queries;
};

struct VideoNews {
    QString name;
    std::vector<const Placement*> placements;
    std::vector<VideoRows> rows;
    std::optional<VideoInfo> description;
    const Recipes* recipes = nullptr;
    bool durationIsNews = false;
    bool overwrite = false;
    std::optional<Split> split; ///< As the user has asked for.
};

struct MergeOutcome {
    ImportCounts counts;
    std::vector<Notice> notices;
    std::vector<Notice> disputes; ///< Of sources over the split.

    void note(Notice notice);
    void note(const LabelFile& file, std::int64_t line, const QString& what);
    void skip(const LabelFile& file, std::int64_t line, const QString& what);
};

/// Changes `labels` and `memory`, creating the video if it is new. `ownerOf` tells which video has
/// a pair of a given id, if any. Throws Error if the files would overlap.
MergeOutcome mergeNews(Labels& labels, ImportMemory& memory, const VideoNews& news,
                       const std::function<VideoId(PairId)>& ownerOf);

// Its parts, in files of their own.

class RowLedger;
void mergeDescription(Video& video, ImportMemory& memory, const VideoNews& news,
                      MergeOutcome& outcome);
void mergeVideoRows(Labels& labels, RowLedger& ledger, const VideoRows& rows, const VideoNews& news,
                    MergeOutcome& outcome);
void mergeFiles(Labels& labels, const VideoNews& news, MergeOutcome& outcome);
void mergeActions(Labels& labels, RowLedger& ledger, const VideoRows& rows, MergeOutcome& outcome);
/// Gives the recipe's words to steps that waited for them. A step that was done is not skipped.
void settleSteps(Labels& labels);
void mergeTrack(Labels& labels, RowLedger& ledger, const TrackRows& rows, const LabelFile& file,
                MergeOutcome& outcome);
void mergePairs(Labels& labels, RowLedger& ledger, const VideoRows& rows,
                const std::function<VideoId(PairId)>& ownerOf, MergeOutcome& outcome);
/// The pair on the clip that holds most of the query's answer. Nothing if that clip is redacted.
std::optional<PairRow> pairOfQuery(const QueryRow& query, const Labels& labels);
/// Gives times to the keys that waited for their frames.
void placeWaitingKeys(Labels& labels);

} // namespace eagle
