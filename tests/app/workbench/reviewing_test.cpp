#include "app/workbench/review/clip_list.h"
#include "app/workbench/review/pair_view.h"
#include "app/workbench/review/review_page.h"
#include "core/workflows/review_edits.h"
#include "tests/support/counter_clips.h"
#include "tests/support/test.h"
#include "tests/support/window_driver.h"
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QTabWidget>
#include <QTreeWidget>
#include <csignal>
#include <sys/resource.h>

using namespace eagle;
using namespace eagle::test;

class ReviewingTest : public QObject {
    Q_OBJECT

    static QStringList labelled(const Scratch& s) {
        return {counterClip(s.path("v.mp4"), 200, "5"),
                s.write("a.csv",
                        "video,start,end,text\nv,2,4,take cup\nv,6,9,wash cup\nv,20,22,open tap\n"),
                s.write("t.csv", "video,track,label,time,x,y,w,h\nv,1,cup,0,0.3,0.5,0.1,0.1\nv,1,"
                                 "cup,10,0.5,0.5,0.1,0.1\n"),
                s.write("q.csv",
                        "video,clip,question,answer,id\nv,0,When is the cup washed?,From 6 to 9 "
                        "seconds.,a\n"
                        "v,0,Where is the cup at 5 s?,\"At (0.4, 0.5).\",b\nv,0,<b>Bold</b> &amp; "
                        "<img src=x>?,Yes,c\nv,1,Was ÖFFNET sie?,Den Hahn.,d\n")};
    }

    static QString verdicts(const WindowDriver& w) {
        QString letters;
        for (const Pair& pair : w.stored().pairs) {
            letters += "par"[static_cast<int>(pair.status)];
        }
        return letters;
    }

    static void drop(WindowDriver& w, const QString& path) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter({300, 200}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton,
                              Qt::ShiftModifier);
        QApplication::sendEvent(w.window.windowHandle(), &enter);
        QDropEvent dropped({300, 200}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton,
                           Qt::ShiftModifier);
        QApplication::sendEvent(w.window.windowHandle(), &dropped);
        QCOMPARE(dropped.dropAction(), Qt::CopyAction);
        QCoreApplication::processEvents();
    }

private Q_SLOTS:
    void aClipIsReviewedAndExportedWithoutTheMouse() {
        const WindowDriver w(labelled);
        w.press("Ctrl+Return X Down Return Return");
        w.type(", x marks it");
        w.press("Ctrl+Return J");
        w.type("check");
        w.press("Return Ctrl+Return P");
        w.type("Why?");
        w.press("Tab");
        w.type("So.");
        w.press("Ctrl+Return");
        const QList<Pair> pairs = w.stored().pairs;
        QCOMPARE(verdicts(w), "arapp");
        QCOMPARE(pairs[1].reason, "Wrong time");
        QCOMPARE(pairs[2].answer + '/' + pairs[2].note, "Yes, x marks it/check");
        QCOMPARE(pairs[3].question + pairs[3].answer, "Why?So.");
        QCOMPARE(w.window.findChild<QLabel*>("pairCount")->text(), "3 of 4 reviewed");

        w.press("Ctrl+E");
        w.window.findChild<QDialog*>()->accept();
        w.settle();
        VERIFY_CONTAINS(w.banner(), "Pairs: 2. Clips: 1.");
        QCOMPARE(countersIn(w.scratch.path("p-llava/videos/v_0000.mp4")).size(), 80U);
    }

    void aWrongTimeIsShownAndRepairedWithOneKey() {
        const WindowDriver w(labelled);
        w.state().document().apply(edits::rewordPair(
            *w.state().pair(), {{}, "When is the cup washed?", "From 7.5 to 10.5 s."}));
        const auto* view = w.window.findChild<PairView*>();
        VERIFY_CONTAINS(view->toPlainText(), "“wash cup” at 6.0 to 9.0 s");
        w.press("Shift+W");
        QCOMPARE(w.stored().pairs[0].answer, "From 6.0 to 9.0 s.");
        VERIFY_CONTAINS(view->toPlainText(), "It said: From 7.5 to 10.5 s");
        w.press("Ctrl+Z");
        QTRY_VERIFY(w.state().fails(*w.state().pair()));
    }

    void timesAndPointsAreLinksToTheVideo() {
        const WindowDriver w(labelled);
        auto* view = w.window.findChild<PairView*>();
        QTextCursor cursor = view->document()->find("to 9");
        cursor.setPosition(cursor.selectionStart() + 1);
        w.click(*view->viewport(), view->cursorRect(cursor).center());
        QVERIFY(w.player().position() == 6s && w.state().range() == (TimeRange{6s, 9s}));
        w.press("Down G G");
        QCOMPARE(w.player().position(), Time(5s));
        const QColor ring = w.canvas().grab().toImage().pixelColor(
            (w.canvas().view().toScreen(QPointF(0.4, 0.5)) + QPointF(0, 9)).toPoint());
        QVERIFY2(ring.red() > 200 && ring.blue() > 170 && ring.green() < 150,
                 qPrintable(ring.name()));
        w.press("Down");
        VERIFY_CONTAINS(view->toPlainText(), "<b>Bold</b> &amp; <img src=x>?");
    }

    void aCorrectionMarksItsPairStaleUntilSomeoneHasLooked() {
        const WindowDriver w(labelled);
        w.press("Ctrl+Return Ctrl+Return Ctrl+Return");
        const auto staleOnes = [&] {
            return std::ranges::count_if(
                w.state().pairs(), [&](const Pair* pair) { return w.state().isStale(*pair); });
        };
        w.dragOnVideo({0.3, 0.5}, {0.3, 0.2});
        QCOMPARE(staleOnes(), 1);
        QTRY_COMPARE(w.state().document().overview().clips.begin()->second.stale, 1);
        w.press("Ctrl+Z");
        QCOMPARE(staleOnes(), 0);
        w.press("Ctrl+Y");
        w.window.findChild<QComboBox*>("statusFilter")->setCurrentIndex(4);
        QCOMPARE(w.state().pair()->name, "b");
        w.press("Ctrl+Return");
        QVERIFY(w.state().pairs().empty());
    }

    void searchFindsPairsInOtherClips() {
        const WindowDriver w(labelled);
        w.press("Ctrl+F");
        w.window.findChild<QLineEdit*>("pairSearch")->setText("hahn öffnet");
        QTRY_VERIFY(!w.window.findChild<ClipList*>()->model().indexOf(w.state().clip()).isValid());
        w.press("Return Ctrl+Return");
        QCOMPARE(verdicts(w), "pppa");
    }

    void whatIsBeingTypedIsKeptOnLeaving() {
        WindowDriver w(labelled);
        w.press("Return");
        w.type(" Twice.");
        w.goTo(20s);
        QCOMPARE(w.stored().pairs[0].answer, "From 6 to 9 seconds. Twice.");
        w.press("Return");
        w.type("!");
        Project::create(w.scratch.path("other.eagle"));
        w.window.openPaths({w.scratch.path("other.eagle")});
        w.window.openPaths({w.path});
        QTRY_COMPARE(w.state().clip().clip, 1);
        QCOMPARE(w.stored().pairs.back().answer, "Den Hahn.!");
    }

    void droppedFilesAreImportedAndPairsGenerated() {
        WindowDriver w([](const Scratch&) { return QStringList(); });
        drop(w, w.scratch.write("a.csv", "video,start,end,text\nP01,2,4,take cup\nP01,9,3,odd\n"));
        QTRY_COMPARE(w.labels().actions.size(), 1);
        VERIFY_CONTAINS(w.banner(), "Skipped 1 odd row");
        drop(w, counterClip(w.scratch.path("excerpt.mp4"), 50, "10"));
        auto* dialog = w.window.findChild<QDialog*>();
        QCOMPARE(dialog->findChild<QComboBox*>("videoId")->currentText(), "P01");
        dialog->findChild<QLineEdit*>("offset")->setText("0:01");
        dialog->accept();
        QTRY_COMPARE(w.labels().footage.end(), Time(6s));
        w.window.activateWindow();
        QTRY_VERIFY(w.window.isActiveWindow());
        w.press("Ctrl+G");
        QVERIFY(w.labels().pairs.size() >= 3);
        w.press("Ctrl+Z Ctrl+Z");
        QVERIFY(w.labels().pairs.empty() && w.labels().footage.empty());
        drop(w, w.scratch.write("letter.txt", "Dear all"));
        QTRY_VERIFY(w.banner().contains("letter.txt: This is no kind of file"));
    }

    void anotherProcessesChangesShowUpAndAreUndoneOnlyByChoice() {
        const WindowDriver w(labelled);
        Project other(w.path);
        commitEdit(other, {"tester", true}, w.stored(), edits::deleteAction(w.labels().actions[0]));
        QTRY_COMPARE(w.labels().actions.size(), 2);
        w.press("Ctrl+Z");
        QCOMPARE(w.labels().actions.size(), 2);
        auto* history = w.window.findChild<QTreeWidget*>("history");
        w.window.findChild<ReviewPage*>()->findChild<QTabWidget*>()->setCurrentIndex(4);
        QTRY_COMPARE(history->topLevelItemCount(), 2);
        history->setCurrentItem(history->topLevelItem(0));
        w.window.findChild<QPushButton*>("turnStep")->click();
        QTRY_COMPARE(w.labels().actions.size(), 3);
    }

    void aFailedWriteIsToldAndTakenOffTheScreen() {
        const WindowDriver w(labelled);
        w.press("Ctrl+Return");
        rlimit limit{};
        getrlimit(RLIMIT_FSIZE, &limit);
        const rlimit none{rlim_t(QFileInfo(w.path + "-wal").size()), limit.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &none);
        w.press("Ctrl+Return");
        setrlimit(RLIMIT_FSIZE, &limit);
        VERIFY_CONTAINS(w.banner(), "was not saved");
        QCOMPARE(verdicts(w), "appp");
        QVERIFY(w.labels().pairs == w.stored().pairs);
    }

    void aMovedVideoOffersToBeRelinked() {
        WindowDriver w([](const Scratch& s) {
            Project project(s.path("p.eagle"));
            importFiles(project, {}, {labelled(s)});
            QFile::rename(s.path("v.mp4"), s.path("moved.mp4"));
            return QStringList();
        });
        VERIFY_CONTAINS(w.banner(), "no longer there");
        QCOMPARE(w.window.findChild<QPushButton*>("remedy")->text(), "Relink…");
        drop(w, w.scratch.path("moved.mp4"));
        QTRY_COMPARE(counterIn(w.player().shown().image), 0);
    }
};

EAGLE_TEST(ReviewingTest)
#include "reviewing_test.moc"
