#include "core/workflows/figures.h"

#include <algorithm>

namespace eagle {
namespace {

using MentionList = std::vector<VideoCensus::Mention> VideoCensus::*;

bool lacks(const VideoCensus& video, const VideoCensus::Clip& clip, Lack lack) {
    return !std::array{clip.filmed, clip.actions > 0, clip.hasTracks, clip.hasPairs,
                       video.entry.video.split != Split::None}[static_cast<int>(lack)];
}

/// For each Standing.
std::array<bool, standingNames.size()> standingsOf(const VideoCensus::PairMark& pair) {
    const bool accepted = pair.status == PairStatus::Accepted;
    return {true,
            pair.status == PairStatus::Pending,
            accepted,
            accepted && pair.bulk,
            pair.status == PairStatus::Rejected,
            pair.stale,
            pair.failing};
}

std::vector<int> clipsOfVideo(const VideoCensus& video, const ClipQuery& query) {
    const int count = query.fullOnly ? video.fullClips : int(video.clips.size());
    // A clip passes if it meets as many of these conditions as there are.
    std::vector<int> met(video.clips.size());
    int conditions = 0;
    for (const auto& [words, list] :
         {std::pair(&query.action, &video.actions), std::pair(&query.object, &video.objects)}) {
        if (*words) {
            ++conditions;
            for (const VideoCensus::Mention& mention : std::ranges::equal_range(
                     *list, wordingKey(**words), {}, &VideoCensus::Mention::wording)) {
                for (int clip = mention.clips.start; clip < mention.clips.end; ++clip) {
                    ++met[clip];
                }
            }
        }
    }
    if (query.standing) {
        ++conditions;
        int last = -1;
        for (const VideoCensus::PairMark& pair : video.pairs) {
            if (pair.clip > last && pair.clip < count &&
                standingsOf(pair)[static_cast<int>(*query.standing)] &&
                (!query.type || pair.type == *query.type)) {
                last = pair.clip;
                ++met[last];
            }
        }
    }
    std::vector<int> clips;
    for (int clip = 0; clip < count; ++clip) {
        if (met[clip] == conditions && (!query.sampledOnly || video.clips[clip].sampled) &&
            (!query.lacking || lacks(video, video.clips[clip], *query.lacking))) {
            clips.push_back(clip);
        }
    }
    return clips;
}

void addTo(Figures::Part& sum, const Figures::Part& part) {
    sum.videos += part.videos;
    sum.clips += part.clips;
    sum.clipActions += part.clipActions;
    sum.duration += part.duration;
    sum.pairs += part.pairs;
    sum.sampled += part.sampled;
}

std::vector<Figures::Part> partsOf(const Census& census) {
    struct Source {
        QString name;
        std::map<Split, Figures::Part> splits;
    };
    std::map<QString, Source> sources; // In any case, as --source selects.
    for (const auto& video : census) {
        const Video& own = video->entry.video;
        Figures::Part part{.videos = 1,
                           .clips = video->fullClips,
                           .duration = video->entry.duration,
                           .pairs = std::ssize(video->pairs),
                           .sampled =
                               std::ranges::count_if(video->clips, &VideoCensus::Clip::sampled)};
        for (int clip = 0; clip < video->fullClips; ++clip) {
            part.clipActions += video->clips[clip].actions;
        }
        Source& source = sources.try_emplace(own.source.toCaseFolded(), own.source).first->second;
        addTo(source.splits[own.split], part);
    }
    std::vector<Figures::Part> parts;
    Figures::Part all;
    for (auto& [key, source] : sources) {
        Figures::Part sum{source.name};
        for (const Split split : {Split::Train, Split::Validation, Split::Test, Split::None}) {
            if (source.splits.contains(split)) {
                addTo(parts.emplace_back(source.name, split), source.splits[split]);
                addTo(sum, parts.back());
            }
        }
        if (source.splits.size() > 1) {
            parts.push_back(sum);
        }
        addTo(all, sum);
    }
    parts.push_back(all);
    return parts;
}

std::vector<Figures::PairType> pairTypesOf(const Census& census) {
    std::map<QString, Figures::PairType> types;
    Figures::PairType all;
    for (const auto& video : census) {
        for (const VideoCensus::PairMark& pair : video->pairs) {
            Figures::PairType& row = types.try_emplace(pair.type, pair.type).first->second;
            const auto standings = standingsOf(pair);
            for (std::size_t i = 0; i < standings.size(); ++i) {
                row.counts[i] += standings[i] ? 1 : 0;
                all.counts[i] += standings[i] ? 1 : 0;
            }
        }
    }
    std::vector<Figures::PairType> rows;
    rows.reserve(types.size() + 1);
    for (const auto& [type, row] : types) {
        rows.push_back(row);
    }
    rows.push_back(all);
    return rows;
}

std::vector<Figures::Common> commonestOf(const Project& project, const Census& census, int wanted,
                                         MentionList list, decltype(actionWording)* wordsOf) {
    struct Count {
        std::size_t wording;
        int clips;
        int video; ///< The first that has it, and where there.
        int clip;
    };
    std::vector<Count> counts;
    for (int index = 0; const auto& video : census) {
        for (const VideoCensus::Mention& mention : (*video).*list) {
            counts.push_back({mention.wording, mention.clips.length(), index, mention.clips.start});
        }
        ++index;
    }
    std::ranges::stable_sort(counts, {}, &Count::wording);
    std::size_t kept = 0;
    for (const Count& count : counts) {
        if (kept > 0 && counts[kept - 1].wording == count.wording) {
            counts[kept - 1].clips += count.clips;
        } else {
            counts[kept++] = count;
        }
    }
    counts.resize(kept);
    const auto cut = counts.begin() + std::min<std::ptrdiff_t>(wanted, std::ssize(counts));
    std::ranges::partial_sort(counts, cut, {}, [](const Count& count) {
        return std::tuple(-count.clips, count.video, count.clip);
    });
    std::vector<Figures::Common> commonest;
    std::for_each(counts.begin(), cut, [&](const Count& count) {
        const QString words = wordsOf(project, census[count.video]->entry.video.id, count.wording);
        if (!words.isEmpty()) {
            commonest.push_back({words, count.clips});
        }
    });
    std::ranges::sort(commonest, {}, [](const Figures::Common& common) {
        return std::pair(-common.clips, common.words);
    });
    return commonest;
}

} // namespace

PairFilter ClipQuery::pairFilter() const {
    PairFilter filter{.staleOnly = standing == Standing::Stale,
                      .failingOnly = standing == Standing::Failing,
                      .type = type.value_or(QString()),
                      .bulkOnly = standing == Standing::Bulk,
                      .untypedOnly = type && type->isEmpty()};
    if (standing == Standing::Pending) {
        filter.status = PairStatus::Pending;
    } else if (standing == Standing::Accepted || standing == Standing::Bulk) {
        filter.status = PairStatus::Accepted;
    } else if (standing == Standing::Rejected) {
        filter.status = PairStatus::Rejected;
    }
    return filter;
}

ClipSet clipsMatching(const Census& census, const ClipQuery& query) {
    const bool ofVideos = query == ClipQuery{query.source, query.split};
    ClipSet set;
    for (const auto& video : census) {
        const Video& own = video->entry.video;
        if ((query.source && query.source->compare(own.source, Qt::CaseInsensitive) != 0) ||
            (query.split && query.split != own.split)) {
            continue;
        }
        if (std::vector<int> clips = clipsOfVideo(*video, query); ofVideos || !clips.empty()) {
            set[own.id] = std::move(clips);
        }
    }
    return set;
}

Figures figuresOf(const Project& project, const Census& census, int commonest) {
    Figures figures{
        .parts = partsOf(census),
        .pairs = pairTypesOf(census),
        .actions = commonestOf(project, census, commonest, &VideoCensus::actions, actionWording),
        .objects = commonestOf(project, census, commonest, &VideoCensus::objects, objectWording)};
    for (const auto& video : census) {
        figures.allClips += std::ssize(video->clips);
        figures.uncheckedVideos += video->checked || video->pairs.empty() ? 0 : 1;
        for (int lack = 0; Figures::Lacking & lacking : figures.lacking) {
            const auto clips = std::ranges::count_if(video->clips, [&](const auto& clip) {
                return lacks(*video, clip, static_cast<Lack>(lack));
            });
            lacking.clips += clips;
            lacking.videos += clips > 0 ? 1 : 0;
            ++lack;
        }
    }
    return figures;
}

} // namespace eagle
