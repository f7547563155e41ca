// What files say of a video as a whole: its length, source, split, participant, place and task.

#include "core/domain/names.h"
#include "core/workflows/import_merge.h"
#include "core/workflows/row_ledger.h"

namespace eagle {
namespace {

/// Of two official splits the held-out one counts, so the order of import does not matter.
void takeOfficialSplit(Video& video, Split split, const VideoNews& news, const QString& path,
                       MergeOutcome& outcome) {
    if (split == Split::None) {
        return;
    }
    const Split had = std::exchange(video.splitIsDrawn, false) ? Split::None : video.split;
    video.split = std::max(had, split);
    if (had != Split::None && had != split && !news.split) {
        outcome.disputes.push_back(
            {fill(Text::tr("The sources disagree on whether “%1” is %2 or %3. The held-out split "
                           "counts: %3."),
                  video.name, nameOf(std::min(had, split)), nameOf(video.split)),
             {path}});
    }
}

/// A dataset fills in what nobody has said yet.
void fillIn(QString& field, const QString& value, const VideoNews& news) {
    if (!value.isEmpty() && (field.isEmpty() || news.overwrite)) {
        field = value;
    }
}

void mergeDatasetRows(Video& video, RowLedger& ledger, const VideoRows& rows, const VideoNews& news,
                      MergeOutcome& outcome) {
    const LabelFile& file = *rows.file;
    Split split = file.split;
    for (const VideoRow* row : rows.videos) {
        split = std::max(split, row->split.value_or(Split::None));
    }
    if (ledger.isNews({VideoScope, OfficialSplitItem + static_cast<int>(split)})) {
        video.source = video.source.isEmpty() ? file.source : video.source;
        takeOfficialSplit(video, split, news, file.path, outcome);
    }
    if (rows.videos.empty()) {
        return;
    }
    const VideoRow& row = *rows.videos.front();
    if ((row.participant || row.place || row.task) &&
        ledger.isNews({VideoScope, DetailsItem, digestOf(row).digest})) {
        fillIn(video.participant, row.participant.value_or(""), news);
        fillIn(video.place, row.place.value_or(""), news);
        fillIn(video.task, row.task.value_or(""), news);
    }
}

void mergeTableRow(Labels& labels, RowLedger& ledger, const VideoRow& row) {
    Video& video = labels.video;
    // A drawn split stays drawn only if it comes back as it was exported.
    const bool givesSplit = row.split && ledger.isNews(digestOfSplit(*row.split));
    if (!ledger.isNews(digestOf(row))) {
        return;
    }
    // An exported table states the footage's own length, which is no news.
    if (row.duration && (video.statedDuration || row.duration != labels.duration())) {
        video.statedDuration = row.duration;
    }
    if (givesSplit || (row.split && !video.splitIsDrawn)) {
        video.split = *row.split;
        video.splitIsDrawn = false;
    }
    video.source = row.source.value_or(video.source);
    video.participant = row.participant.value_or(video.participant);
    video.place = row.place.value_or(video.place);
    video.task = row.task.value_or(video.task);
}

} // namespace

void mergeDescription(Video& video, ImportMemory& memory, const VideoNews& news,
                      MergeOutcome& outcome) {
    if (!news.description) {
        return;
    }
    const VideoInfo& info = *news.description;
    if (info.duration > 0s && (news.durationIsNews || !video.statedDuration)) {
        video.statedDuration = info.duration;
    }
    video.redacted = info.redacted;
    RowLedger ledger(memory, Id<void>::of(QString("descriptions")).value, news.overwrite);
    const auto said =
        Id<void>::of(info.source, static_cast<int>(info.split), info.participant, info.place);
    if (!info.source.isEmpty() && ledger.isNews({VideoScope, DescriptionItem, said.value})) {
        fillIn(video.source, info.source, news);
        fillIn(video.participant, info.participant, news);
        fillIn(video.place, info.place, news);
        takeOfficialSplit(video, info.split, news, {}, outcome);
    }
}

void mergeVideoRows(Labels& labels, RowLedger& ledger, const VideoRows& rows, const VideoNews& news,
                    MergeOutcome& outcome) {
    if (!rows.file->source.isEmpty()) {
        mergeDatasetRows(labels.video, ledger, rows, news, outcome);
    } else if (!rows.videos.empty()) {
        mergeTableRow(labels, ledger, *rows.videos.front());
    }
}

} // namespace eagle
