#include "core/workflows/split_plan.h"

#include "core/domain/error.h"
#include "core/domain/names.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace eagle {
namespace {

/// A video of the source that is being split.
struct Member {
    const Video* video = nullptr;
    std::int64_t length = 0; ///< In milliseconds, and never 0.
    bool open = false;       ///< To this draw.
    Split split = Split::None;
};
using Members = std::vector<Member>;

/// Members that must share a split.
struct Group {
    std::vector<std::size_t> members;
    std::int64_t length = 0;
    std::int64_t openLength = 0;
    std::set<Split> bound; ///< The splits of the members that are not open.
    std::set<Split> drawn; ///< Those among them that were drawn.
    Split split = Split::None;
};

/// The sources that have a chosen video.
std::map<QString, Members> membersBySource(const std::vector<VideoEntry>& videos,
                                           const std::set<VideoId>& chosen, bool redraw) {
    std::map<QString, Members> sources;
    for (const auto& [video, duration, filmed] : videos) {
        const bool open = chosen.contains(video.id) &&
                          (video.split == Split::None || (redraw && video.splitIsDrawn));
        sources[video.source.toCaseFolded()].push_back(
            {&video, std::max<std::int64_t>(1, duration / 1ms), open, video.split});
    }
    std::erase_if(sources, [&](const auto& source) {
        return std::ranges::none_of(
            source.second, [&](const Member& member) { return chosen.contains(member.video->id); });
    });
    return sources;
}

/// What ties a video to others. Where the one that is asked for is unknown, the other serves.
QStringList tiesOf(const Video& video, Grouping by) {
    QStringList ties;
    if (!video.participant.isEmpty() && (by != Grouping::Place || video.place.isEmpty())) {
        ties << "who " + video.participant.toCaseFolded();
    }
    if (!video.place.isEmpty() && (by != Grouping::Participant || video.participant.isEmpty())) {
        ties << "where " + video.place.toCaseFolded();
    }
    return by == Grouping::Video ? QStringList() : ties;
}

/// In the order of their first members.
std::vector<Group> groupsOf(const Members& members, Grouping by) {
    std::vector<std::size_t> parents(members.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root = [&](std::size_t member) {
        while (parents[member] != member) {
            member = parents[member] = parents[parents[member]];
        }
        return member;
    };
    std::map<QString, std::size_t> firstWith;
    for (std::size_t i = 0; i < members.size(); ++i) {
        for (const QString& tie : tiesOf(*members[i].video, by)) {
            const std::size_t other = firstWith.try_emplace(tie, i).first->second;
            const auto [low, high] = std::minmax({root(other), root(i)});
            parents[high] = low;
        }
    }
    std::vector<Group> groups;
    std::vector<std::size_t> groupOfRoot(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (root(i) == i) {
            groupOfRoot[i] = groups.size();
            groups.emplace_back();
        }
        Group& group = groups[groupOfRoot[root(i)]];
        const Member& member = members[i];
        group.members.push_back(i);
        group.length += member.length;
        group.openLength += member.open ? member.length : 0;
        if (!member.open && member.split != Split::None) {
            group.bound.insert(member.split);
            if (member.video->splitIsDrawn) {
                group.drawn.insert(member.split);
            }
        }
    }
    return groups;
}

bool anyHas(const Members& members, QString Video::* field) {
    return std::ranges::any_of(
        members, [&](const Member& member) { return !(member.video->*field).isEmpty(); });
}

std::int64_t lengthOf(const Members& members) {
    return std::transform_reduce(members.begin(), members.end(), std::int64_t{0}, std::plus(),
                                 std::mem_fn(&Member::length));
}

/// The strictest that leaves room for two splits and agrees with what was drawn before.
Grouping suitableGrouping(Members members) {
    const bool participants = anyHas(members, &Video::participant);
    const bool places = anyHas(members, &Video::place);
    if (!participants || !places) {
        return participants ? Grouping::Participant : places ? Grouping::Place : Grouping::Video;
    }
    // A new video that ties two splits together must not loosen the rule that they were drawn by.
    if (std::ranges::any_of(members, [](const Member& member) {
            return !member.open && member.video->splitIsDrawn;
        })) {
        std::erase_if(members, std::mem_fn(&Member::open));
    }
    const std::int64_t total = lengthOf(members);
    for (const Grouping by : {Grouping::Both, Grouping::Place}) {
        if (std::ranges::all_of(groupsOf(members, by), [&](const Group& group) {
                return group.drawn.size() <= 1 && group.length * 10 <= total * 9;
            })) {
            return by;
        }
    }
    return Grouping::Participant;
}

QString fewOf(const QStringList& names) {
    return names.mid(0, 5).join(", ") + (names.size() > 5 ? QString(", …") : QString());
}

QStringList leaksIn(const Members& members) {
    QStringList sentences;
    for (const auto& [field, sentence] :
         {std::pair(&Video::participant,
                    Text::tr("%1: participants in more than one split: %2 (%3).")),
          std::pair(&Video::place, Text::tr("%1: places in more than one split: %2 (%3)."))}) {
        std::map<QString, std::set<Split>> splits;
        QStringList leaking;
        for (const Member& member : members) {
            if (const QString& name = member.video->*field;
                !name.isEmpty() && member.split != Split::None) {
                std::set<Split>& own = splits[name.toCaseFolded()];
                if (own.insert(member.split).second && own.size() == 2) {
                    leaking << name;
                }
            }
        }
        if (!leaking.empty()) {
            leaking.sort();
            sentences << fill(sentence, sourceTitle(members.front().video->source), leaking.size(),
                              fewOf(leaking));
        }
    }
    return sentences;
}

class SourceDraw {
public:
    SourceDraw(Members members, const SplitRules& rules, SplitPlan& plan)
        : members_(std::move(members)), rules_(rules), plan_(plan),
          title_(sourceTitle(members_.front().video->source)),
          by_(rules.by ? *rules.by : suitableGrouping(members_)), groups_(groupsOf(members_, by_)) {
        for (Group& group : groups_) {
            for (const std::size_t member : group.members) {
                if (const QString& name = members_[member].video->place; !name.isEmpty()) {
                    Lab& lab = labs_.try_emplace(name.toCaseFolded(), name).first->second;
                    lab.groups.insert(&group);
                    if (!members_[member].open && members_[member].split != Split::None) {
                        lab.splits.insert(members_[member].split);
                    }
                }
            }
        }
    }

    bool hasPlace(const QString& place) const { return labs_.contains(place.toCaseFolded()); }

    void run() {
        if (std::ranges::any_of(members_, &Member::open)) {
            holdOut();
            divide();
            record();
        }
        // What a dataset's own splits share is its authors' choice.
        if (std::ranges::any_of(members_, [](const Member& member) {
                return member.open || member.video->splitIsDrawn;
            })) {
            plan_.warnings << leaksIn(members_);
        }
    }

private:
    struct Lab {
        QString name;
        std::set<Group*> groups;
        std::set<Split> splits; ///< Of its videos that are not open.
        bool heldOut = false;
    };

    std::int64_t lot(int round, const QString& name) const {
        return (Digest() << rules_.seed << round << name).value();
    }

    void warn(const QString& sentences) { plan_.warnings << title_ + ": " + sentences; }

    static bool canBeTest(const Lab& lab) {
        return std::ranges::all_of(lab.groups, [](const Group* group) {
            return group->bound.empty() || group->bound == std::set{Split::Test};
        });
    }

    /// By lot among those that take 5 to 30% of the source, else the nearest to that up to half.
    Lab* chooseLab() {
        const std::int64_t total = lengthOf(members_);
        std::vector<std::tuple<std::int64_t, std::int64_t, Lab*>> candidates;
        for (auto& [key, lab] : labs_) {
            std::int64_t length = 0;
            bool open = false;
            for (const Group* group : lab.groups) {
                length += group->length;
                open = open || group->openLength > 0;
            }
            if (open && canBeTest(lab) && groups_.size() >= lab.groups.size() + 2 &&
                length * 2 <= total) {
                candidates.emplace_back(
                    std::abs(length - std::clamp(length, total / 20, total * 3 / 10)), lot(-1, key),
                    &lab);
            }
        }
        return candidates.empty() ? nullptr : std::get<Lab*>(std::ranges::min(candidates));
    }

    void holdOut() {
        const bool first = std::ranges::all_of(groups_, [](const Group& group) {
            return group.drawn.empty() && !group.bound.contains(Split::Test);
        });
        if (rules_.holdOut && hasPlace(rules_.place)) {
            held_ = &labs_[rules_.place.toCaseFolded()];
            if (!canBeTest(*held_)) {
                throw Error(fill(Text::tr("%1: “%2” cannot be held out, because videos that belong "
                                          "with it are in train or validation already."),
                                 title_, held_->name),
                            {}, Text::tr("If their splits were drawn, draw them again."));
            }
        } else if (rules_.holdOut && first && !labs_.empty()) {
            held_ = chooseLab();
            if (!held_) {
                warn(Text::tr("no place can be held out as test and leave enough for train and "
                              "validation."));
            }
        }
        for (auto& [key, lab] : labs_) {
            lab.heldOut = &lab == held_ || lab.splits == std::set{Split::Test};
            for (Group* group : lab.groups) {
                group->split = lab.heldOut ? Split::Test : group->split;
            }
        }
        for (Group& group : groups_) {
            if (!group.bound.empty()) {
                group.split = group.bound.size() == 1 ? *group.bound.begin() : Split::None;
            }
        }
    }

    /// Shares the groups that nothing binds between train and validation.
    void divide() {
        std::vector<Group*> free;
        std::int64_t total = 0;
        std::int64_t validation = 0;
        std::set<Split> present;
        for (Group& group : groups_) {
            present.insert(group.bound.begin(), group.bound.end());
            if (group.openLength > 0 && group.bound.empty() && group.split == Split::None) {
                free.push_back(&group);
                total += group.openLength;
            }
            for (const std::size_t index : group.members) {
                const Member& member = members_[index];
                const Split split = member.open ? group.split : member.split;
                if ((member.open || member.video->splitIsDrawn) &&
                    (split == Split::Train || split == Split::Validation)) {
                    total += member.length;
                    validation += split == Split::Validation ? member.length : 0;
                }
            }
        }
        const bool needsTrain = rules_.trainPerMille > 0 && !present.contains(Split::Train);
        const bool needsValidation =
            rules_.trainPerMille < 1000 && !present.contains(Split::Validation);
        if (free.size() == 1 && needsTrain && needsValidation) {
            lone_ = free.front();
            return;
        }
        const std::int64_t wanted = total * (1000 - rules_.trainPerMille) / 1000 - validation;
        // A few large groups seldom fall well at the first throw.
        std::optional<std::int64_t> least;
        for (int round = 0; round < 64 && !free.empty() && (!least || *least * 50 > total);
             ++round) {
            std::vector<std::pair<std::int64_t, Group*>> order;
            order.reserve(free.size());
            for (Group* group : free) {
                order.emplace_back(lot(round, members_[group->members.front()].video->name), group);
            }
            std::ranges::sort(order);
            std::vector<Group*> taken;
            std::int64_t missing = wanted;
            for (const auto& [rank, group] : order) {
                if ((group->openLength < 2 * missing || (needsValidation && taken.empty())) &&
                    (!needsTrain || taken.size() + 1 < free.size())) {
                    taken.push_back(group);
                    missing -= group->openLength;
                }
            }
            if (!least || std::abs(missing) < *least) {
                least = std::abs(missing);
                std::ranges::for_each(free, [](Group* group) { group->split = Split::Train; });
                std::ranges::for_each(taken,
                                      [](Group* group) { group->split = Split::Validation; });
            }
        }
    }

    /// In a group that spans splits, a video can still follow its own participant and place.
    Split splitByTies(const Video& video) {
        std::set<Split> splits;
        for (const QString& tie : tiesOf(video, by_)) {
            splits.insert(tied_[tie].begin(), tied_[tie].end());
        }
        return splits.size() == 1 ? *splits.begin() : Split::None;
    }

    void noteTies(const Member& member) {
        for (const QString& tie : tiesOf(*member.video, by_)) {
            if (member.split != Split::None) {
                tied_[tie].insert(member.split);
            }
        }
    }

    void record() {
        for (const Member& member : members_) {
            if (!member.open) {
                noteTies(member);
            }
        }
        std::map<Split, std::pair<int, std::int64_t>> shares; // Videos, and their length.
        std::int64_t length = 0;
        QStringList torn;
        int joined = 0;
        int alone = 0;
        for (const Group& group : groups_) {
            for (const std::size_t index : group.members) {
                Member& member = members_[index];
                const Video& video = *member.video;
                if (!member.open || &group == lone_) {
                    plan_.left += member.open && member.split == Split::None ? 1 : 0;
                    continue;
                }
                const bool held =
                    hasPlace(video.place) && labs_[video.place.toCaseFolded()].heldOut;
                const Split split = group.bound.size() > 1 ? splitByTies(video) : group.split;
                member.split = held && split != Split::Test ? Split::None : split;
                noteTies(member);
                if (member.split != video.split) {
                    plan_.splits[video.id] = member.split;
                }
                if (member.split == Split::None) {
                    torn << video.name;
                    continue;
                }
                ++shares[member.split].first;
                shares[member.split].second += member.length;
                length += member.split == Split::Test ? 0 : member.length;
                joined += group.bound.empty() ? 0 : 1;
                alone += video.participant.isEmpty() && video.place.isEmpty() ? 1 : 0;
            }
        }
        QStringList parts;
        for (const auto& [split, share] : shares) {
            parts << (split == Split::Test
                          ? fill(Text::tr("%1 to test"), share.first)
                          : fill(Text::tr("%1 to %2 (%3% by length)"), share.first, nameOf(split),
                                 (share.second * 200 + length) / (2 * length)));
        }
        if (!parts.empty()) {
            QStringList sentences{
                fill(Text::tr("%1, videos drawn %2: %3."), title_, method(), parts.join(", "))};
            if (held_) {
                sentences << fill(Text::tr("The place “%1” is held out."), held_->name);
            }
            if (!rules_.by && by_ != Grouping::Both && anyHas(members_, &Video::participant) &&
                !labs_.empty()) {
                sentences << Text::tr(
                    "Its participants and places are too entwined to keep both apart.");
            }
            if (joined > 0) {
                sentences << fill(Text::tr("Videos that took their group's split: %1."), joined);
            }
            plan_.done << sentences.join(' ');
        }
        if (alone > 0 && rules_.by != Grouping::Video) {
            warn(fill(Text::tr("videos with no participant or place, each drawn on its own: %1."),
                      alone));
        }
        if (!torn.empty()) {
            plan_.left += torn.size();
            warn(fill(Text::tr("videos left without a split, because any would leak: %1 (%2). They "
                               "belong with videos in different splits."),
                      torn.size(), fewOf(torn)));
        }
        if (lone_) {
            warn(fill(Text::tr("%1 there is only one group to share between train and validation, "
                               "so its videos are left as they are. Split by something else, or "
                               "set their split by hand."),
                      method()));
        }
    }

    QString method() const {
        return std::array{Text::tr("by participant and place"), Text::tr("by place"),
                          Text::tr("by participant"), Text::tr("by video")}[static_cast<int>(by_)];
    }

    Members members_;
    const SplitRules& rules_;
    SplitPlan& plan_;
    QString title_;
    Grouping by_;
    std::vector<Group> groups_;
    std::map<QString, Lab> labs_; ///< The places, by their names in folded case.
    Lab* held_ = nullptr;         ///< By this draw.
    const Group* lone_ = nullptr;
    std::map<QString, std::set<Split>> tied_;
};

} // namespace

SplitPlan planSplits(const std::vector<VideoEntry>& videos, const std::set<VideoId>& chosen,
                     const SplitRules& rules) {
    SplitPlan plan;
    bool found = rules.place.isEmpty();
    for (auto& [key, members] : membersBySource(videos, chosen, rules.redraw)) {
        SourceDraw draw(std::move(members), rules, plan);
        found = found || draw.hasPlace(rules.place);
        draw.run();
    }
    if (!found) {
        throw Error(
            fill(Text::tr("No video of the selected sources has the place “%1”."), rules.place));
    }
    return plan;
}

QStringList leaksAmong(const std::vector<VideoEntry>& videos, const std::set<VideoId>& chosen) {
    QStringList sentences;
    for (const auto& [key, members] : membersBySource(videos, chosen, false)) {
        sentences << leaksIn(members);
    }
    return sentences;
}

QString sourceTitle(const QString& source) {
    return source.isEmpty() ? Text::tr("(no source)") : source;
}

} // namespace eagle
