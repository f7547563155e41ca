#include "app/workbench/review/ask_panel.h"
#include "app/workbench/review/pair_view.h"

#include "tests/support/counter_clips.h"
#include "tests/support/models.h"
#include "tests/support/window_driver.h"

#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>

#include <csignal>

using namespace eagle;
using namespace eagle::test;

class AskingTest : public QObject {
    Q_OBJECT

    static QStringList filmed(const Scratch& s) {
        return {counterClip(s.path("v.mp4"), 200, "5"),
                s.write("q.csv",
                        "video,clip,question,answer\nv,0,What is it?,This.\nv,1,Where?,Here.\n")};
    }

    static AskPanel& panel(const WindowDriver& w) { return *w.window.findChild<AskPanel*>(); }
    static AskView& view(const WindowDriver& w) { return *w.window.findChild<AskView*>(); }

    static void ask(const WindowDriver& w, const QString& question) {
        w.press("Ctrl+Shift+A");
        w.type(question);
        w.press("Return");
        WindowDriver::waitUntil([&] { return !panel(w).busy(); });
    }

    static void clickOn(const WindowDriver& w, const QString& words) {
        QTextCursor cursor = view(w).document()->find(words);
        cursor.setPosition(cursor.selectionStart() + 1);
        view(w).setTextCursor(cursor);
        w.click(*view(w).viewport(), view(w).cursorRect(cursor).center());
    }

private Q_SLOTS:
    void init() {
        QSettings().setValue("model/name", smallModel("smolvlm"));
        QSettings().setValue("model/maxTokens", 8);
    }

    void anAnswerHasLinksAndFramesAndCanBeKept() {
        const WindowDriver w(filmed);
        ask(w, "Is <b>it</b> there from 6 to 9 seconds?");
        VERIFY_CONTAINS(view(w).toPlainText(), "Is <b>it</b> there");
        VERIFY_CONTAINS(w.window.findChild<QLabel*>("modelKind")->text(), "not trained as EAGLE");
        clickOn(w, "to 9");
        QVERIFY(w.state().range() == (TimeRange{6s, 9s}));

        clickOn(w, "Keep as a pair");
        const Pair kept = w.stored().pairsOf(0).back();
        QVERIFY(kept.writer == u"smolvlm" && kept.status == PairStatus::Pending &&
                kept.question.startsWith("Is <b>"));
        VERIFY_CONTAINS(view(w).toPlainText(), "kept as a pair");
        clickOn(w, "16 frames");
        QCOMPARE(w.window.findChild<QDialog*>("modelFrames")->findChild<QListWidget*>()->count(),
                 16);
    }

    void questionsFollowUpWithinTheirClip() {
        const WindowDriver w(filmed);
        const auto* box = w.window.findChild<QPlainTextEdit*>("question");
        ask(w, "Who?");
        ask(w, "Why?");
        QVERIFY(!view(w).toPlainText().contains("A new conversation"));
        VERIFY_CONTAINS(box->placeholderText(), "follow-up");
        w.goTo(20s);
        QVERIFY(view(w).toPlainText().isEmpty() && !box->placeholderText().contains("follow-up"));
        w.goTo(1s);
        VERIFY_CONTAINS(view(w).toPlainText(), "Why?");
        QCOMPARE(enginesOf(QCoreApplication::applicationPid()).size(), 1);
    }

    void anAnswerCanBeStoppedAndOutlivesItsEngine() {
        const WindowDriver w(filmed);
        ask(w, "Who?");
        const auto askOfFrozenEngine = [&] {
            const int engine = enginesOf(QCoreApplication::applicationPid()).front();
            kill(engine, SIGSTOP);
            w.type("Why?");
            w.press("Return");
            QTest::qWait(100);
            return engine;
        };
        kill(askOfFrozenEngine(), SIGKILL);
        QTRY_VERIFY(!panel(w).busy());
        VERIFY_CONTAINS(view(w).toPlainText(),
                        QRegularExpression("(?s)Who.*The engine was killed"));
        ask(w, {}); // The question has come back into its box.
        QCOMPARE(view(w).toPlainText().count("frames that it got"), 2);

        askOfFrozenEngine();
        QVERIFY(panel(w).busy());
        w.press("Esc");
        QTRY_VERIFY(!panel(w).busy());
        VERIFY_CONTAINS(view(w).toPlainText(), "stopped");
    }

    void aModelThatIsNotHereIsNotFetchedUnasked() {
        QSettings().remove("model");
        const WindowDriver w(filmed);
        ask(w, "Who?");
        QCOMPARE(w.window.findChild<QWidget*>("askStatus")->accessibleName(),
                 "Download the model first.");
        w.press("Ctrl+Shift+M");
        const auto* list = w.window.findChild<QTreeWidget*>("modelList");
        QCOMPARE(list->currentItem()->text(0), defaultModel);
        w.window.findChild<QDialog*>()->accept();
        w.settle();
        VERIFY_CONTAINS(w.banner(), "HF_HUB_OFFLINE");
    }

    void aJobAnswersThePairsAndOutlivesItsWindow() {
        WindowDriver w(filmed);
        w.press("Ctrl+R");
        w.window.findChild<QDialog*>()->accept();
        QTRY_VERIFY(!w.window.jobs().all().empty());
        QVERIFY(w.window.findChild<QWidget*>("jobs")->isVisible());
        const QString other = w.scratch.path("other.eagle");
        Project::create(other);
        w.window.openPaths({other});
        QTRY_COMPARE_WITH_TIMEOUT(listJobs().front().state, Job::State::Done, 60000);
        QVERIFY(w.window.jobs().all().empty());
        w.window.openPaths({w.path});
        QTRY_COMPARE(w.labels().answers.size(), 2);
        VERIFY_CONTAINS(w.window.findChild<PairView*>()->toPlainText(), "smolvlm");
        QTRY_COMPARE(w.window.jobs().all().size(), 1U);
        VERIFY_CONTAINS(w.window.jobs().all().front().outcome, "2 new");
    }
};

EAGLE_TEST(AskingTest)
#include "asking_test.moc"
