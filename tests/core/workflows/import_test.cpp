#include "core/instruct/staleness.h"
#include "core/workflows/relink.h"
#include "core/workflows/review_edits.h"
#include "core/workflows/track_edits.h"
#include "tests/core/workflows/project_fixture.h"
#include "tests/support/counter_clips.h"
#include "tests/support/test.h"

using namespace eagle;
using namespace eagle::test;

class ImportTest : public QObject {
    Q_OBJECT

    static constexpr const char* tracks =
        "video,track,label,frame,x,y,w,h\nv,1,cup,30,0.1,0.5,0.1,0.1\nv,1,cup,90,0.5,0.5,0.1,0.1\n"
        "v,10,pan,0,0.7,0.7,0.2,0.2\nv,7,hand,5,0.2,0.2,,\n";
    static constexpr const char* actions =
        "video,start,end,text,id\nv,1,2,take cup,a\nv,3,4,wash cup,b\n";
    static constexpr const char* pairs = "video,clip,question,answer,id,status\nv,0,Where is the "
                                         "cup at 2 s?,\"At (0.3, 0.5).\",p,accepted\n"
                                         "v,0,When is the cup washed?,From 3 to 4 s.,q,accepted\n";

private Q_SLOTS:
    void theEpicFilesGiveThePapersTables() {
        SKIP_WITHOUT_SHARED_DATA();
        ProjectFixture p;
        p.importFile(sharedData("epic100/EPIC_100_video_info.csv"));
        QCOMPARE(countProject(*p.project).videos, 0);
        p.importFile(sharedData("epic100/EPIC_100_validation.csv"));
        const ProjectCounts counts = countProject(*p.project);
        QCOMPARE(counts.videos, 138);
        QCOMPARE(counts.clips, 2901);
        QCOMPARE(counts.clipActions, 11559);

        p.importFile(sharedData("epic100/EPIC_100_uda_source_train.csv"));
        const ClipContext context = clipContext(p.labels("P01_01"), 3);
        QCOMPARE(context.past.size(), 11U);
        QCOMPARE(context.past.front().text + '/' + context.past.back().text,
                 "take container/put down cutting board");
        QCOMPARE(context.future.size(), 7U);
        QStringList times;
        for (const Action& action : context.current) {
            times << currentText(action).section(' ', 0, 0);
        }
        QCOMPARE(times.join(""), "<0.0,0.76><3.66,5.0><5.5,8.0><5.55,6.36><6.73,7.74><8.1,8.6><9."
                                 "45,10.7><11.05,14.3><13.86,16.0>");
    }

    void visorKeysLandOnTheirFramesOfAnExcerpt() {
        SKIP_WITHOUT_SHARED_DATA();
        ProjectFixture p;
        p.importFile(sharedData("visor/sparse/train/P03_03.json"));
        p.import({{sharedData("video/epic_located/P03_03_visor3880.mp4")}, {}, "P03_03", 64650ms});
        const Labels labels = p.labels("P03_03");
        std::set<int> frames;
        for (const Track& track : labels.tracks) {
            for (const Key& key : track.keys) {
                if (const auto frame = labels.footage.frameAt(key.time)) {
                    frames.insert(frame->value);
                    QCOMPARE(frame->value + 3880, qRound(toSeconds(key.time) * 60) + 1);
                }
            }
        }
        QCOMPARE(frames.size(), 5U);
    }

    void theOrderOfImportDoesNotMatterAndTwiceAddsNothing() {
        const Scratch files;
        QStringList paths{files.write("a.csv", actions), files.write("q.csv", pairs),
                          files.write("t.csv", tracks),
                          counterClip(files.path("v.mp4"), 150, "30000/1001")};
        std::optional<QByteArray> first;
        do {
            ProjectFixture p;
            for (const QString& path : paths + paths) {
                p.importFile(path);
            }
            QCOMPARE(p.steps(), 4U);
            QCOMPARE(p.everything(), first.value_or(p.everything()));
            first = p.everything();
            QCOMPARE(listVideos(*p.project).front().duration, p.labels().duration());
            QVERIFY(stalePairs(p.labels()).empty());
            p.apply(edits::setBox(p.labels().tracks[0], 2s, {0.8, 0.8, 0.1, 0.1}));
            QVERIFY(stalePairs(p.labels()) == std::set{p.labels().pairs[0].id});
        } while (std::ranges::next_permutation(paths).found);
        QVERIFY(first->contains("v,1,cup,1.001000,30,0.1,0.5,0.1,0.1,1,0,imported"));
    }

    void visibleIdsSurviveReopeningAndExport() {
        ProjectFixture p;
        p.importText("t.csv", tracks);
        p.reopen();
        QCOMPARE(countProject(*p.project).waitingKeys, 4);
        QCOMPARE(
            p.table("tracks"),
            "video,track,label,time,frame,x,y,w,h,visible,occluded,origin\n"
            "v,1,cup,,30,0.1,0.5,0.1,0.1,1,0,imported\nv,1,cup,,90,0.5,0.5,0.1,0.1,1,0,imported\n"
            "v,7,hand,,5,0.2,0.2,,,1,0,imported\nv,10,pan,,0,0.7,0.7,0.2,0.2,1,0,imported\n");
    }

    void importingAgainRevertsNoCorrectionAndNoDeletion() {
        ProjectFixture p;
        counterClip(p.scratch.path("v.mp4"), 150, "30");
        const QStringList paths{p.scratch.path("v.mp4"), p.scratch.write("a.csv", actions),
                                p.scratch.write("t.csv", tracks), p.scratch.write("q.csv", pairs)};
        p.import({paths});
        const Labels old = p.labels();
        for (const Edit& edit :
             {edits::rewordAction(old.actions[0], "lift cup"), edits::deleteAction(old.actions[1]),
              edits::setBox(old.tracks[0], 1s, {0.9, 0.9}),
              edits::renameTrack(old.tracks[0], "mug"), edits::deleteTrack(old.tracks[1]),
              edits::deletePair(old.pairs[0]),
              edits::judgePairs({old.pairs[1]}, PairStatus::Rejected, "no")}) {
            p.apply(edit);
        }
        const QByteArray corrected = p.everything();
        QCOMPARE(p.import({paths}).kept, 6);
        QCOMPARE(p.everything(), corrected);
        QCOMPARE(p.importText("later copy.csv", QByteArray(actions) + "v,4,5,dry cup,c\n").actions,
                 1);
        QCOMPARE(p.labels().actions.size(), 2);
        QCOMPARE(p.labels().actions[0].text, "lift cup");
    }

    void aSpreadsheetsChangesUpdateTheirRowsAndCanBeChangedBack() {
        ProjectFixture p;
        p.import({{counterClip(p.scratch.path("v.mp4"), 150, "30000/1001"),
                   p.scratch.write("a.csv", actions), p.scratch.write("t.csv", tracks),
                   p.scratch.write("q.csv", pairs)}});
        const QByteArray before = p.everything();
        const QByteArray table = p.table("actions");
        QCOMPARE(p.importText("edit.csv", QByteArray(table).replace("4.000000", "4.5")).updated, 1);
        QVERIFY(stalePairs(p.labels()) == std::set{p.labels().pairs[1].id});
        QCOMPARE(p.importText("edit.csv", table).updated, 1);
        QCOMPARE(p.everything(), before);

        QCOMPARE(
            p.importText("key.csv", "video,track,label,time,x,y,w,h\nv,1,cup,1,0.2,0.5,0.1,0.1\n")
                .updated,
            1);
        QCOMPARE(p.labels().tracks[0].keys.size(), 2);
        p.importText("note.csv", "video,clip,question,answer,id,note\nv,0,Where is the cup at 2 "
                                 "s?,\"At (0.3, 0.5).\",p,hm\n");
        QVERIFY(p.labels().pairs[0].status == PairStatus::Accepted &&
                isStale(p.labels().pairs[0], p.labels()));
    }

    void anExportThatComesBackRevertsNothingDoneInTheMeantime() {
        ProjectFixture p;
        p.importText("videos.csv", "video,duration\nv,20\n");
        p.apply(edits::addAction(ActionId::random(), {1s, 2s}, "take cup"));
        p.apply(edits::addTrack(TrackId::random(), "cup", 1s, {0.5, 0.5, 1 / 3.0, 0.1}));
        p.apply(edits::addPair(PairId::random(), 0, {"", "One?", "A."}));
        p.apply(edits::addPair(PairId::random(), 0, {"", "Two?", "B."}));
        const QByteArray exported = p.everything();
        for (const QString format : {"actions", "tracks", "qa"}) {
            exportProject(*p.project, {format, p.scratch.path("sheets/" + format + ".csv")});
        }
        p.apply(edits::rewordAction(p.labels().actions[0], "lift cup"));
        p.apply(edits::deleteTrack(p.labels().tracks[0]));
        p.apply(edits::judgePairs({p.labels().pairs[0]}, PairStatus::Accepted));
        QCOMPARE(p.importFile(p.scratch.path("sheets")).kept, 3);

        const ImportReport report = p.importText(
            "renamed.csv", readFile(p.scratch.path("sheets/qa.csv")).replace("B.", "C."));
        QVERIFY(report.updated == 1 && report.kept == 1);
        const Labels now = p.labels();
        QVERIFY(now.actions[0].text == u"lift cup" && now.tracks.empty());
        QVERIFY(now.pairs[0].status == PairStatus::Accepted && now.pairs[1].answer == u"C.");

        p.import({.paths = {p.scratch.path("sheets")}, .overwrite = true});
        QCOMPARE(p.everything(), exported);
    }

    void anExportBringsBackWhatWasUndoneOrRemoved() {
        ProjectFixture p;
        p.importText("a.csv", actions);
        const QByteArray table = p.table("actions");
        p.undo();
        QCOMPARE(p.importFile(p.scratch.path("out/table.csv")).actions, 2);
        QCOMPARE(p.table("actions"), table);
        p.apply(edits::removeVideo(p.labels().video));
        QCOMPARE(p.importFile(p.scratch.path("out/table.csv")).actions, 2);
    }

    void everyTableRoundTripsIntoANewProject() {
        ProjectFixture p;
        p.import({{counterClip(p.scratch.path("x.mp4"), 150, "30")}, {}, "v", 2s, Split::Test});
        p.import({{p.scratch.write("a.csv", actions), p.scratch.write("t.csv", tracks),
                   p.scratch.write("q.csv", pairs)}});
        p.apply(edits::setOutOfView(p.labels().tracks[0], 4s));
        p.apply(edits::moveAction(p.labels().actions[1], {3s, 5s}));
        for (const QString suffix : {"csv", "tsv", "jsonl"}) {
            for (const QString format : {"videos", "actions", "tracks", "qa"}) {
                exportProject(*p.project,
                              {format, p.scratch.path(suffix + '/' + format + '.' + suffix)});
            }
            ProjectFixture other;
            other.importFile(p.scratch.path(suffix));
            QCOMPARE(other.table("actions") + other.table("tracks") + other.table("qa"),
                     p.table("actions") + p.table("tracks") + p.table("qa"));
            QVERIFY(other.labels().footage.sameFilesAs(p.labels().footage) &&
                    other.labels().video.split == Split::Test);
            const ImportReport again = p.importFile(p.scratch.path(suffix));
            QCOMPARE(again.summary(), "Nothing new to add.");
        }
        QVERIFY(p.table("qa").contains(",1\n")); // The stale pair stayed stale on its way.
        QVERIFY(!p.table("videos").contains(p.scratch.path().toUtf8()));
    }

    void pairsNumberedWithinEachVideoAreAllKept() {
        ProjectFixture p;
        QCOMPARE(p.importText("q.csv",
                              "video,clip,question,answer,id\nv,0,Q,A,1\nw,0,R,B,1\nw,0,S,C,1\n")
                     .skipped,
                 1);
        QCOMPARE(p.labels("w").pairs.front().name + p.labels().pairs.front().name, "w:11");
        QCOMPARE(p.importFile(p.scratch.path("q.csv")).pairs, 0);
    }

    void twoFilesOfOneNameAreNeverConfused() {
        ProjectFixture p;
        QDir(p.scratch.path()).mkpath("in/day1");
        QDir(p.scratch.path()).mkpath("in/day2");
        counterClip(p.scratch.path("in/day1/GX01.MP4"), 10, "25");
        counterClip(p.scratch.path("in/day2/GX01.MP4"), 20, "25");
        p.scratch.write("in/notes.csv", "a,b\n");
        QCOMPARE(p.importFile(p.scratch.path("in")).notices.size(), 2U);
        QCOMPARE(p.labels("GX01").footage.frameCount(), 10);
        QCOMPARE(p.labels("day2_GX01").footage.frameCount(), 20);
        QCOMPARE(p.importFile(p.scratch.path("in")).files, 0);
    }

    void chaptersFollowEachOtherAndMayNotOverlap() {
        ProjectFixture p;
        p.import({{counterClip(p.scratch.path("1.mp4"), 25, "25"),
                   counterClip(p.scratch.path("2.mp4"), 50, "25")},
                  {},
                  "v"});
        QCOMPARE(p.labels().duration(), Time(3s));
        const ImportRequest third{{p.scratch.write("a.csv", "video,start,end,text\na,1,2,x\n"),
                                   counterClip(p.scratch.path("3.mp4"), 30, "25")},
                                  {},
                                  "v"};
        VERIFY_CONTAINS(errorOf([&] { p.import(third); }), "overlap");
        QCOMPARE(countProject(*p.project).videos, 1);
    }

    void movedVideosAreRelinkedInOneStep() {
        ProjectFixture p;
        const QDir folder(p.scratch.path());
        folder.mkdir("old");
        p.import({{counterClip(p.scratch.path("old/v.mp4"), 10, "25"),
                   counterClip(p.scratch.path("old/w.mp4"), 20, "25")}});
        QDir(folder).rename("old", "new");
        QDir(folder).rename("new/w.mp4", "new/renamed.mp4");
        QCOMPARE(relinkVideos(*p.project, p.author, p.scratch.path("new/v.mp4")).relinked, 2);
        QCOMPARE(p.steps(), 2U);
        QCOMPARE(p.labels("w").footage.files()[0].path, p.scratch.path("new/renamed.mp4"));
        p.undo();
        QCOMPARE(p.importFile(p.scratch.path("new")).relinked, 2);
        QCOMPARE(countProject(*p.project).videos, 2);
    }

    void oneBadFileLeavesTheProjectAsItWas() {
        ProjectFixture p;
        const QString cut =
            p.scratch.write("cut.mp4", readFile(counterClip(p.scratch.path("v.mp4"), 100, "25",
                                                            "-c:v libx264 -movflags faststart"))
                                           .chopped(300));
        VERIFY_CONTAINS(errorOf([&] { p.import({{p.scratch.write("a.csv", actions), cut}}); }),
                        "cut.mp4, frame ");
        VERIFY_CONTAINS(errorOf([&] { p.importFile(p.path); }), "This is a project");
        VERIFY_CONTAINS(errorOf([&] { p.importFile(p.scratch.path("absent")); }), "no such file");
        QCOMPARE(countProject(*p.project).videos, 0);
        QCOMPARE(p.steps(), 0U);
    }
};

EAGLE_TEST(ImportTest)
#include "import_test.moc"
