#include "tests/app/cli/shell.h"

using namespace eagle;
using namespace eagle::test;

class DatasetCommandsTest : public Shell {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        scratch_.emplace();
        scratch_->write("v.csv", "video,duration,source\na,112,home\nb,48,home\nc,40,home\n");
        scratch_->write("a.csv", "video,start,end,text\na,0,100,stir\nb,0,40,stir\nc,1,2,pour\n");
        scratch_->write("q.csv",
                        "video,clip,question,answer\nc,0,When does the wearer pour?,From 7 "
                        "to 9 seconds.\n");
        ok("new p.eagle");
        ok("import p.eagle v.csv a.csv q.csv");
    }

    void videosAreSplitSampledAndCounted() {
        ok("assign p.eagle --video a --video b --participant ann");
        ok("assign p.eagle --video c --participant ann --place lab");
        const Outcome lone = run("split p.eagle --by participant");
        QCOMPARE(lone.code, 1);
        VERIFY_CONTAINS(lone.errors, "only one group");
        QCOMPARE(ok("split p.eagle --by video --ratio 7:3 --hold-out lab", "changed").toInt(), 3);
        QCOMPARE(ok("sample p.eagle --quota Home=7 --seed 2", "sampled").toInt(), 7);

        const QJsonValue stats = ok("stats p.eagle");
        for (int row = 0; const auto& [split, clips, sampled] :
                          {std::tuple("train", 7, 4), {"validation", 3, 2}, {"test", 2, 1}}) {
            const QJsonValue part = stats["sources"][row++];
            QCOMPARE(part["split"].toString(), split);
            QCOMPARE(part["clips"].toInt(), clips);
            QCOMPARE(part["sampled"].toInt(), sampled);
        }
        QCOMPARE(stats["failing"].toInt(), 1);
        const auto listed = [this](const QString& options) {
            return int(ok("clips p.eagle " + options, "clips").toArray().size());
        };
        QCOMPARE(listed("--full"), stats["clips"].toInt());
        QCOMPARE(listed("--sampled"), 7);
        QCOMPARE(listed("--with failing"), 1);
        QCOMPARE(listed("--action stir"), stats["top_actions"][0]["clips"].toInt());
        QCOMPARE(listed("--action stir --split validation"), 3);
        QCOMPARE(listed("--lacking actions"), 2);
        QCOMPARE(listed("--lacking footage"), stats["lacking"]["footage"]["clips"].toInt());
        VERIFY_CONTAINS(run("sample p.eagle --quota 99").errors, "cannot be met");
        QCOMPARE(ok("sample p.eagle --clear", "sampled").toInt(-1), 0);
    }

    void wrongUsageIsTold() {
        for (const char* line :
             {"split p.eagle --by colour", "split p.eagle --ratio 0:0", "split p.eagle --ratio 1.5",
              "split p.eagle --ratio nan", "split p.eagle --hold-out lab --no-hold-out",
              "assign p.eagle", "assign p.eagle --to moon", "sample p.eagle",
              "sample p.eagle --quota home=-1", "sample p.eagle --quota home",
              "clips p.eagle --lacking salt"}) {
            QVERIFY2(run(line).code == 2, line);
        }
        QCOMPARE(run("sample p.eagle --quota moon=1").code, 1);
    }
};

EAGLE_TEST(DatasetCommandsTest)
#include "dataset_commands_test.moc"
