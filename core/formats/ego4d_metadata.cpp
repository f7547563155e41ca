#include "core/formats/datasets.h"
#include "core/formats/json_records.h"

#include <set>

namespace eagle {
namespace {

/// The splits of the benchmarks whose labels are imported, or failing those, of the audio-visual
/// one.
std::set<Split> benchmarkSplits(const JsonValue& video) {
    std::set<Split> splits;
    for (const char* key : {"split_em", "split_fho"}) {
        splits.insert(video[key].split());
    }
    splits.erase(Split::None);
    if (splits.empty()) {
        splits.insert(video["split_av"].split());
    }
    return splits;
}

} // namespace

void readEgo4dMetadata(LabelFile& file, const Progress& progress) {
    file.source = ego4dSource;
    QStringList disputed;
    readJsonRecords(file, 2, progress, [&](JsonListener::Path path, const JsonValue& record) {
        if (path.size() == 2 && path[0] == "clips") {
            const VideoPart part{record.text("video_uid"), record.time("video_start_sec")};
            file.parts[record.text("clip_uid")] = part;
        } else if (path.size() == 2 && path[0] == "videos") {
            const QString setting = record["physical_setting_name"].words();
            const std::set<Split> splits = benchmarkSplits(record);
            VideoInfoRow row;
            row.video = record.text("video_uid");
            row.duration = record["duration_sec"] ? record.time("duration_sec") : 0s;
            row.source = ego4dSource;
            row.split = *splits.rbegin();
            row.participant = record["fb_participant_id"].words();
            row.place = setting.isEmpty() ? record["video_source"].words() : setting;
            readJsonItems(
                file, row.video, record["redacted_intervals"],
                [&](const JsonValue& span) { row.redacted << span.range("start_sec", "end_sec"); });
            std::ranges::sort(row.redacted, {}, &TimeRange::start);
            if (splits.size() > 1) {
                disputed << row.video;
            }
            file.infos.push_back(std::move(row));
        }
    });
    if (!disputed.empty()) {
        file.notices.push_back(
            {fill(Text::tr("Videos whose benchmarks disagree on the split: %1, such as “%2”. The "
                           "held-out split counts."),
                  disputed.size(), disputed.front()),
             {file.path}});
    }
}

} // namespace eagle
