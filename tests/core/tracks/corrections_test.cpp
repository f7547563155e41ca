#include "core/tracks/corrections.h"
#include "core/tracks/interpolation.h"
#include "core/tracks/thinning.h"
#include "tests/support/test.h"
#include "tests/support/values.h"
#include <rapidcheck.h>

using namespace eagle;
using namespace eagle::test;

class CorrectionsTest : public QObject {
    Q_OBJECT

    static constexpr int frames = 150;
    Footage footage_{{steadyFile(30000 / 1001.0, frames)}};

    Time timeOf(int frame) const { return footage_.timeOf({frame}); }
    std::optional<Position> at(const Track& track, int frame) const {
        return positionAt(track, timeOf(frame), footage_);
    }

    /// Keys of every kind, a little off their frames as imported ones are.
    Track anyTrack(bool sparse) const {
        Track track;
        for (const int frame :
             *rc::gen::resize(12, rc::gen::container<std::set<int>>(
                                      rc::gen::resize(100, rc::gen::inRange(1, frames))))) {
            const auto share = [] {
                return *rc::gen::resize(100, rc::gen::inRange(10, 90)) / 100.0;
            };
            track.keys << Key{
                timeOf(frame) - 3ms,
                {share(), share(), share() / 5, share() / 5},
                share() > 0.3,
                share() > 0.7,
                sparse ? Origin::Sparse
                       : *rc::gen::element(Origin::Person, Origin::Imported, Origin::Tracker)};
        }
        return track;
    }

    static int anyFrame(int from = 0) {
        return *rc::gen::resize(100, rc::gen::inRange(from, frames));
    }

    bool same(const Track& a, const Track& b, int frame) const {
        const auto first = at(a, frame);
        const auto second = at(b, frame);
        return first.has_value() == second.has_value() &&
               (!first ||
                (std::abs(first->box.x - second->box.x) + std::abs(first->box.h - second->box.h) <
                     1e-9 &&
                 first->occluded == second->occluded && (second->guess || !first->guess)));
    }

    static bool inOrder(const Track& track) {
        return std::ranges::adjacent_find(track.keys, std::greater_equal{}, &Key::time) ==
               track.keys.end();
    }

private Q_SLOTS:
    void aTrackIsLinearBetweenKeysAndEndsAtItsLast() {
        const Track track = trackThrough("1", "cup", {{1, 0.2}, {3, 0.6}});
        COMPARE_NEAR(positionAt(track, 1500ms, {})->box.x, 0.3, 1e-9);
        QVERIFY(positionAt(track, 3s, {})->onKey);
        QVERIFY(!positionAt(track, 999ms, {}) && !positionAt(track, 3001ms, {}));
    }

    void positionsFarFromSparseKeysAreGuessesUntilConfirmed() {
        Track track = trackThrough("1", "cup", {{0, 0.2}, {4, 0.6}}, Origin::Sparse);
        QVERIFY(!positionAt(track, 500ms, {})->guess && positionAt(track, 501ms, {})->guess);
        QVERIFY(positionAt(track, 3499ms, {})->guess && !positionAt(track, 3500ms, {})->guess);
        setBox(track, 2s, {0.4, 0.5, 0.1, 0.1}, {});
        QVERIFY(!positionAt(track, 2400ms, {})->guess && positionAt(track, 1s, {})->guess);
        interpolateRange(track, {0s, 2s}, {});
        QVERIFY(!positionAt(track, 1s, {})->guess && positionAt(track, 3s, {})->guess);
    }

    void deletingTheBoxOnTheLastOf100FramesLeaves99() {
        Track track;
        for (int frame = 0; frame < 100; ++frame) {
            setBox(track, timeOf(frame), {0.5, 0.5, 0.1, 0.1}, footage_);
        }
        removeKey(track, timeOf(99), footage_);
        QCOMPARE(track.keys.size(), 99);
        QVERIFY(at(track, 98) && !at(track, 99));
    }

    void aLockedTrackRefusesEveryCorrection() {
        Track track = trackThrough("1", "cup", {{1, 0.2}, {3, 0.6}});
        Track other = track;
        track.locked = true;
        const Track before = track;
        for (const auto& correct : std::initializer_list<std::function<void()>>{
                 [&] { setBox(track, 2s, {}, footage_); }, [&] { removeKey(track, 1s, footage_); },
                 [&] { setOutOfView(track, 2s, footage_); },
                 [&] { setOccluded(track, 2s, true, footage_); },
                 [&] { deleteRange(track, {1s, 2s}, footage_); },
                 [&] { interpolateRange(track, {1s, 2s}, footage_); },
                 [&] { splitOff(track, 2s, footage_); }, [&] { mergeInto(other, track, footage_); },
                 [&] { swapFrom(other, track, 2s, footage_); }}) {
            VERIFY_CONTAINS(errorOf(correct), "locked");
            QVERIFY(track == before);
        }
    }

    void deletingARangeEmptiesItAndChangesNothingElse() {
        QVERIFY(rc::check([this](bool sparse) {
            const Track before = anyTrack(sparse);
            const int from = std::min(anyFrame(), frames - 2);
            const int to = anyFrame(from + 1);
            Track after = before;
            deleteRange(after, {timeOf(from), timeOf(to)}, footage_);
            RC_ASSERT(inOrder(after));
            for (int frame = 0; frame < frames; ++frame) {
                RC_ASSERT(
                    (frame >= from && frame < to ? !at(after, frame) : same(before, after, frame)));
            }
        }));
    }

    void swappingExchangesExactlyTheRest() {
        QVERIFY(rc::check([this] {
            const Track left = anyTrack(false);
            const Track right = anyTrack(false);
            const int from = anyFrame();
            Track first = left;
            Track second = right;
            swapFrom(first, second, timeOf(from), footage_);
            RC_ASSERT(inOrder(first) && inOrder(second));
            for (int frame = 0; frame < frames; ++frame) {
                RC_ASSERT(same(frame < from ? left : right, first, frame) &&
                          same(frame < from ? right : left, second, frame));
            }
        }));
    }

    void mergingASplitTrackGivesItBack() {
        QVERIFY(rc::check([this](bool sparse) {
            const Track whole = anyTrack(sparse);
            const int from = anyFrame();
            Track first = whole;
            Track second;
            if (!errorOf([&] {
                     second.keys = splitOff(first, timeOf(from), footage_);
                 }).isEmpty()) {
                RC_ASSERT(first == whole);
                return;
            }
            Track merged = first;
            mergeInto(merged, second, footage_);
            RC_ASSERT(inOrder(merged));
            for (int frame = 0; frame < frames; ++frame) {
                RC_ASSERT(same(whole, frame < from ? first : second, frame) &&
                          !at(frame < from ? second : first, frame));
                RC_ASSERT(same(whole, merged, frame));
            }
        }));
    }

    void inAMergeTheKeptTrackCountsWhereBothAreInView() {
        QVERIFY(rc::check([this] {
            const Track kept = anyTrack(false);
            const Track other = anyTrack(false);
            Track merged = kept;
            mergeInto(merged, other, footage_);
            RC_ASSERT(inOrder(merged));
            for (int frame = 0; frame < frames; ++frame) {
                RC_ASSERT(same(at(kept, frame) ? kept : other, merged, frame));
            }
        }));
    }

    void theTimelineShowsWhatThePlayerDraws() {
        QVERIFY(rc::check([this](bool sparse) {
            const Track track = anyTrack(sparse);
            const auto stretches = presenceIn(track, {0s, footage_.end()}, footage_);
            for (int frame = 0; frame < frames; ++frame) {
                const auto stretch = std::ranges::find_if(stretches, [&](const Presence& each) {
                    return each.range.contains(timeOf(frame));
                });
                RC_ASSERT((stretch != stretches.end()) == at(track, frame).has_value());
                RC_ASSERT(
                    (stretch == stretches.end() || stretch->guess == at(track, frame)->guess));
            }
        }));
    }

    void goingOutOfViewLeavesTheFramesBeforeAlone() {
        const Track before = trackThrough("1", "cup", {{1, 0.2}, {4, 0.8}});
        Track after = before;
        setOutOfView(after, timeOf(60), footage_);
        QVERIFY(same(before, after, 45) && same(before, after, 59));
        QVERIFY(!at(after, 60) && !at(after, 119) && at(after, 120));
    }

    void thinningStaysWithinItsTolerance() {
        std::vector<Key> dense;
        dense.reserve(frames);
        for (int frame = 0; frame < frames; ++frame) {
            dense.push_back(
                {timeOf(frame), {0.5 + 0.3 * std::sin(frame / 20.0), 0.5, 0.1, 0.1}, frame != 70});
        }
        const Track track{.keys = thinned(dense, 0.008)};
        QVERIFY(track.keys.size() < frames / 5);
        for (int frame = 0; frame < frames; ++frame) {
            QCOMPARE(at(track, frame).has_value(), frame != 70);
            QVERIFY(frame == 70 || std::abs(at(track, frame)->box.x - dense[frame].box.x) <= 0.008);
        }
    }
};

EAGLE_TEST(CorrectionsTest)
#include "corrections_test.moc"
