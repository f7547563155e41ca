#include "tests/app/cli/shell.h"
#include "tests/support/chat_server.h"
#include "tests/support/models.h"

#include <QDirIterator>

using namespace eagle;
using namespace eagle::test;

class GeneratingTest : public Shell {
    Q_OBJECT

    void makeProject(int clips) {
        scratch_.emplace();
        scratch_->write("actions.csv", boxesTable(clips));
        ok("new p.eagle");
        ok("import p.eagle actions.csv");
    }

private Q_SLOTS:
    void killedHalfwayItEndsWithEveryClipDoneOnce() {
        constexpr int clips = 120;
        makeProject(clips);
        std::atomic<int> paid = 0;
        std::atomic<bool> killed = false;
        const ChatServer server([&](const ChatServer::Call& call) {
            while (paid >= clips / 2 && !killed) {
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            }
            call.response.set_header("retry-after-ms", "5");
            const int fault = call.attempt == 1 ? call.clip % 7 : 0;
            const bool faulty = (fault == 1 && call.fail(429, "Busy")) ||
                                (fault == 2 && call.fail(500, "Oops")) ||
                                (fault == 3 && call.say(call.pairs().chopped(20), "length")) ||
                                (fault == 4 && call.say("No."));
            paid += faulty ? 0 : 1;
            return faulty;
        });
        const QString line = "generate p.eagle --model m --parallel 4 --endpoint " + server.url();
        QProcess first;
        start(first, line);
        const bool halfway =
            QTest::qWaitFor([&] { return ok("stats p.eagle", "qa").toInt() >= clips; }, 60'000);
        first.kill();
        first.waitForFinished();
        killed = true;
        QVERIFY(halfway);
        QVERIFY(ok(line, "done_before").toInt() >= clips / 2);
        std::map<int, int> pairs;
        for (const QJsonValue pair : ok("pairs p.eagle", "qa").toArray()) {
            ++pairs[pair["clip"].toInt()];
        }
        QCOMPARE(std::ranges::count(pairs, 2, [](const auto& each) { return each.second; }), clips);
        QVERIFY(paid <= clips + 4); // Only those that were under way.
        QVERIFY(ok("check p.eagle", "problems").toArray().empty());
    }

    void theKeyIsInNoFileAndNoOutput() {
        makeProject(3);
        const QByteArray key = "sk-never-to-be-seen";
        const Variable variable("MY_KEY", key);
        const Variable data("XDG_DATA_HOME", scratch_->path("data"));
        const Variable config("XDG_CONFIG_HOME", scratch_->path("config"));
        const ChatServer server([&](const ChatServer::Call& call) {
            const QString given =
                QString::fromStdString(call.request.get_header_value("Authorization"));
            return given != "Bearer " + key ? call.fail(401, "Who?")
                   : call.clip == 1         ? call.fail(400, "Bad: " + given)
                                            : call.say(call.pairs().replace("A box", given));
        });
        const QString line = "generate p.eagle --model m --endpoint " + server.url();
        VERIFY_CONTAINS(run(line).errors, "key is wrong or missing");
        ok(line + " --key-env MY_KEY --background");
        QTRY_COMPARE_WITH_TIMEOUT(ok("jobs", "jobs")[0]["state"].toString(), "done", 30'000);
        VERIFY_CONTAINS(ok("replies p.eagle --failed", "replies")[0]["failure"].toString(),
                        "Bad: Bearer [key]");
        ok("export p.eagle --format qa --out qa.csv");
        VERIFY_CONTAINS(readFile(scratch_->path("qa.csv")), "Bearer [key]");
        for (QDirIterator files(scratch_->path(), QDir::Files | QDir::Hidden,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            QVERIFY2(!readFile(files.next()).contains(key), qPrintable(files.filePath()));
        }
    }

    void promptsHaveVersionsAndADryRunSendsNothing() {
        makeProject(2);
        const ChatServer server;
        const QString line = "generate p.eagle --model m --endpoint " + server.url();
        for (const char* text : {"First %1.", "Second."}) {
            scratch_->write("prompt.txt", text);
            ok("prompts p.eagle mine --set prompt.txt");
        }
        const QJsonValue dry = ok(line + " --prompt mine@1 --dry-run --price-in 1 --price-out 2");
        QCOMPARE(dry["request"]["messages"][0]["content"].toString(), "First %1.");
        QVERIFY(dry["clips"] == 2 && dry["cost"].toDouble() > 0 && server.requests == 0);
        QCOMPARE(ok(line + " --prompt mine --try", "qa").toArray().size(), 2);
        QCOMPARE(ok(line + " --prompt mine", "reused").toInt(), 1);
        QCOMPARE(ok("replies p.eagle", "replies")[1]["version"].toInt(), 2);
        QCOMPARE(run("generate p.eagle --endpoint " + server.url()).code, 2);
        QCOMPARE(run(line + " --cost-cap 1").code, 2);
        QCOMPARE(run(line + " --prompt other").code, 1);

        QCOMPARE(ok("review p.eagle --accept", "changed").toInt(), 4);
        ok("audit p.eagle --draw 1");
        ok("review p.eagle --reject wrong --id " +
           ok("pairs p.eagle --status audit", "qa")[0]["id"].toString());
        QCOMPARE(ok("audit p.eagle", "bulks")[0]["error_rate"]["mean"].toDouble(), 1.0);
    }
};

EAGLE_TEST(GeneratingTest)
#include "generating_test.moc"
