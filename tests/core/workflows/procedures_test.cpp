#include "core/instruct/staleness.h"
#include "core/workflows/check.h"
#include "core/workflows/generate.h"
#include "core/workflows/review_edits.h"
#include "tests/core/workflows/project_fixture.h"
#include "tests/support/counter_clips.h"
#include "tests/support/test.h"

using namespace eagle;
using namespace eagle::test;

class ProceduresTest : public QObject {
    Q_OBJECT

    static constexpr const char* recipe =
        "Cheese Sandwiches\n1. Slice the bread.\n2. Add the cheese.\n"
        "3. Close the sandwich.\n";
    static constexpr const char* steps = "video,start,end,step,task,outcome\n"
                                         "v,1,9,1,cheese sandwich,correct\n"
                                         "v,,,2,cheese sandwich,skipped\n"
                                         "v,20,30,3,cheese sandwich,wrong\n";

private Q_SLOTS:
    void aRecipeMeetsItsVideosWhicheverComesFirst() {
        for (const bool recipeFirst : {true, false}) {
            ProjectFixture p;
            QStringList paths{p.scratch.write("s.csv", steps)};
            paths.insert(recipeFirst ? 0 : 1, p.scratch.write("r.txt", recipe));
            for (const QString& path : paths + paths) {
                QCOMPARE(p.importFile(path).kept, 0);
            }
            QCOMPARE(p.steps(), 2U);
            const Labels labels = p.labels();
            QCOMPARE(labels.recipe.size(), 3);
            QCOMPARE(detailedText(labels.actions.at(1)),
                     "<20.0,30.0> Close the sandwich. [step 3, wrong]");
            QCOMPARE(labels.video.skippedSteps, QStringList{"Add the cheese."});
        }
    }

    void stepsKindsAndDetailsRoundTrip() {
        ProjectFixture p;
        p.import(
            {{p.scratch.write("r.txt", recipe), p.scratch.write("s.csv", steps),
              p.scratch.write("a.csv", "video,start,end,text,kind\nv,2,2,nods,narration\n"),
              p.scratch.write("v.csv", "video,duration,participant,place\nv,40,Ann,Lab 1\n")}});
        for (const QString suffix : {"csv", "jsonl"}) {
            for (const QString format : {"videos", "actions", "steps"}) {
                exportProject(*p.project,
                              {format, p.scratch.path(suffix + '/' + format + '.' + suffix)});
            }
            ProjectFixture other;
            other.importFile(p.scratch.path(suffix));
            QVERIFY(other.labels().actions == p.labels().actions);
            QVERIFY(other.labels().video == p.labels().video);
            QCOMPARE(p.importFile(p.scratch.path(suffix)).summary(), "Nothing new to add.");
        }
        QCOMPARE(p.table("videos"), "video,duration,source,split,path,participant,place,task\n"
                                    "v,40.000000,,,,Ann,Lab 1,cheese sandwich\n");
    }

    void aChangedOutcomeOrTaskMakesItsPairsStale() {
        ProjectFixture p;
        p.import({{p.scratch.write("r.txt", recipe), p.scratch.write("s.csv", steps)}});
        generatePairs(*p.project, p.author, {});
        const auto isStaleNow = [&](const QString& slot) {
            const Labels labels = p.labels();
            return std::ranges::any_of(labels.pairs, [&](const Pair& pair) {
                return pair.name.startsWith("v-0-" + slot) && isStale(pair, labels);
            });
        };
        for (const char* outcome : {",wrong", ",", ",skipped"}) {
            QVERIFY(!isStaleNow("outcome"));
            p.importText("edit.csv", p.table("steps").replace(",correct", outcome));
            QVERIFY2(isStaleNow("outcome"), outcome);
            p.undo();
        }
        p.importText("videos.csv", p.table("videos").replace("cheese sandwich", "toast"));
        QVERIFY(isStaleNow("task") && !isStaleNow("summary"));
    }

    void oddStepsAreReportedAndSkipped() {
        ProjectFixture p;
        const ImportReport report =
            p.importText("s.csv", "video,start,end,step,outcome,task\nv,1,2,Boil water,,Tea\n"
                                  "v,3,4,0,,\nv,5,6,2,maybe,\nv,7,8,,,\nv,9,10,3,,Soup\n");
        QVERIFY(report.actions == 1 && report.skipped == 4);
        VERIFY_CONTAINS(report.notices.at(1).text(), "line 4: Column “outcome”");
    }

    void captainCooksFilesAndVideoNamesAreKnown() {
        ProjectFixture p;
        p.scratch.write("cc/steps.csv",
                        "recording_id,step_id,start_time,end_time,description,has_errors\n"
                        "1_7,3,1,2,Coat -Coat a 6-oz. cup,False\n1_7,4,2,3,Add-1 egg,True\n"
                        "1_7,5,-1,-1,stir-Slowly stir it,False\n");
        p.scratch.write("cc/info.csv", "recording_id,environment_id,person_id,duration(min),"
                                       "duration(sec)\n1_7,2,5,0.07,4\n");
        counterClip(p.scratch.path("cc/1_7_360p.mp4"), 100, "25", "-c:v libx264 -s 64x36");
        counterClip(p.scratch.path("cc/1_7_4K.mp4"), 100, "25", "-c:v libx264 -s 128x72");
        QCOMPARE(p.importFile(p.scratch.path("cc")).videos, 1);
        const Labels labels = p.labels("1_7");
        QCOMPARE(detailedText(labels.actions.at(0)) + detailedText(labels.actions.at(1)),
                 "<1.0,2.0> Coat a 6-oz. cup [step, correct]<2.0,3.0> Add 1 egg [step, wrong]");
        QCOMPARE(labels.video.skippedSteps, QStringList{"Slowly stir it"});
        QCOMPARE(labels.video.participant + '/' + labels.video.place, "5/2");
        QCOMPARE(labels.footage.files().at(0).size.width(), 128);
    }

    void theRealProceduresGivePairsThatPassTheChecks() {
        SKIP_WITHOUT_SHARED_DATA();
        ProjectFixture p;
        const ImportReport report = p.importFile(sharedData("procedure"));
        QVERIFY(report.videos == 384 && report.actions == 5413 && report.recipes == 3);
        QCOMPARE(p.labels("10_16").recipe.size(), 12);
        QCOMPARE(p.labels("5_2").recipe.size(), 8);
        QCOMPARE(clipContext(p.labels("10_16"), 17).current.at(0).step, 4);
        QVERIFY(generatePairs(*p.project, p.author, {}).written > 150'000);
        QVERIFY(checkPairs(*p.project, {}, {}).problems.empty());
    }

    void theHeldOutSplitWinsInEitherOrder() {
        SKIP_WITHOUT_SHARED_DATA();
        QStringList paths{sharedData("epic100/EPIC_100_validation.csv"),
                          sharedData("visor/sparse/train/P32_01.json")};
        for (int order = 0; order < 2; ++order, std::ranges::reverse(paths)) {
            ProjectFixture p;
            p.importFile(paths[0]);
            QCOMPARE(p.labels("P32_01").video.participant + p.labels("P32_01").video.place,
                     "P32P32");
            VERIFY_CONTAINS(p.importFile(paths[1]).notices.back().text(),
                            "“P32_01” is train or validation");
            QVERIFY(p.labels("P32_01").video.split == Split::Validation);
        }
    }

    void aDrawnSplitYieldsToAGivenOne() {
        ProjectFixture p;
        p.importText("v.csv", "video,duration\nv,20\n");
        p.apply({"Draw", [](Labels& labels) {
                     labels.video.split = Split::Test;
                     labels.video.splitIsDrawn = true;
                 }});
        p.importText("back.csv", p.table("videos").replace("20.0", "21.0"));
        QVERIFY(p.labels().video.splitIsDrawn && p.labels().duration() == 21s);
        const QString epic = p.scratch.write(
            "EPIC_train.csv", "uid,video_id,start_timestamp,stop_timestamp,narration\n1,v,1,2,x\n");
        for (const ImportRequest& request :
             {ImportRequest{{epic}},
              {{p.scratch.write("given.csv", "video,duration,split\nv,21,train\n")}},
              {.paths = {p.scratch.path("v.csv")}, .split = Split::Train}}) {
            QVERIFY(p.import(request).notices.empty());
            QVERIFY(p.labels().video.split == Split::Train && !p.labels().video.splitIsDrawn);
            p.undo();
        }
    }
};

EAGLE_TEST(ProceduresTest)
#include "procedures_test.moc"
