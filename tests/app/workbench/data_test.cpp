#include "app/workbench/data/data_page.h"
#include "app/workbench/data/figure_table.h"
#include "app/workbench/review/clip_list.h"
#include "tests/support/counter_clips.h"
#include "tests/support/window_driver.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QToolButton>
#include <QTreeView>

using namespace eagle;
using namespace eagle::test;

class DataTest : public QObject {
    Q_OBJECT

    /// v:1 has two failing claims, w:0 has one, and v:0 has a pair that no check can judge.
    static QStringList twoVideos(const Scratch& s) {
        return {counterClip(s.path("v.mp4"), 200, "5"), s.write("w.csv", "video,duration\nw,48\n"),
                s.write("a.csv", "video,start,end,text\nv,2,4,<b>take</b> cup\nv,20,22,open tap\n"
                                 "v,26,28,wash cup\nw,1,3,open tap\n"),
                s.write("q.csv",
                        "video,clip,question,answer,id\nv,0,Why?,So.,a\n"
                        "v,1,What happens?,The wearer opens the tap from 12 to 14 seconds. The "
                        "wearer washes the cup from 0 to 2 seconds.,b\n"
                        "w,0,When is the tap opened?,From 9 to 11 seconds.,c\n")};
    }

    static const ClipModel& clips(const WindowDriver& w) {
        return w.window.findChild<ClipList*>()->model();
    }

    static QString listed(const WindowDriver& w) {
        const ClipModel& model = clips(w);
        QStringList names;
        for (int row = 0; row < model.rowCount(); ++row) {
            const QModelIndex index = model.index(row, 0);
            if (model.isQueue()) {
                names << index.data().toString();
            }
            for (int clip = 0; clip < model.rowCount(index); ++clip) {
                names << index.data().toString() + ':' +
                             model.index(clip, 0, index).data().toString();
            }
        }
        return names.join(' ');
    }

    static QString openClip(const WindowDriver& w) {
        return fill(QString("%1:%2"), w.labels().video.name, w.state().clip().clip);
    }

    static QModelIndex figure(const WindowDriver& w, const QString& table, int row, int column) {
        return w.window.findChild<FigureTable*>(table + "Figures")->model()->index(row, column);
    }

    static void showData(const WindowDriver& w) {
        w.press("Ctrl+1");
        WindowDriver::waitUntil([&] { return !w.window.findChild<DataPage*>()->counting(); });
        QCoreApplication::processEvents();
    }

    static void follow(const WindowDriver& w, const QString& name, int row, int column) {
        showData(w);
        const auto* table = w.window.findChild<FigureTable*>(name + "Figures");
        w.click(*table->viewport(), table->visualRect(figure(w, name, row, column)).center());
    }

    static void awaitDoubts(const WindowDriver& w) {
        WindowDriver::waitUntil([&] {
            const Overview& overview = w.state().document().overview();
            return !overview.filling && !overview.clips.empty();
        });
    }

private Q_SLOTS:
    void aFigureLeadsToExactlyItsClips() {
        const WindowDriver w(twoVideos);
        const auto* data = w.window.findChild<DataPage*>();
        const auto* label = w.window.findChild<QLabel*>("narrowing");
        awaitDoubts(w);
        QVERIFY(w.canvas().isVisible() && data->census().empty() && !data->counting());

        follow(w, "actions", 0, 1);
        QVERIFY(w.canvas().isVisible() && label->isVisible());
        QCOMPARE(label->text(), "With the action “open tap”");
        QCOMPARE(listed(w), "v:1 w:0");
        QCOMPARE(openClip(w), "v:1");
        w.press("PgDown");
        QCOMPARE(openClip(w), "w:0");

        follow(w, "pairs", 1, 7);
        QCOMPARE(figure(w, "pairs", 1, 7).data().toString(), "2");
        QVERIFY(w.state().document().filter().failingOnly);
        QTRY_VERIFY(w.state().document().overview().filter.failingOnly);
        QCOMPARE(listed(w), "v:1 w:0");

        follow(w, "lacking", 1, 2);
        QCOMPARE(listed(w), "v:2 w:1 w:2");
        QVERIFY(w.state().document().filter().empty());

        showData(w);
        VERIFY_CONTAINS(figure(w, "actions", 1, 0).data(Qt::ToolTipRole).toString(), "&lt;b&gt;");
        w.window.findChild<FigureTable*>("sourcesFigures")->setFocus();
        w.press("Right Right Right Return");
        QCOMPARE(listed(w), "v:0 v:1 w:0 w:1 w:2");

        follow(w, "pairs", 1, 2);
        w.window.findChild<QToolButton*>("widen")->click();
        QVERIFY(!label->isVisible() && w.state().document().filter().empty());
        QCOMPARE(listed(w), "v:0 v:1 v:2 w:0 w:1 w:2");
    }

    void reviewRestsWhileDataIsShown() {
        const WindowDriver w(twoVideos);
        w.press("Space");
        QVERIFY(w.player().playing());
        showData(w);
        QVERIFY(!w.player().playing());
        const Time position = w.player().position();
        const Labels before = w.stored();
        w.press("3 F X Ctrl+Del PgDown");
        QCOMPARE(w.stored().revision, before.revision);
        QCOMPARE(w.player().position(), position);
        QVERIFY(!w.window.findChild<QWidget*>("doneButton")->isVisible());
        QVERIFY(w.window.minimumSizeHint().width() <= 1366 &&
                w.window.minimumSizeHint().height() <= 700);
        w.press("Ctrl+2 3");
        QCOMPARE(w.stored().state(0), ClipState::Done);
    }

    void splitsAndTheSampleAreDrawnAndUndone() {
        const WindowDriver w(twoVideos);
        showData(w);
        const auto open = [&](const char* command) {
            w.window.findChild<QAction*>(command)->trigger();
            WindowDriver::waitUntil([] { return qobject_cast<QDialog*>(qApp->activeWindow()); });
        };
        const auto confirm = [&] {
            qobject_cast<QDialog*>(qApp->activeWindow())->accept();
            w.settle();
            w.window.windowHandle()->requestActivate();
            WindowDriver::waitUntil([&] { return qApp->activeWindow() == &w.window; });
        };
        open("drawSplits");
        QTRY_VERIFY(
            w.window.findChild<QPlainTextEdit*>("preview")->toPlainText().contains("1 to train"));
        confirm();
        QTRY_COMPARE(figure(w, "sources", 0, 1).data().toString(), "train");

        open("sample");
        w.press("Ctrl+A 2");
        confirm();
        QTRY_COMPARE(figure(w, "sources", 3, 8).data().toString(), "2");

        open("assignVideos");
        w.press("Tab Down");
        w.window.findChild<QComboBox*>("participant")->setEditText("ann");
        confirm();
        QCOMPARE(loadVideo(Project(w.path), "w").video.participant, "ann");
        QCOMPARE(loadVideo(Project(w.path), "v").video.participant, "");

        w.press("Ctrl+Z Ctrl+Z Ctrl+Z");
        QTRY_COMPARE(figure(w, "sources", 0, 1).data().toString(), "no split");
        QCOMPARE(figure(w, "sources", 0, 8).data().toString(), "0");
    }

    void failingAndRedactedClipsAreMarked() {
        const WindowDriver w(twoVideos);
        awaitDoubts(w);
        const auto tip = [&](int clip) {
            return clips(w).indexOf({w.labels().video.id, clip}).data(Qt::ToolTipRole).toString();
        };
        VERIFY_CONTAINS(tip(1), "Failing pairs: 1");
        w.state().document().apply(
            {"Redact", [](Labels& labels) { labels.video.redacted = {{32s, 33s}}; }});
        QTRY_VERIFY(tip(2).contains("Redacted"));
        QVERIFY(!tip(1).contains("Redacted") && !tip(2).contains("Failing"));
    }

    void anotherProjectOpensInReview() {
        WindowDriver w(twoVideos);
        showData(w);
        const QString other = w.scratch.path("other.eagle");
        Project::create(other);
        w.window.openPaths({other, w.scratch.path("w.csv")});
        QTRY_COMPARE(w.labels().video.name, "w");
        QTRY_VERIFY(w.canvas().isVisible());
        showData(w);
        QCOMPARE(figure(w, "sources", 0, 3).data().toString(), "3");
    }

    void theQueueKeepsItsOrderWhileItIsWorkedThrough() {
        const WindowDriver w(twoVideos);
        const QAbstractItemModelTester tester(
            w.window.findChild<ClipList*>()->findChild<QTreeView*>()->model());
        auto* kind = w.window.findChild<QComboBox*>("clipFilter");
        const auto choose = [&](int index) {
            kind->setCurrentIndex(index);
            Q_EMIT kind->activated(index);
            w.settle();
        };
        awaitDoubts(w);
        choose(ClipFilter::Failing);
        QCOMPARE(listed(w), "v:1 w:0");
        choose(ClipFilter::Doubtful);
        QCOMPARE(listed(w), "v:1 w:0 v:0");
        QCOMPARE(openClip(w), "v:1");

        const ClipRef settled = w.state().clip();
        w.press("Ctrl+Del 3");
        QTRY_COMPARE(w.state().document().overview().clips.at(settled).doubt, 0);
        QCOMPARE(listed(w), "v:1 w:0 v:0");
        w.press("PgDown");
        QCOMPARE(openClip(w), "w:0");
        w.goTo(20s); // Out of the queue, which goes on from where it was left.
        w.press("PgDown");
        QCOMPARE(openClip(w), "v:0");
        w.press("U");
        QCOMPARE(openClip(w), "w:0");
        w.press("PgUp");
        QCOMPARE(openClip(w), "v:1");
        choose(ClipFilter::Doubtful);
        QCOMPARE(listed(w), "w:0 v:0");
    }
};

EAGLE_TEST(DataTest)
#include "data_test.moc"
