#include "app/workbench/review/pair_view.h"
#include "tests/support/chat_server.h"
#include "tests/support/window_driver.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>

#include "core/store/bulks.h"
#include "core/workflows/review_edits.h"

using namespace eagle;
using namespace eagle::test;

class GeneratingTest : public QObject {
    Q_OBJECT

    template <typename Widget>
    static Widget& part(const QString& name) {
        return *QApplication::activeModalWidget()->findChild<Widget*>(name);
    }
    static void awaitDialog(const WindowDriver& w, const QString& keys) {
        w.press(keys);
        WindowDriver::waitUntil([] { return QApplication::activeModalWidget(); });
    }
    static void confirm(const WindowDriver& w) {
        qobject_cast<QDialog*>(QApplication::activeModalWidget())->accept();
        returnTo(w);
    }
    static void returnTo(const WindowDriver& w) {
        WindowDriver::waitUntil([] { return !QApplication::activeModalWidget(); });
        w.window.windowHandle()->requestActivate();
        WindowDriver::waitUntil([&] { return w.window.isActiveWindow(); });
        w.settle();
    }
    static QString shownPair(const WindowDriver& w) {
        return w.window.findChild<PairView*>()->toPlainText();
    }

private Q_SLOTS:
    void aPromptIsTriedStartedAndOnePairWrittenAgain() {
        const ChatServer server([](const ChatServer::Call& call) {
            return (call.request.get_header_value("Authorization") != "Bearer typed-key" ||
                    call.body["messages"][0]["content"] != "Be <b>brief</b>.") &&
                   call.fail(401, "Who?");
        });
        const WindowDriver w(
            [](const Scratch& s) { return QStringList{s.write("actions.csv", boxesTable(3))}; });
        awaitDialog(w, "Ctrl+Alt+G");
        QTRY_VERIFY(!part<QPlainTextEdit>("prompt").toPlainText().isEmpty());
        part<QComboBox>("address").setCurrentText(server.url());
        part<QLineEdit>("model").setText("m");
        part<QLineEdit>("key").setText("typed-key");
        part<QLineEdit>("priceIn").setText("0,5");
        part<QLineEdit>("priceOut").setText("2");
        part<QPlainTextEdit>("prompt").setPlainText("Be <b>brief</b>.");
        QTRY_VERIFY(part<QLabel>("estimate").text().contains("which cost"));
        VERIFY_CONTAINS(part<QPlainTextEdit>("request").toPlainText(), "Be <b>brief</b>.");
        part<QPushButton>("try").click();
        QTRY_VERIFY_WITH_TIMEOUT(!part<QPlainTextEdit>("trial").toPlainText().isEmpty(), 30'000);
        VERIFY_CONTAINS(part<QPlainTextEdit>("trial").toPlainText(), "from 2.0 to 5.0 seconds");
        part<QPushButton>("start").click();
        returnTo(w);
        QTRY_COMPARE(w.labels().pairs.size(), 6);
        QCOMPARE(server.requests.load(), 3);
        QVERIFY(!w.window.jobs().all().front().arguments.join(' ').contains("typed-key"));

        VERIFY_CONTAINS(shownPair(w),
                        "Repaired. It said: They open the box from 3.5 to 6.5 seconds.");
        w.press("Alt+W");
        QTRY_VERIFY(shownPair(w).contains("take 2"));
    }

    void stalePairsAreRefreshedAndABulkIsAudited() {
        const WindowDriver w([](const Scratch& s) {
            return QStringList{
                s.write("actions.csv", boxesTable(3)),
                s.write("qa.csv",
                        "video,clip,question,answer\nv,0,Why?,To look.\nv,0,When?,They open the "
                        "box from 2.0 to 5.0 s.\nv,1,Why?,To see.\nv,2,Why?,To know.\n")};
        });
        w.state().document().apply(edits::moveAction(w.labels().actions[0], {2s, 5300ms}));
        w.press("Down");
        VERIFY_CONTAINS(shownPair(w), "makes it: They open the box from 2.0 to 5.3 s.");
        w.press("B");
        QVERIFY(w.stored().pairs[1].status == PairStatus::Accepted &&
                w.stored().pairs[1].answer.contains("5.3"));

        awaitDialog(w, "Ctrl+B");
        confirm(w);
        VERIFY_CONTAINS(w.banner(), "Pairs accepted in bulk: 3.");
        awaitDialog(w, "Ctrl+Shift+B");
        confirm(w);
        for (int pair = 0; pair < 3; ++pair) {
            QTRY_VERIFY(shownPair(w).contains("Drawn for an audit"));
            w.press("Ctrl+Return");
        }
        QTRY_VERIFY(QApplication::activeModalWidget());
        QCOMPARE(listBulks(Project(w.path)).at(0).passed, 3);
    }
};

EAGLE_TEST(GeneratingTest)
#include "generating_test.moc"
