#include "tests/support/counter_clips.h"
#include "tests/support/test.h"
#include "tests/support/window_driver.h"
#include <QToolButton>

using namespace eagle;
using namespace eagle::test;

class CorrectingTest : public QObject {
    Q_OBJECT

    static QRectF square(int frame) {
        return {0.1 + 0.003 * frame, 0.4 + 0.2 * std::sin(frame / 15.0), 0.15, 0.2};
    }

    std::function<QStringList(const Scratch&)> clipWith(const QByteArray& table = {}) const {
        return [this, table](const Scratch& s) {
            return table.isEmpty() ? QStringList{clip_}
                                   : QStringList{clip_, s.write("t.csv", table)};
        };
    }

    static std::optional<Position> at(const WindowDriver& w, Time time, int track = 0) {
        const Labels labels = w.stored();
        return positionAt(labels.tracks[track], time, labels.footage);
    }

    static void selectRange(const WindowDriver& w, Time from, Time to) {
        const TimelineLayout& layout = w.timeline().arrangement();
        const double y = layout.tracks[0].rect.center().y();
        w.drag(w.timeline(), {layout.scale.x(from), y}, {layout.scale.x(to), y});
    }

    static constexpr const char* hands =
        "video,track,label,time,x,y,w,h\nv,1,left hand,0,0.2,0.8,0.1,0.1\nv,1,left "
        "hand,5.9,0.2,0.8,0.1,0.1\n"
        "v,1,left hand,6,0.8,0.8,0.1,0.1\nv,1,left hand,19,0.8,0.8,0.1,0.1\nv,2,right "
        "hand,0,0.8,0.8,0.1,0.1\n"
        "v,2,right hand,5.9,0.8,0.8,0.1,0.1\nv,2,right hand,6,0.2,0.8,0.1,0.1\nv,2,right "
        "hand,19,0.2,0.8,0.1,0.1\n"
        "v,3,cup,0,0.7,0.7,0.05,0.05\nv,3,cup,9,0.7,0.7,0.05,0.05\n";
    Scratch scratch_;
    QString clip_;

private Q_SLOTS:
    void initTestCase() { clip_ = squareClip(scratch_.path("v.mp4"), 200, "10", square); }

    void drawMoveResizeAndKeys() {
        const WindowDriver w(clipWith());
        w.press("N");
        w.dragOnVideo({0.2, 0.2}, {0.4, 0.5});
        w.type("no kettle"); // Every one of these letters is also a command's key.
        w.press("Return V");
        QCOMPARE(w.stored().tracks.size(), 1);
        QCOMPARE(w.stored().tracks[0].label, "no kettle");
        w.dragOnVideo({0.3, 0.35}, {0.5, 0.35});
        COMPARE_NEAR(at(w, 500ms)->box.x, 0.4, 0.005);
        w.dragOnVideo({0.6, 0.5}, {0.8, 0.7});
        QVERIFY(overlapOverUnion(at(w, 1s)->box, Box::of({0.4, 0.2, 0.4, 0.5})) > 0.97);
        w.press("E F F K");
        QVERIFY(at(w, 200ms)->onKey);
        w.press("K F F Q F F O");
        QVERIFY(!at(w, 200ms)->onKey && !at(w, 300ms)->occluded && at(w, 500ms)->occluded &&
                !at(w, 600ms) && at(w, 1s));
        w.press("R Del");
        QVERIFY(!at(w, 1s) && at(w, 0s));
        w.press("Ctrl+Z");
        QVERIFY(at(w, 1s) && positionAt(w.labels().tracks[0], 1s, {}));
        w.press("Ctrl+Shift+Z F2");
        w.type("pot");
        w.press("Return");
        QVERIFY(!at(w, 1s) && w.stored().tracks[0].label == u"pot");
        w.press("Shift+Del");
        QVERIFY(w.stored().tracks.empty());
    }

    void aLockedTrackStaysPutAndSaysWhy() {
        const WindowDriver w(clipWith(hands));
        w.press("Tab L");
        const Track before = w.stored().tracks[0];
        w.dragOnVideo({0.2, 0.8}, {0.5, 0.5});
        w.press("Del");
        VERIFY_CONTAINS(w.banner(), "locked");
        QVERIFY(before.locked && w.stored().tracks[0] == before);
        w.click(w.timeline(), w.timeline().arrangement().tracks[1].hideButton().center());
        QVERIFY(w.stored().tracks[1].hidden);
    }

    void oneCommandAndOneUndoStepMendSwappedHands() {
        const WindowDriver w(clipWith(hands));
        const QList<Track> before = w.labels().tracks;
        w.goTo(6s);
        w.press("Tab Ctrl+T Return");
        for (const Time time : {1s, 6s, 19s}) {
            COMPARE_NEAR(at(w, time, 0)->box.x, 0.2, 1e-9);
            COMPARE_NEAR(at(w, time, 1)->box.x, 0.8, 1e-9);
        }
        w.press("Ctrl+Z");
        QVERIFY(w.stored().tracks == before);
    }

    void splitAndMerge() {
        const WindowDriver w(clipWith(hands));
        w.goTo(4s);
        w.press("Shift+Tab Alt+M");
        QCOMPARE(w.stored().tracks.size(), 4);
        QVERIFY(!at(w, 5s, 2) && at(w, 5s, 3));
        w.press("M Return");
        QVERIFY(w.stored().tracks.size() == 3 && at(w, 5s, 2));
    }

    void aRangeIsInterpolatedOrDeleted() {
        const WindowDriver w(clipWith(hands));
        selectRange(w, 4s, 8s);
        w.press("I");
        COMPARE_NEAR(at(w, 6s)->box.x, 0.5, 0.01);
        w.press("Del");
        QVERIFY(at(w, 3900ms) && !at(w, 4s) && !at(w, 7900ms) && at(w, 8s));
    }

    void aCorrectedBoxIsFollowedThroughTheRange() {
        const WindowDriver w(
            clipWith("video,track,label,time,x,y,w,h\nv,1,square,0,0.8,0.2,0.15,0.2\nv,1,square,5,"
                     "0.8,0.2,0.15,0.2\nv,1,square,15,0.8,0.2,0.15,0.2\n"));
        selectRange(w, 4s, 7s);
        w.dragOnVideo({0.8, 0.2}, square(40).center());
        const QList<Track> corrected = w.stored().tracks;
        w.press("T");
        for (int frame = 40; frame < 69; ++frame) {
            QVERIFY(overlapOverUnion(at(w, frame * 100ms)->box, Box::of(square(frame))) > 0.7);
        }
        COMPARE_NEAR(at(w, 7s)->box.x, 0.8, 1e-9);
        w.press("Ctrl+Z");
        QVERIFY(w.stored().tracks == corrected);

        w.state().setRange({0s, 20s});
        QTest::keyClick(w.window.windowHandle(), Qt::Key_T);
        w.window.findChild<QToolButton*>("cancelTask")->click();
        QVERIFY(w.stored().tracks == corrected);
        VERIFY_CONTAINS(w.banner(), "Cancelled");
    }

    void actionsAreMarkedWhilePlayingCompletedRewordedAndDragged() {
        const WindowDriver w(clipWith("video,start,end,text\nv,10,12,open the drawer\n"));
        w.press("Space A");
        QTRY_VERIFY(w.player().position() > 600ms);
        w.press("A");
        w.type("draw");
        w.press("Down Return");
        QVERIFY(w.player().playing());
        w.press("Space");
        QCOMPARE(w.stored().actions[0].text, "open the drawer");
        QVERIFY(w.stored().actions[0].range.length() > 0s);

        const auto bar = [&] { return w.timeline().arrangement().actions.back().rect; };
        const QPointF second(w.timeline().arrangement().scale.pixelsPerSecond(), 0);
        w.drag(w.timeline(), bar().center(), bar().center() + second);
        const QPointF end(bar().right() - 1, bar().center().y());
        w.drag(w.timeline(), end, end + 2 * second);
        w.press("F2");
        w.type("shut it");
        w.press("Return");
        const Action action = w.stored().actions.back();
        QVERIFY(action.text == u"shut it" && action.range == (TimeRange{11s, 15s}));
        w.press("Del");
        QCOMPARE(w.stored().actions.size(), 1);
    }

    void fiveTracksAndNineOverlappingActionsAreAllVisible() {
        const WindowDriver w([this](const Scratch& s) {
            QByteArray actions = "video,start,end,text\n";
            QByteArray tracks = "video,track,label,time,x,y\n";
            for (int i = 0; i < 9; ++i) {
                actions += fill(QString("v,%1,12,action %1\n"), i).toUtf8();
                tracks += fill(QString("v,%1,thing,%2,0.5,0.5\n"), i % 5, i).toUtf8();
            }
            return QStringList{clip_, s.write("a.csv", actions), s.write("t.csv", tracks)};
        });
        const TimelineLayout& layout = w.timeline().arrangement();
        QCOMPARE(layout.actions.size(), 9U);
        QCOMPARE(layout.tracks.size(), 5U);
        for (const auto& bar : layout.actions) {
            QVERIFY(QRectF(w.timeline().rect()).contains(bar.rect) &&
                    layout.actionAt(bar.rect.center()) == &bar);
        }
        QVERIFY(layout.tracks.back().rect.bottom() <= w.timeline().height());
        QVERIFY(w.window.width() <= 1366 && w.window.height() <= 740);
    }
};

EAGLE_TEST(CorrectingTest)
#include "correcting_test.moc"
