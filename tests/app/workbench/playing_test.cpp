#include "app/workbench/review/clip_list.h"
#include "app/workbench/review/filmstrip.h"
#include "core/tracks/quick_tracker.h"
#include "core/workflows/frame.h"
#include "core/workflows/retrack.h"
#include "tests/support/counter_clips.h"
#include "tests/support/test.h"
#include "tests/support/window_driver.h"
#include <QAbstractItemModelTester>
#include <QComboBox>

using namespace eagle;
using namespace eagle::test;

class PlayingTest : public QObject {
    Q_OBJECT

    static int onScreen(const WindowDriver& w) {
        return counterIn(w.canvas().grab(w.canvas().view().frame().toRect()).toImage());
    }

private Q_SLOTS:
    void theKeysMoveByTheFramesThatTheyName() {
        const WindowDriver w([](const Scratch& s) {
            return QStringList{counterClip(s.path("v.mp4"), 1000, "30000/1001")};
        });
        for (const auto& [keys, frame] : {std::pair("F F Right", 3),
                                          {"V V", 23},
                                          {"C D Left", 11},
                                          {"Shift+Right", 41},
                                          {"End", 479},
                                          {"F", 480},
                                          {"PgDown", 959},
                                          {"PgUp D", 479},
                                          {"Home D", 0}}) {
            w.press(keys);
            QCOMPARE(w.frame(), frame);
            QCOMPARE(onScreen(w), frame);
            QCOMPARE(w.state().clip().clip, frame < 480 ? 0 : frame < 959 ? 1 : 2);
        }
        w.drag(w.timeline(), {w.timeline().arrangement().scale.x(2s), 8},
               {w.timeline().arrangement().scale.x(10s), 8});
        COMPARE_NEAR(w.frame(), 300, 1);
        QCOMPARE(onScreen(w), w.frame());
    }

    void theBoxIsOnTheSquareAtEveryStepBothWays() {
        const auto square = [](int frame) {
            return QRectF(0.05 + 0.0175 * frame, 0.6 - 0.01 * frame, 0.15, 0.2);
        };
        const WindowDriver w([&](const Scratch& s) {
            return QStringList{
                squareClip(s.path("v.mp4"), 43, "10", square),
                s.write("t.csv",
                        "video,track,label,frame,x,y,w,h\nv,1,left "
                        "hand,0,0.125,0.7,0.15,0.2\nv,1,left hand,42,0.86,0.28,0.15,0.2\n")};
        });
        w.press("Y");
        for (int step = 0; step < 84; ++step) {
            w.press(step < 42 ? "F" : "D");
            const QImage bare = w.player().shown().image;
            const QImage shot = w.canvas().grab(w.canvas().view().frame().toRect()).toImage();
            QCOMPARE(shot.size(), bare.size());
            QRect overlay;
            for (int y = 0; y < shot.height(); ++y) {
                for (int x = 0; x < shot.width(); ++x) {
                    overlay |= shot.pixel(x, y) == bare.pixel(x, y) ? QRect() : QRect(x, y, 1, 1);
                }
            }
            // The label stands at the top left. One frame moves the square by 0.0175 and 0.01.
            COMPARE_NEAR(double(overlay.right()) / shot.width(), squareIn(bare).right(), 0.008);
            COMPARE_NEAR(double(overlay.bottom()) / shot.height(), squareIn(bare).bottom(), 0.008);
            COMPARE_NEAR(squareIn(bare).left(), square(w.frame()).left(), 0.008);
        }
        QCOMPARE(w.frame(), 0);
    }

    void anHourInTheFilmstripShowsTheFramesThatTheModelGets() {
        const WindowDriver w([](const Scratch& s) {
            // 1001 frames repeat 217 times, so a frame's number is its counter modulo 1001.
            ffmpeg({"-stream_loop", "216", "-i",
                    counterClip(s.path("part.mp4"), 1001, "60000/1001"), "-c", "copy",
                    s.path("v.mp4")});
            return QStringList{s.path("v.mp4")};
        });
        w.state().goTo({w.labels().video.id, 225});
        const auto* strip = w.window.findChild<Filmstrip*>();
        for (int sample = 0; sample < 16; ++sample) {
            const int frame = qRound((3600 + sample) * 60000 / 1001.0);
            QCOMPARE(w.labels()
                         .footage.frameAt(w.labels().rules.samples(w.state().clipRange())[sample])
                         ->value,
                     frame);
            QTRY_COMPARE_WITH_TIMEOUT(counterIn(strip->pictureOf(sample)), frame % 1001, 20'000);
            w.click(*strip, {w.timeline().arrangement().scale.x(3600s + sample * 1s + 500ms), 10});
            QCOMPARE(w.frame(), frame);
            QCOMPARE(onScreen(w), frame % 1001);
        }
    }

    void playerThumbnailsTrackerAndExportAgreeOnRotation_data() {
        QTest::addColumn<int>("degrees");
        for (const int degrees : {0, 90, 180, 270}) {
            QTest::addRow("%d", degrees) << degrees;
        }
    }

    void playerThumbnailsTrackerAndExportAgreeOnRotation() {
        QFETCH(int, degrees);
        const WindowDriver w([&](const Scratch& s) {
            // ffmpeg 5 takes the tag as a turn counterclockwise, so the stored picture is turned
            // the other way.
            encodeClip(s.path("stored.mp4"), 20, "10", "-c:v libx264", [&](int frame) {
                return counterPicture(frame).transformed(QTransform().rotate(degrees));
            });
            ffmpeg({"-i", s.path("stored.mp4"), "-c", "copy", "-metadata:s:v",
                    "rotate=" + QString::number(degrees), s.path("v.mp4")});
            return QStringList{
                s.path("v.mp4"),
                s.write("q.csv", "video,clip,question,answer,status\nv,0,Q,A,accepted\n")};
        });
        QCOMPARE(countersIn(w.scratch.path("v.mp4")).at(7), 7);
        QCOMPARE(w.labels().footage.files()[0].size, QSize(192, 108));
        w.press("V");
        QCOMPARE(onScreen(w), 10);
        QTRY_COMPARE(counterIn(w.window.findChild<Filmstrip*>()->pictureOf(1)), 10);
        saveFrame(w.scratch.path("v.mp4"), FrameNumber{4}, w.scratch.path("f.png"));
        QCOMPARE(counterIn(QImage(w.scratch.path("f.png"))), 4);
        Project project(w.path);
        exportProject(project, {"llava", w.scratch.path("set")});
        QCOMPARE(countersIn(w.scratch.path("set/videos/v_0000.mp4")).at(13), 13);

        // The mark's corner stands still only in the upright picture's top left; elsewhere the bars
        // flicker or nothing shows.
        Labels labels = w.labels();
        labels.tracks = {{{1}, "1", "mark", false, false, {Key{0s, {0.2, 0.26, 0.12, 0.2}}}}};
        const Retracked followed = followTrack(labels, {1}, {{0s, 2s}}).result;
        QCOMPARE(followed.followed, 19);
        QVERIFY(overlapOverUnion(followed.track.keys.back().box, labels.tracks[0].keys[0].box) >
                0.7);
    }

    void playbackLoopsOverTheRangeAndStopsOnWhatWasSeen() {
        const WindowDriver w(
            [](const Scratch& s) { return QStringList{counterClip(s.path("v.mp4"), 500, "25")}; });
        w.press("V [ V ] . . .");
        QCOMPARE(w.player().speed(), 4.0);
        int wraps = 0;
        int last = 0;
        bool outside = false;
        connect(&w.player(), &Player::positionChanged, &w.window, [&] {
            wraps += std::exchange(last, w.frame()) > w.frame() ? 1 : 0;
            outside = outside || last < 10 || last >= 20;
        });
        w.press("Space");
        QTRY_VERIFY_WITH_TIMEOUT(wraps >= 3, 20'000);
        w.press("Space");
        QVERIFY(!outside);
        QCOMPARE(onScreen(w), w.frame());
        w.press("Esc Ctrl+L End C Space");
        QTRY_VERIFY_WITH_TIMEOUT(!w.player().playing(), 20'000);
        QCOMPARE(w.state().clip().clip, 1);
    }

    void zoomingKeepsThePointUnderTheMouseAndBoxesLandWhereTheyAreDrawn() {
        const WindowDriver w(
            [](const Scratch& s) { return QStringList{counterClip(s.path("v.mp4"), 20, "25")}; });
        const QPointF anchor = w.canvas().view().toScreen(QPointF(0.4, 0.4));
        QWheelEvent wheel(anchor, anchor, {}, {0, 600}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&w.canvas(), &wheel);
        QVERIFY(w.canvas().view().zoom() > 3);
        COMPARE_NEAR(w.canvas().view().toPicture(anchor).x(), 0.4, 0.002);
        w.drag(w.canvas(), anchor, anchor + QPointF(60, 0));
        COMPARE_NEAR(w.canvas().view().toScreen(QPointF(0.4, 0.4)).x(), anchor.x() + 60, 1.5);
        w.press("N");
        w.dragOnVideo({0.35, 0.35}, {0.45, 0.5});
        w.type("dot");
        w.press("Return 0");
        QVERIFY(overlapOverUnion(w.stored().tracks[0].keys[0].box, {0.4, 0.425, 0.1, 0.15}) > 0.97);
    }

    void oneKeyGoesToTheNextUnfinishedClip() {
        const WindowDriver w([](const Scratch& s) {
            return QStringList{s.write("v.csv", "video,duration\na,40\nb,10\n")};
        });
        const QAbstractItemModelTester tester(
            const_cast<ClipModel*>(&w.window.findChild<ClipList*>()->model()));
        const auto place = [&] {
            return w.labels().video.name + QString::number(w.state().clip().clip);
        };
        w.press("2 PgDown 4 PgUp U");
        QCOMPARE(place(), "a2");
        w.press("3 U");
        QCOMPARE(place(), "b0");
        QTRY_COMPARE(w.state().document().overview().clips.size(), 3U);
        w.press("3 U");
        QCOMPARE(place(), "a0");
        QVERIFY(w.stored().states == (QMap<int, ClipState>{{0, ClipState::TracksChecked},
                                                           {1, ClipState::Unusable},
                                                           {2, ClipState::Done}}));
        QTRY_COMPARE(w.state().document().overview().clips.size(), 4U);
        w.window.findChild<QComboBox*>("clipFilter")->setCurrentIndex(ClipFilter::Unfinished);
        QCOMPARE(w.window.findChild<ClipList*>()->model().rowCount(), 1);
    }
};

EAGLE_TEST(PlayingTest)
#include "playing_test.moc"
