// The labels of Ego4D's benchmarks: NLQ, Moments, LTA and Goal-Step. Their times count in the whole
// video, never in the published clip.

#include "core/formats/datasets.h"
#include "core/formats/json_records.h"

#include <QRegularExpression>

#include <map>

namespace eagle {
namespace {

using BenchmarkListener = std::function<void(VideoRow& video, const JsonValue& record)>;

/// Gives each record of the top-level `list` with its video's row. A test file, which has no
/// labels, gives only those rows.
void readBenchmark(LabelFile& file, std::string_view list, const Progress& progress,
                   const BenchmarkListener& take) {
    file.source = ego4dSource;
    readJsonRecords(file, 2, progress, [&](JsonListener::Path path, const JsonValue& record) {
        if (path.size() == 1 && path[0] == "split") {
            file.split = record.split();
        } else if (path.size() == 2 && path[0] == list) {
            const QString video = record.text("video_uid");
            if (file.videos.empty() || file.videos.back().video != video) {
                const Split split = record["split"].split();
                file.videos.push_back({.video = video, .split = split});
            }
            take(file.videos.back(), record);
        }
    });
    if (file.split == Split::None && std::ranges::none_of(file.videos, [](const VideoRow& row) {
            return row.split > Split::None;
        })) {
        file.split = splitNamedIn(file.path);
    }
    if (file.actions.empty() && file.queries.empty() && !file.videos.empty()) {
        file.notices.push_back(
            {Text::tr("It has no timed labels, like a test file, so its videos come without any."),
             {file.path}});
    }
}

/// Calls `take` for each item of the list `name` in each annotation of each of a video's clips.
void forEachAnnotated(LabelFile& file, const QString& video, const JsonValue& record,
                      std::string_view name,
                      const std::function<void(const JsonValue& item, int annotation)>& take) {
    int number = 0;
    for (const JsonValue& clip : record["clips"].items) {
        for (const JsonValue& annotation : clip["annotations"].items) {
            ++number;
            readJsonItems(file, video, annotation[name],
                          [&](const JsonValue& item) { take(item, number); });
        }
    }
}

struct MomentMark {
    TimeRange range;
    int annotator = 0;
};

Time medianOf(std::span<const MomentMark> marks, Time TimeRange::* side) {
    std::vector<Time> times;
    for (const MomentMark& mark : marks) {
        times.push_back(mark.range.*side);
    }
    std::ranges::sort(times);
    return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

/// The events behind marks that overlap one another. Where an annotator has told several apart, the
/// one who saw most is followed. Otherwise there is one, from the median start to the median end.
std::vector<TimeRange> eventsBehind(std::span<const MomentMark> marks) {
    std::map<int, std::vector<TimeRange>> byAnnotator;
    for (const auto& [range, annotator] : marks) {
        std::vector<TimeRange>& own = byAnnotator[annotator];
        if (own.empty() || own.back().end <= range.start) {
            own.push_back(range);
        }
        own.back().end = std::max(own.back().end, range.end);
    }
    const auto& finest = std::ranges::max_element(byAnnotator, {}, [](const auto& entry) {
                             return entry.second.size();
                         })->second;
    if (finest.size() > 1 || byAnnotator.size() == 1) {
        return finest;
    }
    return {{medianOf(marks, &TimeRange::start), medianOf(marks, &TimeRange::end)}};
}

std::vector<TimeRange> momentsOf(std::vector<MomentMark> marks) {
    std::ranges::stable_sort(marks, {}, [](const MomentMark& mark) { return mark.range.start; });
    std::vector<TimeRange> events;
    for (auto from = marks.begin(); from != marks.end();) {
        auto to = from + 1;
        for (Time end = from->range.end; to != marks.end() && to->range.start < end; ++to) {
            end = std::max(end, to->range.end);
        }
        std::ranges::copy(eventsBehind({from, to}), std::back_inserter(events));
        from = to;
    }
    return events;
}

/// "water_soil_/_plants" gives "water soil / plants".
QString classWords(QString label) {
    return label.remove(u'"').replace(u'_', u' ').simplified();
}

/// As annotators typed it, without the marks that strayed in at its ends.
QString typedWords(const JsonValue& record, const char* name) {
    static const QRegularExpression strays("^[- ]+(?=.)|(?<=.)[.`, ]+$");
    return record.text(name).remove(strays);
}

} // namespace

void readEgo4dQueries(LabelFile& file, const Progress& progress) {
    readBenchmark(file, "videos", progress, [&](const VideoRow& row, const JsonValue& record) {
        forEachAnnotated(
            file, row.video, record, "language_queries", [&](const JsonValue& query, int) {
                if (query["video_start_sec"] || query["video_end_sec"]) {
                    const TimeRange answer = query.range("video_start_sec", "video_end_sec");
                    const QString question = query.text("query");
                    file.queries.push_back({row.video, question, answer});
                }
            });
    });
}

void readEgo4dMoments(LabelFile& file, const Progress& progress) {
    readBenchmark(file, "videos", progress, [&](const VideoRow& row, const JsonValue& record) {
        std::map<QString, std::vector<MomentMark>> marks;
        forEachAnnotated(file, row.video, record, "labels", [&](const JsonValue& mark, int by) {
            const TimeRange range = mark.range("video_start_time", "video_end_time");
            marks[classWords(mark.text("label"))].push_back({range, by});
        });
        marks.erase(QString());
        for (const auto& [label, alike] : marks) {
            for (const TimeRange range : momentsOf(alike)) {
                file.actions.push_back({.video = row.video,
                                        .range = range,
                                        .text = label,
                                        .kind = Action::Kind::Activity});
            }
        }
    });
}

void readEgo4dForecasts(LabelFile& file, const Progress& progress) {
    readBenchmark(file, "clips", progress, [&](const VideoRow& row, const JsonValue& action) {
        if (!action["verb"] && !action["noun"]) {
            return;
        }
        // A class lists its synonyms, as in "arrange_(straighten,_sort)".
        const auto word = [&](const char* name) {
            return classWords(action.text(name).section("_(", 0, 0));
        };
        const QString text = word("verb") + ' ' + word("noun");
        const TimeRange range = action.range("action_clip_start_sec", "action_clip_end_sec",
                                             action.number("clip_parent_start_sec"));
        file.actions.push_back({.video = row.video, .range = range, .text = text});
    });
}

void readEgo4dGoalSteps(LabelFile& file, const Progress& progress) {
    readBenchmark(file, "videos", progress, [&](VideoRow& row, const JsonValue& record) {
        if (!record["goal_description"].words().isEmpty()) {
            row.task = typedWords(record, "goal_description");
        }
        const auto add = [&](const JsonValue& segment, Action::Kind kind) {
            const TimeRange range = segment.range("start_time", "end_time");
            const QString text = typedWords(segment, "step_description");
            file.actions.push_back(
                {.video = row.video, .range = range, .text = text, .kind = kind});
        };
        readJsonItems(file, row.video, record["segments"], [&](const JsonValue& step) {
            // Answering the phone while cooking is no step of the dish.
            const QString relevance = step["is_relevant"].words();
            add(step, relevance == u"irrelevant" || relevance == u"unsure" ? Action::Kind::Action
                                                                           : Action::Kind::Step);
        });
        for (const JsonValue& step : record["segments"].items) {
            readJsonItems(file, row.video, step["segments"],
                          [&](const JsonValue& part) { add(part, Action::Kind::Action); });
        }
    });
}

} // namespace eagle
