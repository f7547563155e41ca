#include "core/store/census.h"

#include "core/store/query.h"

#include <QHash>
#include <QSet>

#include <algorithm>
#include <map>

namespace eagle {
namespace {

using Mentions = std::vector<VideoCensus::Mention>;

void joinRuns(Mentions& mentions) {
    std::ranges::sort(mentions, {}, [](const VideoCensus::Mention& mention) {
        return std::pair(mention.wording, mention.clips.start);
    });
    Mentions joined;
    for (const VideoCensus::Mention& next : mentions) {
        if (!joined.empty() && joined.back().wording == next.wording &&
            next.clips.start <= joined.back().clips.end) {
            joined.back().clips.end = std::max(joined.back().clips.end, next.clips.end);
        } else if (!next.clips.empty()) {
            joined.push_back(next);
        }
    }
    joined.shrink_to_fit();
    mentions = std::move(joined);
}

/// Holds the statements that are run for each video.
class CensusTaker {
public:
    CensusTaker(const SQLite::Database& database, const ClipRules& rules)
        : rules_(rules),
          actions_(database, "SELECT start, stop, text FROM actions WHERE video = ?"),
          tracks_(database, "SELECT id, label FROM tracks WHERE video = ?"),
          keys_(database, "SELECT time, visible FROM keys WHERE track = ? ORDER BY time"),
          pairs_(database,
                 "SELECT clip, status, type, id, rowid FROM pairs WHERE video = ? ORDER BY clip"),
          doubts_(database, "SELECT pair, stale, failing FROM doubts WHERE video = ? AND (stale OR "
                            "failing)"),
          unusable_(database, "SELECT clip FROM clip_states WHERE video = ? AND state >= 3"),
          sampled_(database, "SELECT clip FROM sampled_clips WHERE video = ?") {
        // From the index alone: the pairs' own rows are long.
        for (Query row(database, "SELECT rowid FROM pairs WHERE bulk != 0"); row.next();) {
            bulkRows_.push_back(row.number(0));
        }
        std::ranges::sort(bulkRows_);
    }

    void read(VideoCensus& video) {
        const VideoEntry& entry = video.entry;
        video.fullClips = rules_.fullClips(entry.duration);
        for (int clip = 0, count = rules_.clipCount(entry.duration); clip < count; ++clip) {
            video.clips.push_back(
                {.filmed = filmedShare(entry, rules_.range(clip, entry.duration)) >= 1,
                 .usable = !isRedacted(entry.video, rules_.range(clip, longestVideo))});
        }
        readActions(video);
        readTracks(video);
        readPairs(video);
        for (unusable_.bind(entry.video.id); unusable_.next();) {
            clipOf(video, unusable_.integer(0)).usable = false;
        }
        for (sampled_.bind(entry.video.id); sampled_.next();) {
            clipOf(video, sampled_.integer(0)).sampled = true;
        }
    }

private:
    VideoCensus::Clip& clipOf(VideoCensus& video, int clip) {
        return clip >= 0 && clip < std::ssize(video.clips) ? video.clips[clip] : pastTheEnd_;
    }

    /// From the clip that holds the start to the one that holds the last microsecond.
    Range<int> clipsOver(const VideoCensus& video, Time start, Time end) const {
        return Range<int>{rules_.clipAt(start), rules_.clipAt(std::max(start, end - 1us)) + 1}
            .clampedTo({0, int(video.clips.size())});
    }

    void readActions(VideoCensus& video) {
        for (actions_.bind(video.entry.video.id); actions_.next();) {
            const Range<int> clips = clipsOver(video, actions_.time(0), actions_.time(1));
            video.actions.push_back({wordingKey(actions_.text(2)), clips});
            for (int clip = clips.start; clip < clips.end; ++clip) {
                ++video.clips[clip].actions;
            }
        }
        joinRuns(video.actions);
    }

    void readTracks(VideoCensus& video) {
        for (tracks_.bind(video.entry.video.id); tracks_.next();) {
            const std::size_t wording = wordingKey(tracks_.text(1));
            std::optional<Time> since;
            Time time{};
            for (keys_.bind(tracks_.number(0)); keys_.next();) {
                time = keys_.time(0);
                if (keys_.integer(1) != 0) {
                    since = since.value_or(time);
                } else if (since) {
                    video.objects.push_back({wording, clipsOver(video, *since, time)});
                    since.reset();
                }
            }
            if (since) {
                video.objects.push_back({wording, clipsOver(video, *since, time + 1us)});
            }
        }
        joinRuns(video.objects);
        for (const VideoCensus::Mention& object : video.objects) {
            for (int clip = object.clips.start; clip < object.clips.end; ++clip) {
                video.clips[clip].hasTracks = true;
            }
        }
    }

    void readPairs(VideoCensus& video) {
        std::map<std::int64_t, Doubt> doubts;
        for (doubts_.bind(video.entry.video.id); doubts_.next();) {
            doubts[doubts_.number(0)] = {doubts_.integer(1) != 0, doubts_.integer(2) != 0};
        }
        for (pairs_.bind(video.entry.video.id); pairs_.next();) {
            const PairStatus status = pairs_.choice(1, PairStatus::Rejected);
            const auto doubt = doubts.find(pairs_.number(3));
            const bool doubted = doubt != doubts.end() && status != PairStatus::Rejected;
            video.pairs.push_back({*types_.insert(pairs_.text(2)), pairs_.integer(0), status,
                                   std::ranges::binary_search(bulkRows_, pairs_.number(4)),
                                   doubted && doubt->second.stale,
                                   doubted && doubt->second.failing});
            clipOf(video, pairs_.integer(0)).hasPairs = true;
        }
    }

    ClipRules rules_;
    Query actions_;
    Query tracks_;
    Query keys_;
    Query pairs_;
    Query doubts_;
    Query unusable_;
    Query sampled_;
    std::vector<std::int64_t> bulkRows_;
    QSet<QString> types_; ///< Each once, shared by its pairs.
    VideoCensus::Clip pastTheEnd_;
};

QString wordsBehind(const Project& project, const char* sql, VideoId video, std::size_t wording) {
    QString words;
    project.read([&](SQLite::Database& database) {
        for (Query row(database, sql, video); words.isEmpty() && row.next();) {
            words = wordingKey(row.text(0)) == wording ? row.text(0).simplified() : QString();
        }
    });
    return words;
}

} // namespace

double filmedShare(const VideoEntry& entry, TimeRange range) {
    Time filmed{};
    for (const TimeRange& part : entry.filmed) {
        filmed += part.clampedTo(range).length();
    }
    if (filmed <= 0s) {
        return 0;
    }
    return range.length() - filmed < 40ms ? 1 : toSeconds(filmed) / toSeconds(range.length());
}

bool isRedacted(const Video& video, TimeRange range) {
    return std::ranges::any_of(video.redacted,
                               [&](TimeRange span) { return span.overlaps(range); });
}

std::size_t wordingKey(const QString& words) {
    return qHash(words.simplified().toCaseFolded());
}

Census takeCensus(const Project& project, const Progress& progress, const Census& earlier) {
    std::map<VideoId, std::shared_ptr<const VideoCensus>> known;
    for (const auto& video : earlier) {
        known[video->entry.video.id] = video;
    }
    Census census;
    project.read([&](SQLite::Database& database) {
        CensusTaker taker(database, loadRules(project));
        Query state(database,
                    "SELECT revision, checked IS revision FROM revisions WHERE video = ?");
        std::vector<VideoEntry> entries = listVideos(project);
        for (VideoEntry& entry : entries) {
            progress.report(double(census.size()), double(entries.size()));
            const bool touched = state.bind(entry.video.id).next();
            VideoCensus video{std::move(entry), touched ? state.number(0) : 0,
                              !touched || state.integer(1) != 0};
            if (const auto& old = known[video.entry.video.id];
                old && old->revision == video.revision && old->checked == video.checked) {
                census.push_back(old);
            } else {
                taker.read(video);
                census.push_back(std::make_shared<const VideoCensus>(std::move(video)));
            }
        }
    });
    return census;
}

QString actionWording(const Project& project, VideoId video, std::size_t wording) {
    return wordsBehind(project, "SELECT text FROM actions WHERE video = ?", video, wording);
}

QString objectWording(const Project& project, VideoId video, std::size_t wording) {
    return wordsBehind(project, "SELECT label FROM tracks WHERE video = ?", video, wording);
}

} // namespace eagle
