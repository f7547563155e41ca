#include "tests/app/cli/shell.h"
#include "tests/support/counter_clips.h"

using namespace eagle;
using namespace eagle::test;

class CommandsTest : public Shell {
    Q_OBJECT

private Q_SLOTS:
    void init() { scratch_.emplace(); }

    void theDemoRunsThroughToAnExport() {
        const QJsonValue drift = ok("demo p.eagle --minutes 0.3 --seed 2", "faults")[0];
        const QJsonValue stats = ok("stats p.eagle");
        QCOMPARE(stats["clips"].toInt() + stats["short_clips"].toInt(), 2);
        QVERIFY(stats["qa"].toInt() > 11 && stats["tracks"].toInt() > 3 &&
                stats["clip_actions"].toInt() > 3);
        QCOMPARE(run("export p.eagle --format llava --out set").code, 1);
        QCOMPARE(ok("review p.eagle --accept", "changed"), stats["qa"]);

        const QJsonValue before = ok("show p.eagle kitchen_2:0");
        QCOMPARE(before["end"].toDouble(), 16.0);
        QCOMPARE(before["split"].toString(), "train");
        QCOMPARE(before["trajectories"][0]["points"][3][0].toDouble(), 3.0);
        ok(fill(QString("track p.eagle --video kitchen_2 --track %1 --from %2 --to %3"),
                drift["track"].toString(), drift["start"].toDouble(), drift["end"].toDouble()));
        QVERIFY(ok("show p.eagle kitchen_2:0", "trajectories") != before["trajectories"]);
        ok("undo p.eagle");
        QCOMPARE(ok("show p.eagle kitchen_2:0"), before);
        ok("redo p.eagle");

        const int stale = int(ok("pairs p.eagle --status stale", "qa").toArray().size());
        QCOMPARE(ok("export p.eagle --format llava --out set --max-height 180", "written").toInt(),
                 stats["qa"].toInt() - stale);
        QCOMPARE(ok("frame set/videos/kitchen_2_0000.mp4 --index 0 --out f.png", "frames").toInt(),
                 480);
        QCOMPARE(QImage(scratch_->path("f.png")).size(), QSize(320, 180));
    }

    void failingPairsStayOutOfExportsUntilTheyAreRepaired() {
        scratch_->write("a.csv", "video,start,end,text\nv,18,20,light hob\nv,30,32,take cup\n");
        scratch_->write("q.csv", "video,clip,question,answer,id,status\n"
                                 "v,1,When?,They fire the aga from 9.5 to 11.5 s.,a,accepted\n"
                                 "v,1,And?,They take the cup from 14 to 16 s.,b,accepted\n");
        ok("new p.eagle");
        ok("import p.eagle a.csv q.csv");
        QCOMPARE(ok("check p.eagle", "unchecked").toInt(), 1);
        ok("synonyms p.eagle --add hob,aga --add light,fire");
        const QJsonValue problem = ok("check p.eagle", "problems")[0];
        QVERIFY(problem["kind"] == "wrong_time" && problem["qa"] == "a" &&
                problem["start"] == 25.5);
        const QString exporting = "export p.eagle --format llava --no-video --out set";
        QCOMPARE(ok(exporting, "written").toInt(), 1);
        QCOMPARE(ok(exporting + " --status all", "written").toInt(), 2);

        QVERIFY(ok("check p.eagle --repair", "problems").toArray().empty());
        const QJsonValue pair = ok("pairs p.eagle --id a", "qa")[0];
        QCOMPARE(pair["answer"], "They fire the aga from 2.0 to 4.0 s.");
        QVERIFY(pair["status"] == "pending" &&
                pair["before_repair"]["answer"].toString().contains("9.5 to 11.5 s"));
        ok("undo p.eagle");
        QCOMPARE(ok("check p.eagle", "failing").toInt(), 1);
    }

    void labelsAreEditedMarkedAndListed() {
        counterClip(scratch_->path("x.mp4"), 200, "5");
        scratch_->write("t.csv",
                        "video,track,label,time,x,y\nv,7,cup,0,0.1,0.5\nv,7,cup,20,0.9,0.5\n");
        ok("new p.eagle");
        QCOMPARE(ok("import p.eagle t.csv x.mp4 --video v --split val", "keys").toInt(), 2);
        QCOMPARE(ok("settings p.eagle --clip-length 0:10", "clip_length").toInt(), 10);
        ok("edit p.eagle split --video v --track 7 --at 8");
        ok("edit p.eagle rename --video v --track 8 --label \"blue mug\"");
        QCOMPARE(ok("show p.eagle v:1", "trajectories")[0]["label"].toString(), "blue mug");
        QCOMPARE(ok("mark p.eagle unusable --clip v:1-2", "clips").toInt(), 2);
        QCOMPARE(ok("clips p.eagle --split validation", "clips")[2]["state"].toString(),
                 "unusable");
        QCOMPARE(ok("generate p.eagle", "clips").toInt(), 1);
        QVERIFY(ok("review p.eagle --search mug --reject dull", "changed").toInt() > 0);
        QCOMPARE(ok("pairs p.eagle --status rejected", "qa")[0]["reason"].toString(), "dull");
        QCOMPARE(ok("history p.eagle", "steps").toArray().size(), 7);
        QFile::rename(scratch_->path("x.mp4"), scratch_->path("y.mp4"));
        QCOMPARE(ok("relink p.eagle .", "relinked").toInt(), 1);
        ok("remove p.eagle v");
        QCOMPARE(ok("stats p.eagle", "videos").toInt(), 0);
    }

    void severalProcessesWriteToOneProjectAtOnce() {
        ok("new p.eagle");
        std::array<QProcess, 6> processes;
        for (int i = 0; i < std::ssize(processes); ++i) {
            QByteArray table = "video,start,end,text\n";
            for (int row = 0; row < 3000; ++row) {
                table += fill(QString("v%1,%2,%2,action %3\n"), row % 3, row, i).toUtf8();
            }
            processes[i].start(EAGLE_PROGRAM,
                               {"import", scratch_->path("p.eagle"),
                                scratch_->write(QString::number(i) + ".csv", table)});
        }
        for (QProcess& process : processes) {
            process.waitForFinished(120'000);
            QCOMPARE(process.readAllStandardError(), "");
        }
        QCOMPARE(QDir(scratch_->path()).entryList({"p.eagle*"}), QStringList{"p.eagle"});
        QCOMPARE(ok("stats p.eagle", "actions").toInt(), 18'000);
        QCOMPARE(ok("history p.eagle", "steps").toArray().size(), 6);
    }

    void anInterruptedVerbLeavesNothing() {
        QProcess process;
        process.start(EAGLE_PROGRAM, {"demo", scratch_->path("p.eagle"), "--minutes", "30"});
        const auto files = [this] {
            return QDir(scratch_->path()).entryList(QDir::Files | QDir::Hidden);
        };
        QTRY_VERIFY_WITH_TIMEOUT(files().join("").contains(".mp4"), 60'000);
        process.terminate();
        QVERIFY(process.waitForFinished(60'000));
        QCOMPARE(process.readAllStandardError(), "eagle: Cancelled.\n");
        QCOMPARE(files(), QStringList());
    }

    void aFrameComesByIndexOrTime() {
        counterClip(scratch_->path("v.mp4"), 100, "30000/1001");
        const QJsonValue frame = ok("frame v.mp4 --time 2 --out f.png");
        QCOMPARE(
            frame,
            QJsonValue(QJsonObject{
                {"index", 60}, {"time", 2.002}, {"frames", 100}, {"width", 192}, {"height", 108}}));
        QCOMPARE(counterIn(QImage(scratch_->path("f.png"))), 60);
        QCOMPARE(ok("frame v.mp4 --index 60 --out f.png"), frame);
    }

    void failuresAndWrongUsageHaveTheirExitCodes() {
        counterClip(scratch_->path("v.mp4"), 10, "25");
        ok("new p.eagle");
        ok("import p.eagle v.mp4");
        for (const auto& [line, code] : std::initializer_list<std::pair<QString, int>>{
                 {"new p.eagle", 1},
                 {"demo p.eagle", 1},
                 {"stats absent.eagle", 1},
                 {"stats v.mp4", 1},
                 {"import p.eagle absent.csv", 1},
                 {"show p.eagle w:0", 1},
                 {"show p.eagle v:1", 1},
                 {"redo p.eagle", 1},
                 {"frame v.mp4 --index 10 --out f.png", 1},
                 {"frame v.mp4 --time 9 --out f.png", 1},
                 {"track p.eagle --video v --track 1", 1},
                 {"generate p.eagle --video w", 1},
                 {"export p.eagle --format qa --out v.mp4/q.csv", 1},
                 {"", 2},
                 {"dance", 2},
                 {"stats", 2},
                 {"stats p.eagle --loud", 2},
                 {"show p.eagle v", 2},
                 {"frame v.mp4 --out f.png", 2},
                 {"import p.eagle v.mp4 --offset soon", 2},
                 {"export p.eagle --format gif --out x", 2},
                 {"pairs p.eagle --status odd", 2},
                 {"edit p.eagle split --video v", 2},
                 {"review p.eagle", 2}}) {
            const Outcome outcome = run(line);
            QVERIFY2(outcome.code == code && !outcome.json["error"].toString().isEmpty() &&
                         outcome.errors.contains("eagle: "),
                     qPrintable(line + ": " + outcome.errors));
        }
        QCOMPARE(QDir(scratch_->path()).entryList(QDir::Files | QDir::Hidden),
                 (QStringList{"p.eagle", "v.mp4"}));
    }
};

EAGLE_TEST(CommandsTest)
#include "commands_test.moc"
