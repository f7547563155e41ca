#include "tests/app/cli/shell.h"
#include "tests/support/counter_clips.h"
#include "tests/support/models.h"

#include <csignal>

using namespace eagle;
using namespace eagle::test;

class AnsweringTest : public Shell {
    Q_OBJECT

    /// A project of `clips` clips with two pairs each, and a model in the folder "smolvlm".
    void makeProject(int clips) {
        copyOfModel(*scratch_, "smolvlm");
        counterClip(scratch_->path("v.mp4"), 16 * clips, "1");
        QString table = "video,clip,question,answer,id\n";
        for (int clip = 0; clip < clips; ++clip) {
            table += fill(QString("v,%1,What is it?,This.,a%1\nv,%1,Where is <image>?,Here.,b%1\n"),
                          clip);
        }
        scratch_->write("q.csv", table.toUtf8());
        ok("new p.eagle");
        ok("import p.eagle v.mp4 q.csv");
    }

    QJsonArray answers() const { return ok("answers p.eagle", "answers").toArray(); }
    QJsonValue latestJob() const { return ok("jobs", "jobs")[0]; }

    static constexpr const char* slowRun =
        "infer p.eagle --model smolvlm --max-tokens 400 --ignore-eos";

private Q_SLOTS:
    void init() { scratch_.emplace(); }

    void askAndInferGiveTheSameAnswers() {
        makeProject(2);
        QCOMPARE(ok("infer p.eagle --model smolvlm --max-tokens 12", "answered").toInt(), 4);
        const QJsonArray stored = answers();
        const QJsonValue asked = ok("ask v.mp4 \"Where is <image>?\" \"What is it?\" --start 16 "
                                    "--model smolvlm --max-tokens 12 --save-frames seen");
        QCOMPARE(asked["answers"][0]["question"], "Where is <image>?");
        QCOMPARE(asked["answers"][0]["answer"], stored[3]["answer"]);
        QCOMPARE(asked["answers"][1]["answer"], stored[2]["answer"]);
        QVERIFY(stored[2]["answer"] != stored[3]["answer"]);
        QCOMPARE(stored[0]["model"], "smolvlm");
        QCOMPARE(stored[0]["settings"]["max_tokens"], 12);
        QCOMPARE(stored[0]["settings"]["weights"], asked["settings"]["weights"]);
        VERIFY_CONTAINS(asked["kind"].toString(), "not trained as EAGLE");
        QCOMPARE(QImage(scratch_->path("seen/15.png")).size(), QSize(16, 16));

        ok("export p.eagle --format answers --out a.csv");
        QVERIFY(readFile(scratch_->path("a.csv")).contains("qa,model,answer"));
        QVERIFY(!readFile(scratch_->path("p.eagle")).contains(scratch_->path("smolvlm").toUtf8()));
        ok("undo p.eagle");
        QVERIFY(answers().empty());
    }

    void aConversationIsReadFromTheInput() {
        makeProject(1);
        QProcess process;
        start(process, "ask v.mp4 - --model smolvlm --max-tokens 5");
        process.write("Who?\n" + QByteArray(3000, '7') + "\nWhy?\n\nWhy?\n");
        process.closeWriteChannel();
        const QJsonValue given = outcomeOf(process).json["answers"];
        QVERIFY(given[1]["prompt_tokens"].toInt() > given[2]["prompt_tokens"].toInt() + 10);
        QCOMPARE(given[2]["answer"],
                 ok("ask v.mp4 Why? --model smolvlm --max-tokens 5", "answers")[0]["answer"]);
    }

    void onlyWhatIsMissingOrOutOfDateIsAnswered() {
        makeProject(2);
        const QString infer = "infer p.eagle --model smolvlm --max-tokens 4";
        QCOMPARE(ok(infer + " --clip 1", "answered").toInt(), 2);
        QCOMPARE(ok(infer, "answered").toInt(), 2);
        QCOMPARE(ok(infer, "kept").toInt(), 4);
        scratch_->write("q.csv", "video,clip,question,answer,id\nv,0,What is that?,This.,a0\n");
        ok("import p.eagle q.csv");
        QCOMPARE(answers().at(0)["stale"], true);
        QCOMPARE(ok(infer, "replaced").toInt(), 1);
        QCOMPARE(answers().at(0)["stale"], false);
        VERIFY_CONTAINS(run(infer + " --precision fp32").errors,
                        "precision was auto, and is now fp32");
        QCOMPARE(ok(infer + " --precision fp32 --replace", "replaced").toInt(), 4);
        QCOMPARE(ok(infer + " --form pool", "model"), "smolvlm+pool");
        QCOMPARE(answers().size(), 8);

        QCOMPARE(ok("answers p.eagle --model ./smolvlm/", "answers").toArray().size(), 4);
        VERIFY_CONTAINS(run("answers p.eagle --model smol").errors, "smolvlm, smolvlm+pool");

        // Weights that have changed in place outdate their answers.
        QByteArray weights = readFile(scratch_->path("smolvlm/model.safetensors"));
        weights[weights.size() - 2] ^= 1;
        scratch_->write("smolvlm/model.safetensors", weights);
        QCOMPARE(ok(infer + " --form pool", "replaced").toInt(), 4);

        QVERIFY(QDir(scratch_->path()).mkdir("other") &&
                QFile::rename(copyOfModel(*scratch_, "llava"), scratch_->path("other/smolvlm")));
        VERIFY_CONTAINS(run("infer p.eagle --model other/smolvlm").errors, "with other settings");
    }

    void whatCannotBeAnsweredIsLeftOutWithItsReason() {
        makeProject(3);
        scratch_->write("q.csv", "video,clip,question,answer,id\nv,0," + QByteArray(3000, '7') +
                                     ",x,long\nw,0,Who?,x,unfilmed\n");
        ok("import p.eagle q.csv");
        ok("review p.eagle --reject wrong --id b0");
        ok("mark p.eagle unusable --video v --clip 1");
        const Outcome outcome = run("infer p.eagle --model smolvlm --max-tokens 2");
        QCOMPARE(outcome.json["answered"].toInt(), 3);
        QCOMPARE(outcome.json["left_out"].toArray().size(), 4);
        VERIFY_CONTAINS(outcome.errors, "Leaving out pair long of v:0. The prompt has");
        QCOMPARE(run("infer p.eagle --model smolvlm --video w").code, 1);
    }

    void badInputIsNamed() {
        makeProject(1);
        for (const auto& [line, code, words] :
             {std::tuple("ask v.mp4 Who? --model smolvlm --start 99", 1, "ends at 16"),
              {"ask q.csv Who? --model smolvlm", 1, "q.csv"},
              {"ask v.mp4 Who? --model nowhere", 1, "neither a folder nor a hub name"},
              {"ask v.mp4 Who? --model smolvlm --tokens-per-frame 3", 1,
               "square number from 1 to 4"},
              {"ask v.mp4 Who? --model smolvlm --device cuda:99", 1, "(?i)cuda"},
              {"ask v.mp4 Who? --precision half", 2, "none of auto"},
              {"ask v.mp4 Who? --max-tokens 0", 2, "at least 1"},
              {"ask v.mp4 \" \"", 2, "empty"},
              {"infer p.eagle --model smolvlm --split test", 1, "no pairs"},
              {"infer p.eagle --model smolvm --background", 1, "neither a folder"},
              {"jobs --stop nothing", 1, "no job"}}) {
            const Outcome outcome = run(line);
            QCOMPARE(outcome.code, code);
            VERIFY_CONTAINS(outcome.json["error"].toString(), QRegularExpression(words));
        }
    }

    void aTextModelSaysThatItDidNotSee() {
        makeProject(1);
        const Outcome outcome = run("ask v.mp4 Who? --max-tokens 3 --model " + smallModel("qwen3"));
        QCOMPARE(outcome.json["answers"].toArray().size(), 1);
        VERIFY_CONTAINS(outcome.errors, "without seeing the video");
    }

    void aRunThatIsCutShortKeepsItsAnswersAndResumes_data() {
        QTest::addColumn<bool>("engine");
        QTest::newRow("the engine dies") << true;
        QTest::newRow("eagle is killed") << false;
    }
    void aRunThatIsCutShortKeepsItsAnswersAndResumes() {
        QFETCH(bool, engine);
        makeProject(30);
        QProcess process;
        start(process, slowRun);
        QTRY_VERIFY_WITH_TIMEOUT(!answers().empty(), 60000);
        const int child = enginesOf(process.processId()).front();
        kill(engine ? child : int(process.processId()), SIGKILL);
        const Outcome outcome = outcomeOf(process);
        QVERIFY(!engine || (outcome.code == 1 && outcome.errors.contains("The engine was killed")));
        QTRY_VERIFY(QFile::symLinkTarget(fill(QString("/proc/%1/exe"), child)).isEmpty());
        const int kept = int(answers().size());
        QVERIFY(kept > 0 && kept < 60);
        QCOMPARE(ok(slowRun, "answered").toInt(), 60 - kept);
    }

    void jobsQueueStopAndResume() {
        makeProject(60);
        const QString id = ok(QString(slowRun) + " --background", "job").toString();
        QCOMPARE(ok(QString(slowRun) + " --background", "job"), id);
        QTRY_VERIFY_WITH_TIMEOUT(!answers().empty(), 60000);
        const auto pid =
            readJson(QFileInfo(latestJob()["log"].toString()).dir().filePath("status.json"))["pid"]
                .toInt();
        kill(pid, SIGSTOP);
        ok("infer p.eagle --model smolvlm --name second --max-tokens 1 --clip 0 --background");
        QTRY_VERIFY_WITH_TIMEOUT(latestJob()["stage"].toString().startsWith("Waiting"), 60000);
        kill(pid, SIGCONT);
        ok("jobs --stop " + id);
        QTRY_COMPARE_WITH_TIMEOUT(latestJob()["state"], "done", 60000);
        const QJsonValue first = ok("jobs", "jobs")[1];
        QCOMPARE(first["state"], "stopped");
        VERIFY_CONTAINS(first["outcome"].toString(), "Still to answer");
        ok("jobs --resume " + id);
        QCOMPARE(run("jobs --forget " + id).code, 1);
        QTRY_COMPARE_WITH_TIMEOUT(latestJob()["state"], "done", 120000);
        QCOMPARE(answers().size(), 122);
        VERIFY_CONTAINS(readFile(latestJob()["log"].toString()), "Still to answer");
    }
};

EAGLE_TEST(AnsweringTest)
#include "answering_test.moc"
