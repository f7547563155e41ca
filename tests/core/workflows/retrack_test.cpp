#include "core/tracks/interpolation.h"
#include "core/workflows/retrack.h"
#include "core/workflows/track_edits.h"
#include "tests/core/workflows/project_fixture.h"
#include "tests/support/counter_clips.h"
#include "tests/support/test.h"

using namespace eagle;
using namespace eagle::test;

class RetrackTest : public QObject {
    Q_OBJECT

    /// It leaves the picture for good at 9 s.
    static QRectF truth(int frame) {
        return {frame < 180 ? 0.4 + 0.3 * std::sin(frame / 17.0) : 2,
                0.4 + 0.2 * std::cos(frame / 23.0), 0.15, 0.2};
    }

    static QByteArray row(int frame, const QRectF& box, const char* origin) {
        return fill(QString("v,1,square,%1,%2,%3,%4,%5,%6\n"), frame, box.center().x(),
                    box.center().y(), box.width(), box.height(), QString(origin))
            .toUtf8();
    }

    void start(ProjectFixture& p, const QByteArray& rows) const {
        p.import(
            {{clip_, p.scratch.write("t.csv", "video,track,label,frame,x,y,w,h,origin\n" + rows)}});
    }

    static RetrackReport follow(const ProjectFixture& p, const RetrackOptions& options,
                                const Progress& progress = {}) {
        return followTrack(p.labels(), p.labels().tracks[0].id, options, progress);
    }

    static double overlapAt(const Labels& labels, int frame) {
        const auto at = positionAt(labels.tracks[0], frame * 50ms, labels.footage);
        return at ? overlapOverUnion(at->box, Box::of(truth(frame))) : 0;
    }

    Scratch scratch_;
    QString clip_;

private Q_SLOTS:
    void initTestCase() { clip_ = squareClip(scratch_.path("v.mp4"), 240, "20", truth); }

    void retracking4To7SecondsKeepsAPersonsKeysAndAllOutside() {
        ProjectFixture p;
        const QRectF wrong(0.05, 0.05, 0.1, 0.1);
        start(p, row(0, truth(0), "tracker") + row(70, truth(70), "tracker") +
                     row(95, truth(95), "person") + row(110, wrong, "tracker") +
                     row(120, truth(120).translated(0.004, 0), "person") +
                     row(130, wrong, "tracker") + row(170, truth(170), "tracker"));
        const Labels before = p.labels();
        QCOMPARE(errorOf([&] { follow(p, {{4s, 7s}}, cancelledAt(0.5)); }), "Cancelled.");
        p.apply(follow(p, {{4s, 7s}}).edit);
        const Labels after = p.labels();
        for (int frame = 0; frame < 240; ++frame) {
            if (frame > 80 && frame < 139) {
                QVERIFY2(overlapAt(after, frame) > 0.75,
                         qPrintable(fill(QString("%1 at %2"), overlapAt(after, frame), frame)));
            } else {
                COMPARE_NEAR(overlapAt(after, frame), overlapAt(before, frame), 1e-9);
            }
        }
        const auto mustStay = [](QList<Key> keys) {
            keys.removeIf([](const Key& key) {
                return key.origin != Origin::Person && key.time >= 4s && key.time < 7s;
            });
            return keys;
        };
        QVERIFY(mustStay(after.tracks[0].keys) == mustStay(before.tracks[0].keys));
        QVERIFY(after.tracks[0].keys.size() < 40);
        p.undo();
        QVERIFY(p.labels().tracks == before.tracks);
    }

    void aLostObjectLeavesAGapAndSaysSo() {
        ProjectFixture p;
        start(p, row(120, truth(120), ""));
        const RetrackReport report = follow(p, {{6s, 12s}});
        p.apply(report.edit);
        QVERIFY(overlapAt(p.labels(), 179) > 0.7);
        QVERIFY(!positionAt(p.labels().tracks[0], 9100ms, p.labels().footage));
        VERIFY_CONTAINS(report.summary(), "out of view, from 00:09.000 to 00:12.000");
    }

    void theTrackerDoesNotCarryOnIntoAnotherKitchen() {
        SKIP_WITHOUT_SHARED_DATA();
        ProjectFixture p;
        p.import({{sharedData("video/epic_wall")}, {}, "v"});
        p.apply(edits::addTrack(TrackId::random(), "left hand", 40s, {0.47, 0.55, 0.11, 0.24}));
        const Retracked result = follow(p, {{40s, 48s}}).result;
        QVERIFY(result.lost == (std::vector<TimeRange>{{42s, 48s}}));
    }

    void importedKeysGiveWayOnlyWhenAsked() {
        ProjectFixture p;
        start(p, row(0, truth(0), "") + row(20, {0.05, 0.05, 0.1, 0.1}, ""));
        QCOMPARE(keyAt(follow(p, {{0s, 2s}}).result.track, 1s, {})->box.x, 0.1);
        p.apply(follow(p, {{0s, 2s}, true}).edit);
        QVERIFY(overlapAt(p.labels(), 20) > 0.75);
    }

    void aCorrectionMadeWhileTheTrackerRanIsNotLost() {
        ProjectFixture p;
        start(p, row(0, truth(0), "person"));
        const RetrackReport report = follow(p, {{0s, 2s}});
        p.apply(edits::setBox(p.labels().tracks[0], 1s, {0.9, 0.9, 0.1, 0.1}));
        VERIFY_CONTAINS(errorOf([&] { p.apply(report.edit); }), "corrected while the tracker ran");
        p.undo();
        p.apply(edits::setBox(p.labels().tracks[0], 5s, {0.9, 0.9, 0.1, 0.1}));
        p.apply(report.edit);
        QVERIFY(overlapAt(p.labels(), 30) > 0.75 && keyAt(p.labels().tracks[0], 5s, {}));
    }
};

EAGLE_TEST(RetrackTest)
#include "retrack_test.moc"
