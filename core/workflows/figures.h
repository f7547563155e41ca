#pragma once

// The figures of the Data workspace and of `eagle stats`, and the clips behind each.

#include "core/store/census.h"
#include "core/store/overview.h"

#include <array>
#include <map>

namespace eagle {

enum class Lack { Footage, Actions, Tracks, Pairs, Split };
/// As the command line spells them, in the enumeration's order.
constexpr std::array lackNames{"footage", "actions", "tracks", "pairs", "split"};

/// The columns of the table of pairs. A pair may count in several.
enum class Standing { Any, Pending, Accepted, Bulk, Rejected, Stale, Failing };
constexpr std::array standingNames{"qa",       "pending", "accepted", "bulk",
                                   "rejected", "stale",   "failing"};

/// Which clips a figure counts. What is unset leaves that choice open.
struct ClipQuery {
    std::optional<QString> source;
    std::optional<Split> split;
    bool fullOnly = false;
    bool sampledOnly = false;
    std::optional<Lack> lacking;
    std::optional<QString> action; ///< All its words, in any case.
    std::optional<QString> object;
    std::optional<Standing> standing; ///< With such a pair,
    std::optional<QString> type;      ///< of this type.

    /// The filter that shows the pairs which it asks for.
    PairFilter pairFilter() const;
    bool operator==(const ClipQuery&) const = default;
};

/// Each video's clips, rising.
using ClipSet = std::map<VideoId, std::vector<int>>;
/// A video too short for any clip is in it if the query asks only about videos.
ClipSet clipsMatching(const Census& census, const ClipQuery& query);

struct Figures {
    /// A line of the paper's Table 4. With no split it sums a source, with no source everything.
    struct Part {
        std::optional<QString> source;
        std::optional<Split> split;
        std::int64_t videos = 0;
        std::int64_t clips = 0; ///< Full ones.
        std::int64_t clipActions = 0;
        Time duration{};
        std::int64_t pairs = 0;
        std::int64_t sampled = 0;

        double actionsPerClip() const {
            return clips > 0 ? double(clipActions) / double(clips) : 0;
        }
        double hours() const { return toSeconds(duration) / 3600; }
    };
    struct PairType {
        std::optional<QString> type; ///< Unset for the sum.
        std::array<std::int64_t, standingNames.size()> counts{};
    };
    struct Lacking {
        std::int64_t clips = 0;
        std::int64_t videos = 0; ///< That have such a clip.
    };
    struct Common {
        QString words;
        std::int64_t clips = 0;
    };

    std::vector<Part> parts; ///< By source and split, with the sum of each source that has several
                             ///< splits, and last the sum of all.
    std::vector<PairType> pairs; ///< By type, and last the sum.
    std::array<Lacking, lackNames.size()> lacking;
    std::vector<Common> actions; ///< Those in the most clips first.
    std::vector<Common> objects;
    std::int64_t allClips = 0;        ///< Short ones too.
    std::int64_t uncheckedVideos = 0; ///< Whose stale and failing pairs may be miscounted.
};

/// With the `commonest` actions and objects, whose words are read from `project`.
Figures figuresOf(const Project& project, const Census& census, int commonest);

} // namespace eagle
