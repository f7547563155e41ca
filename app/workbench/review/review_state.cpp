#include "app/workbench/review/review_state.h"

#include "core/instruct/doubt.h"
#include "core/tracks/interpolation.h"

namespace eagle {

ReviewState::ReviewState(Document& document) : document_(document) {
    connect(&document_, &Document::labelsChanged, this, &ReviewState::takeLabels);
    connect(&player_, &Player::positionChanged, this, &ReviewState::followPlayhead);
}

Time ReviewState::firstFrameOf(int clip) const {
    const TimeRange range = labels().rules.range(clip, duration_);
    const FrameRange frames = labels().footage.framesIn(range);
    return frames.empty() ? range.start : labels().footage.timeOf(frames.start);
}

void ReviewState::goTo(ClipRef clip) {
    if (clip.video != labels().video.id || (destination_ && destination_->video != clip.video)) {
        destination_ = clip;
        document_.openVideo(clip.video);
        return;
    }
    destination_.reset();
    range_.reset();
    player_.seek(firstFrameOf(std::min(clip.clip, labels().rules.clipCount(duration_) - 1)));
    update();
}

void ReviewState::takeLabels() {
    const bool otherVideo = labels().video.id != clip_.video;
    const bool otherFiles = !labels().footage.sameFilesAs(player_.footage());
    if (otherVideo) {
        player_.pause();
        track_ = {};
        action_ = {};
        range_.reset();
        marking_.reset();
    }
    duration_ = labels().duration();
    player_.setVideo(labels().footage, duration_);
    if (destination_ && destination_->video == labels().video.id) {
        goTo(*destination_);
        return;
    }
    if (!labels().video.id) {
        destination_.reset();
    }
    if (otherVideo || otherFiles || player_.position() >= duration_) {
        player_.seek(otherVideo ? 0s : player_.position());
    }
    followPlayhead();
    update();
}

void ReviewState::followPlayhead() {
    const ClipRules& rules = labels().rules;
    int clip = rules.clipAt(player_.position());
    // A clip's first frame may start just before the clip does.
    clip += labels().footage.snap((clip + 1) * rules.length) <= player_.position() ? 1 : 0;
    const ClipRef now{labels().video.id,
                      std::max(0, std::min(clip, rules.clipCount(duration_) - 1))};
    if (std::exchange(clip_, now) != now) {
        pair_ = {};
        activeClaim_ = -1;
        player_.expect({firstFrameOf(now.clip + 1), firstFrameOf(now.clip),
                        firstFrameOf(std::max(0, now.clip - 1))});
        update();
        Q_EMIT clipChanged();
    }
}

void ReviewState::update() {
    doubts_ = doubtsOf(labels(), clip_.clip);
    const std::vector<const Pair*> shown = pairs();
    if (std::ranges::count(shown, pair()) == 0) {
        const Pair* open = nextToReview();
        pair_ = open ? open->id : shown.empty() ? PairId{} : shown.front()->id;
        activeClaim_ = -1;
    }
    claims_ =
        claimsOf(askedText_ ? Pair{.question = askedText_->first, .answer = askedText_->second}
                 : pair()   ? *pair()
                            : Pair{});
    for (CheckedClaim& claim : claims_) {
        for (std::optional<TimeRange>* time : {&claim.time, &claim.trueTime}) {
            if (*time) {
                *time = {(*time)->start + clipRange().start, (*time)->end + clipRange().start};
            }
        }
    }
    player_.setLoop(looping_ && !marking_ ? std::optional(range_.value_or(clipRange()))
                                          : std::nullopt);
    Q_EMIT changed();
}

PairCheck ReviewState::check(const Pair& pair) const {
    return checkPair(pair, labels(), clipContext(labels(), clip_.clip));
}

std::vector<CheckedClaim> ReviewState::claimsOf(const Pair& pair) const {
    std::vector<CheckedClaim> claims = check(pair).claims;
    for (CheckedClaim& earlier :
         check({.question = pair.questionWas, .answer = pair.answerWas}).claims) {
        if (earlier.fails() && earlier.certain) {
            earlier.at += earlierWords;
            claims.push_back(earlier);
        }
    }
    return claims;
}

void ReviewState::select(TrackId track) {
    track_ = track;
    action_ = {};
    update();
}

void ReviewState::select(ActionId action) {
    action_ = action;
    track_ = {};
    update();
}

std::vector<const Track*> ReviewState::tracksOfClip() const {
    std::vector<const Track*> tracks;
    for (const Track& track : labels().tracks) {
        if (track.id == track_ || !presenceIn(track, clipRange(), labels().footage).empty()) {
            tracks.push_back(&track);
        }
    }
    return tracks;
}

void ReviewState::setRange(TimeRange range) {
    range = range.clampedTo({0s, duration_});
    range = {labels().footage.snap(range.start), labels().footage.snap(range.end)};
    range_ = range.empty() ? std::nullopt : std::optional(range);
    update();
}

void ReviewState::setLooping(bool looping) {
    looping_ = looping;
    update();
}

void ReviewState::setMarking(std::optional<Time> start) {
    marking_ = start;
    update();
}

std::vector<const Pair*> ReviewState::pairs() const {
    std::vector<const Pair*> passing;
    for (const Pair& pair : labels().pairsOf(clip_.clip)) {
        if (document_.filter().passes(pair, doubt(pair))) {
            passing.push_back(&pair);
        }
    }
    return passing;
}

const Pair* ReviewState::pair() const {
    const auto all = labels().pairsOf(clip_.clip);
    const auto found = std::ranges::find(all, pair_, &Pair::id);
    return found == all.end() ? nullptr : &*found;
}

Doubt ReviewState::doubt(const Pair& pair) const {
    const auto found = doubts_.find(pair.id);
    return found == doubts_.end() ? Doubt() : found->second;
}

bool ReviewState::needsReview(const Pair& pair) const {
    return pair.status == PairStatus::Pending || pair.audit == Audit::Drawn ||
           (pair.status == PairStatus::Accepted && (isStale(pair) || fails(pair)));
}

const Pair* ReviewState::nextToReview(PairId after) const {
    const Pair* from = labels().find(after);
    const auto rank = [&](const Pair* pair) {
        // One that was accepted although it fails has been seen, and must not hold up the others.
        const bool seen =
            pair->status == PairStatus::Accepted && !isStale(*pair) && pair->audit != Audit::Drawn;
        return std::tuple(seen, seen ? 0 : -doubt(*pair).weight / seriousDoubt, from && pair < from,
                          pair);
    };
    std::vector<const Pair*> open = pairs();
    std::erase_if(open, [&](const Pair* pair) { return pair == from || !needsReview(*pair); });
    return open.empty() ? nullptr : std::ranges::min(open, {}, rank);
}

void ReviewState::select(PairId pair) {
    pair_ = pair;
    activeClaim_ = -1;
    update();
}

void ReviewState::setFilter(const PairFilter& filter) {
    document_.setFilter(filter);
    update();
}

void ReviewState::seekWithinClip(Time time) {
    const TimeRange clip = clipRange();
    player_.seek(
        std::clamp(time, clip.start, std::max(clip.start, labels().footage.step(clip.end, -1))));
}

void ReviewState::setAskedText(const std::optional<std::pair<QString, QString>>& text) {
    if (std::exchange(askedText_, text) != text) {
        activeClaim_ = -1;
        update();
    }
}

void ReviewState::showClaim(int index) {
    if (index < 0 || index >= std::ssize(claims_)) {
        return;
    }
    activeClaim_ = index;
    if (const auto time = claims_[index].time) {
        // Leaving the clip would take the pair off the screen.
        const TimeRange clip = clipRange();
        player_.pause();
        seekWithinClip(time->start);
        setRange(time->clampedTo(clip));
    }
    update();
}

} // namespace eagle
