#include "core/formats/plain_tables.h"
#include "core/instruct/staleness.h"
#include "core/platform/staged_output.h"
#include "core/store/exported_rows.h"
#include "core/tracks/interpolation.h"
#include "core/workflows/answers.h"
#include "core/workflows/export.h"
#include "core/workflows/row_ledger.h"

namespace eagle {
namespace {

/// A row for each frame in view, as the player draws it, and the keys where there is no footage.
std::vector<Key> onEveryFrame(const Track& track, const Footage& footage) {
    std::vector<Key> keys;
    std::ranges::copy_if(track.keys, std::back_inserter(keys),
                         [&](const Key& key) { return !footage.frameAt(key.time); });
    if (track.keys.empty()) {
        return keys;
    }
    const FrameRange frames =
        footage.framesIn({track.keys.front().time, footage.step(track.keys.back().time, 1)});
    for (FrameNumber frame = frames.start; frame < frames.end; ++frame) {
        const Time time = footage.timeOf(frame);
        if (const Key* key = keyAt(track, time, footage)) {
            keys.push_back(*key);
        } else if (const auto at = positionAt(track, time, footage)) {
            keys.push_back({time, at->box, true, at->occluded,
                            at->origin == Origin::Guess ? Origin::Guess : Origin::Interpolated});
        }
    }
    std::ranges::sort(keys, {}, &Key::time);
    return keys;
}

class TableExport {
public:
    TableExport(const Project& project, const ExportRequest& request, const Progress& progress,
                QIODevice& out)
        : project_(project), request_(request), selection_(request.selection), progress_(progress),
          out_(out), kind_(tableKindOf(request.out)) {}

    RowsByVideo said;

    std::int64_t videos() {
        std::vector<VideoRow> rows;
        const std::vector<FileEntry> files = listFiles(project_);
        const QDir folder = QFileInfo(request_.out).absoluteDir();
        for (const auto& [video, duration, filmed] : selection_.videosOf(project_)) {
            const VideoRow row{.video = video.name,
                               .duration = duration > 0s ? std::optional(duration) : std::nullopt,
                               .source = video.source,
                               .split = video.split,
                               .participant = video.participant,
                               .place = video.place,
                               .task = video.task};
            said[video.id] = {digestOf(row), digestOfSplit(video.split)};
            for (const FileEntry& file : files) {
                if (file.video == video.id) {
                    rows.push_back(row);
                    rows.back().path = folder.relativeFilePath(file.path);
                    rows.back().offset = file.offset;
                }
            }
            if (filmed.empty()) {
                rows.push_back(row);
            }
        }
        writeVideosTable(out_, kind_, rows);
        return std::ssize(rows);
    }

    std::int64_t actions() {
        TableWriter table = startActionsTable(out_, kind_, hasKindsOfAction(project_));
        return overVideos([&](const Labels& labels) {
            for (const Action& action : labels.actions) {
                if (inSelectedClips(action.range, labels.rules)) {
                    ActionRow row = rowOf(action, labels.video.name);
                    row.step.reset(); // This table has no columns for them.
                    row.outcome.reset();
                    writeRow(table, row);
                    said[labels.video.id].push_back(digestOf(row, row.id));
                    ++rows_;
                }
            }
        });
    }

    std::int64_t steps() {
        TableWriter table = startStepsTable(out_, kind_);
        return overVideos([&](const Labels& labels) {
            const Video& video = labels.video;
            std::vector<RowDigest> digests;
            for (const Action& action : labels.actions) {
                if (action.kind == Action::Kind::Step &&
                    inSelectedClips(action.range, labels.rules)) {
                    const ActionRow row = rowOf(action, video.name);
                    writeStep(table, row, video.task);
                    digests.push_back(digestOf(row, row.id));
                }
            }
            for (const QString& step :
                 selection_.clips.empty() ? video.skippedSteps : QStringList()) {
                writeStep(table, {.video = video.name, .text = step, .skipped = true}, video.task);
                digests.push_back(digestOfSkipped(step));
            }
            if (!digests.empty()) {
                rows_ += std::ssize(digests);
                digests.push_back(digestOf(VideoRow{.task = video.task}));
                said[video.id] = std::move(digests);
            }
        });
    }

    std::int64_t tracks() {
        TableWriter table = startTracksTable(out_, kind_);
        return overVideos([&](const Labels& labels) {
            for (const Track& track : labels.tracks) {
                progress_.check();
                TrackRows rows{labels.video.name, track.name, {track.label}};
                for (const Key& key : request_.everyFrame
                                          ? onEveryFrame(track, labels.footage)
                                          : std::vector(track.keys.begin(), track.keys.end())) {
                    if (inSelectedClips({key.time, key.time}, labels.rules)) {
                        rows.keys.push_back({key, true, labels.footage.frameAt(key.time)});
                    }
                }
                for (const WaitingKey& key :
                     selection_.clips.empty() ? track.waiting : QList<WaitingKey>()) {
                    rows.keys.push_back({key.key, false, key.frame});
                }
                writeRows(table, rows);
                std::vector<RowDigest>& digests = said[labels.video.id];
                digests.push_back(digestOfLabel(rows));
                for (const KeyRow& row : rows.keys) {
                    digests.push_back(digestOf(rows, row));
                }
                rows_ += std::ssize(rows.keys);
            }
        });
    }

    std::int64_t pairs() {
        std::vector<PairRow> rows;
        overVideos([&](const Labels& labels) {
            const std::set<PairId> stale = stalePairs(labels);
            for (const Pair* selected : selection_.pairsOf(labels)) {
                const Pair& p = *selected;
                rows.push_back({labels.video.name, p.clip, p.question, p.answer, p.name, p.type,
                                p.status, p.note, p.reason, stale.contains(p.id)});
                said[labels.video.id].push_back(digestOf(rows.back(), PairId::of(p.name).value));
            }
        });
        TableWriter table =
            startPairsTable(out_, kind_, std::ranges::any_of(rows, [](const PairRow& row) {
                                return *row.stale || !row.reason->isEmpty();
                            }));
        for (const PairRow& row : rows) {
            writeRow(table, row);
        }
        return std::ssize(rows);
    }

    std::int64_t answers() {
        std::vector<AnswerRow> rows;
        forEachAnswer(project_, selection_, progress_,
                      [&](const Labels&, const Pair& pair, const Answer& answer, bool stale) {
                          rows.push_back({pair.name, answer.model, answer.text, stale});
                      });
        writeAnswersTable(out_, kind_, rows);
        return std::ssize(rows);
    }

private:
    std::int64_t overVideos(const std::function<void(const Labels&)>& visit) {
        forEachVideo(project_, selection_, progress_,
                     [&](const Labels& labels, const Progress&) { visit(labels); });
        return rows_;
    }

    bool inSelectedClips(TimeRange range, const ClipRules& rules) const {
        return selection_.clips.empty() || std::ranges::any_of(selection_.clips, [&](int clip) {
                   return happensIn(range, rules.range(clip, longestVideo));
               });
    }

    const Project& project_;
    const ExportRequest& request_;
    const Selection& selection_;
    const Progress& progress_;
    QIODevice& out_;
    TableKind kind_;
    std::int64_t rows_ = 0;
};

} // namespace

ExportReport exportTable(Project& project, const ExportRequest& request, const Progress& progress) {
    const QFileInfo place(request.out);
    if (place.isDir() || !QStringList{"csv", "tsv", "jsonl", "ndjson"}.contains(
                             place.suffix(), Qt::CaseInsensitive)) {
        throw Error(Text::tr("A table's name must end in .csv, .tsv or .jsonl."), {request.out});
    }
    ExportReport report{request.out};
    RowsByVideo said;
    writeWhole(request.out, [&](QIODevice& out) {
        TableExport table(project, request, progress, out);
        static const std::map<QString, std::int64_t (TableExport::*)()> writers{
            {"videos", &TableExport::videos}, {"actions", &TableExport::actions},
            {"steps", &TableExport::steps},   {"tracks", &TableExport::tracks},
            {"qa", &TableExport::pairs},      {"answers", &TableExport::answers}};
        report.written = (table.*writers.at(request.format))();
        progress.check();
        said = std::move(table.said);
    });
    if (project.locks() && !said.empty()) {
        rememberExport(project, sourceNameOf({request.out, request.format}), said);
    }
    return report;
}

} // namespace eagle
