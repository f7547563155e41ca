#include "core/workflows/sample.h"

#include "core/domain/error.h"
#include "core/workflows/editing.h"
#include "core/workflows/split_plan.h"

#include <algorithm>

namespace eagle {
namespace {

using Sample = std::map<VideoId, QSet<int>>;

/// A clip's place in the order in which its split is drawn from.
struct Ticket {
    bool fresh = true; ///< Not in the sample so far.
    int round = 0;     ///< How many of its video's come before it.
    std::int64_t lot = 0;
    ClipRef clip;

    auto operator<=>(const Ticket&) const = default;
};

std::vector<Ticket> ticketsOf(const VideoCensus& video, const SampleRequest& request) {
    const VideoId id = video.entry.video.id;
    std::vector<Ticket> tickets;
    for (int clip = 0; clip < std::ssize(video.clips); ++clip) {
        if (canBeSampled(video.clips[clip])) {
            tickets.push_back({request.clear || !video.clips[clip].sampled,
                               0,
                               (Digest() << request.seed << id.value << clip).value(),
                               {id, clip}});
        }
    }
    std::ranges::sort(tickets);
    for (int round = 0; Ticket & ticket : tickets) {
        ticket.round = round++;
        // Another lot: a long video's least is lower than a short one's, and would always win.
        ticket.lot = (Digest() << ticket.lot).value();
    }
    return tickets;
}

void drawSource(const Census& census, const SampleRequest& request, SampleReport::Source& source,
                Sample& sample) {
    std::map<Split, std::vector<Ticket>> splits;
    for (const auto& video : census) {
        if (const Video& own = video->entry.video;
            own.source.compare(source.name, Qt::CaseInsensitive) == 0) {
            const std::vector<Ticket> tickets = ticketsOf(*video, request);
            splits[own.split].insert(splits[own.split].end(), tickets.begin(), tickets.end());
            source.eligible += int(tickets.size());
            sample[own.id] = {};
        }
    }
    std::vector<std::pair<std::vector<Ticket>, std::size_t>> urns; // With how many are taken.
    for (auto& [split, tickets] : splits) {
        std::ranges::sort(tickets);
        urns.emplace_back(std::move(tickets), 0);
    }
    // Sainte-Laguë's rule, under which a larger quota takes no clip from any split.
    const auto comesFirst = [](const auto& a, const auto& b) {
        const bool freshA = a.first[a.second].fresh;
        return freshA != b.first[b.second].fresh
                   ? !freshA
                   : (2 * a.second + 1) * b.first.size() < (2 * b.second + 1) * a.first.size();
    };
    for (; source.sampled < std::min(source.quota, source.eligible); ++source.sampled) {
        std::erase_if(urns, [](const auto& urn) { return urn.second == urn.first.size(); });
        auto& [tickets, taken] = *std::ranges::min_element(urns, comesFirst);
        const Ticket& ticket = tickets[taken++];
        sample[ticket.clip.video] << ticket.clip.clip;
        source.kept += ticket.fresh ? 0 : 1;
    }
}

/// As the project spells it.
QString spellingOfSource(const Census& census, const QString& name) {
    QStringList known;
    for (const auto& video : census) {
        const QString& source = video->entry.video.source;
        if (source.compare(name, Qt::CaseInsensitive) == 0) {
            return source;
        }
        if (known.size() < 20 && !known.contains(sourceTitle(source))) {
            known << sourceTitle(source);
        }
    }
    throw Error(fill(Text::tr("The project has no source “%1”."), name), {},
                known.empty() ? QString() : fill(Text::tr("It has: %1."), known.join(", ")));
}

} // namespace

QString SampleReport::summary() const {
    QStringList lines;
    for (const Source& source : sources) {
        lines << fill(Text::tr("%1: %2 of %3 usable, labelled clips."), sourceTitle(source.name),
                      source.sampled, source.eligible) +
                     (source.kept > 0 ? fill(Text::tr(" Kept from before: %1."), source.kept) : "");
    }
    lines << (total > 0 ? fill(Text::tr("Clips in the sample: %1."), total)
                        : Text::tr("The sample is empty."));
    return lines.join('\n');
}

std::vector<Notice> SampleReport::shortfalls() const {
    std::vector<Notice> notices;
    for (const Source& source : sources) {
        if (source.sampled < source.quota) {
            notices.push_back({fill(Text::tr("%1: the quota of %2 cannot be met. Its usable, "
                                             "labelled clips are only %3."),
                                    sourceTitle(source.name), source.quota, source.eligible)});
        }
    }
    return notices;
}

bool canBeSampled(const VideoCensus::Clip& clip) {
    return clip.usable && (clip.actions > 0 || clip.hasTracks || clip.hasPairs);
}

SampleReport sampleClips(Project& project, const Author& author, const SampleRequest& request,
                         const Progress& progress) {
    const Census census = takeCensus(project, progress.part(0, 0.2));
    Sample before;
    for (const auto& video : census) {
        QSet<int>& clips = before[video->entry.video.id];
        for (int clip = 0; clip < std::ssize(video->clips); ++clip) {
            if (video->clips[clip].sampled) {
                clips << clip;
            }
        }
    }
    Sample after = request.clear ? Sample() : before;
    SampleReport report;
    for (const auto& [name, quota] : request.quotas) {
        drawSource(census, request,
                   report.sources.emplace_back(spellingOfSource(census, name), quota), after);
    }
    Step step(project,
              request.quotas.empty() ? Text::tr("Clear the sample") : Text::tr("Sample clips"),
              author, Step::Size::Batches);
    const Progress writing = progress.part(0.2, 1);
    for (double done = 0; const auto& [video, old] : before) {
        writing.report(done++, double(before.size()));
        const QSet<int>& clips = after[video];
        if (clips != old) {
            changeVideo(step, video, [&](Labels& labels) {
                labels.sampled = labels.video.id ? clips : QSet<int>();
            });
        }
        report.total += clips.size();
    }
    step.finish();
    return report;
}

} // namespace eagle
