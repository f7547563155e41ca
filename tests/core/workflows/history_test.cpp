#include "core/instruct/staleness.h"
#include "core/store/descriptions.h"
#include "core/workflows/review_edits.h"
#include "core/workflows/settings.h"
#include "core/workflows/track_edits.h"
#include "tests/core/workflows/project_fixture.h"
#include "tests/support/test.h"
#include <SQLiteCpp/SQLiteCpp.h>
#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace eagle;
using namespace eagle::test;

class HistoryTest : public QObject {
    Q_OBJECT

    static constexpr const char* oneTrack =
        "video,track,label,time,x,y,w,h\nv,7,cup,0,0.1,0.5,0.1,0.1\nv,7,cup,16,0.9,0.5,0.1,0.1\n";

    static QByteArray manyActions() {
        QByteArray table = "video,start,end,text\n";
        for (int i = 0; i < 20'000; ++i) {
            table += fill(QString("video %1,%2,%3,action %2\n"), i % 20, i, i + 1).toUtf8();
        }
        return table;
    }

    /// Runs `work` in a process of its own, which it must end by killing it.
    static bool diesIn(const std::function<void()>& work) {
        const pid_t child = fork();
        if (child == 0) {
            errorOf(work);
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    }

private Q_SLOTS:
    void fiftyEditsSurviveAKillAndCanBeUndone() {
        ProjectFixture p;
        p.importText("tracks.csv", oneTrack);
        const QByteArray before = p.everything();
        p.project.reset();
        QVERIFY(diesIn([&] {
            p.reopen();
            for (int i = 1; i <= 50; ++i) {
                p.apply(edits::setBox(p.labels().tracks[0], i * 100ms, {0.5, 0.5, 0.2, 0.2}));
            }
            raise(SIGKILL);
        }));
        p.reopen();
        QCOMPARE(p.labels().tracks[0].keys.size(), 52);
        for (int i = 0; i < 50; ++i) {
            p.undo();
        }
        QCOMPARE(p.everything(), before);
    }

    void everyKindOfChangeIsUndoneAndRedoneAcrossRestarts() {
        ProjectFixture p;
        const auto track = [&](int index = 0) { return p.labels().tracks[index]; };
        const std::vector<std::function<void()>> changes{
            [&] { changeClipRules(*p.project, p.author, {.context = 20s}); },
            [&] { p.importText("tracks.csv", oneTrack); },
            [&] { p.importText("info.csv", "video_id,duration,fps,resolution\nv,40,60,1x1\n"); },
            [&] { p.apply(edits::splitTrack(track(), 8s, TrackId::random())); },
            [&] { p.apply(edits::swapTracks(track(), track(1), 4s)); },
            [&] { p.apply(edits::mergeTracks(track(), track(1))); },
            [&] { p.apply(edits::hideTrack(track(), true)); },
            [&] { p.apply(edits::addAction(ActionId::random(), {1s, 2s}, "take cup")); },
            [&] {
                p.apply(edits::addPair(PairId::random(), 0,
                                       {"", "When?", "They take the cup from 1 to 2 s."}));
            },
            [&] { p.apply(edits::judgePairs(p.labels().pairs, PairStatus::Rejected, "dull")); },
            [&] { p.apply(edits::markClips({1}, ClipState::Done)); },
            [&] { p.apply(edits::removeVideo(p.labels().video)); }};
        const auto snapshot = [&] {
            const Labels labels = loadLabels(*p.project, VideoId::of(QString("v")));
            return std::tuple(labels.video, labels.rules, labels.actions, labels.tracks,
                              labels.pairs, labels.states);
        };
        std::vector states{snapshot()};
        for (const auto& change : changes) {
            change();
            QVERIFY(snapshot() != states.back());
            states.push_back(snapshot());
        }
        for (auto state = states.rbegin() + 1; state != states.rend(); ++state) {
            p.reopen();
            p.undo();
            QVERIFY(snapshot() == *state);
        }
        QVERIFY(!nextToUndo(*p.project));
        for (const auto& state : std::span(states).subspan(1)) {
            p.reopen();
            p.redo();
            QVERIFY(snapshot() == state);
        }
    }

    void splittingKeepsTheFirstHalfsIdAndUndoRestoresTheWhole() {
        ProjectFixture p;
        p.importText("tracks.csv", oneTrack);
        const Track whole = p.labels().tracks[0];
        p.apply(edits::splitTrack(whole, 8s, TrackId::random()));
        QVERIFY(p.labels().trackNamed("7")->keys.back().time < 8s);
        QCOMPARE(p.labels().trackNamed("8")->keys.front().time, Time(8s));
        p.undo();
        QVERIFY(p.labels().tracks == QList{whole});
    }

    void anUndoThatALaterStepBuildsOnIsRefusedByName() {
        ProjectFixture p;
        p.importText("tracks.csv", oneTrack);
        const StepId import = nextToUndo(*p.project)->id;
        p.apply(edits::addPair(PairId::random(), 0, {"", "Q?", "A."}));
        p.apply(edits::rewordPair(p.labels().pairs[0], {"", "Q?", "B."}));
        const StepId rewording = nextToUndo(*p.project)->id;
        p.apply(edits::setBox(p.labels().tracks[0], 5s, {0.5, 0.5}));
        const StepId box = nextToUndo(*p.project)->id;
        p.author.name = "colleague";
        p.apply(edits::judgePairs(p.labels().pairs, PairStatus::Accepted));
        const QByteArray before = p.everything();
        VERIFY_CONTAINS(errorOf([&] { undoStep(*p.project, rewording); }),
                        "“Accept “Q?”” by colleague");
        VERIFY_CONTAINS(errorOf([&] { undoStep(*p.project, import); }), "cannot be undone");
        QCOMPARE(p.everything(), before);
        QVERIFY(nextToUndo(*p.project, "tester")->id == box);
        undoStep(*p.project, box);
        QCOMPARE(p.labels().tracks[0].keys.size(), 2);
    }

    void anEditOnOutdatedLabelsKeepsWhatOthersWrote() {
        ProjectFixture p;
        p.importText("tracks.csv", oneTrack);
        p.apply(edits::addPair(PairId::random(), 0, {"", "Q?", "A."}));
        const Labels old = p.labels();
        p.apply(edits::rewordPair(old.pairs[0], {"", "Q?", "B."}));
        Project other(p.path);
        commitEdit(other, p.author, old, edits::notePairs(old.pairs, "mine"));
        QCOMPARE(p.labels().pairs[0].answer + p.labels().pairs[0].note, "B.mine");
        VERIFY_CONTAINS(errorOf([&] {
                            commitEdit(other, p.author, old,
                                       edits::judgePairs(old.pairs, PairStatus::Accepted));
                        }),
                        "reworded");
    }

    void aCancelledOrKilledImportLeavesNothing() {
        ProjectFixture p;
        p.importText("tracks.csv", oneTrack);
        const QByteArray before = p.everything();
        const ImportRequest request{{p.scratch.write("actions.csv", manyActions())}};
        QCOMPARE(errorOf([&] { p.import(request, cancelledAt(0.8)); }), "Cancelled.");
        QCOMPARE(p.everything(), before);
        p.project.reset();
        QVERIFY(diesIn([&] {
            p.reopen();
            p.import(request, {[&](const QString&, double done) {
                                   // Meanwhile, another connection must not take the step for
                                   // abandoned.
                                   if (done > 0.8 && countProject(Project(p.path)).actions > 0) {
                                       raise(SIGKILL);
                                   }
                               },
                               {}});
        }));
        p.reopen();
        QCOMPARE(p.everything(), before);
        QCOMPARE(p.steps(), 1U);
        QCOMPARE(p.import(request).actions, 20'000);
    }

    void whenAWriteFailsTheUserIsToldAndTheProjectStays() {
        ProjectFixture p;
        p.importText("tracks.csv", oneTrack);
        const QByteArray before = p.everything();
        const QString actions = p.scratch.write("actions.csv", manyActions());
        rlimit limit{};
        getrlimit(RLIMIT_FSIZE, &limit);
        const rlimit tight{700'000, limit.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        const QString error = errorOf([&] { p.importFile(actions); });
        const rlimit full{40'000, limit.rlim_max};
        setrlimit(RLIMIT_FSIZE, &full);
        std::int64_t videosWhileFull = 0;
        const QString reopening = errorOf([&] {
            p.reopen();
            videosWhileFull = countProject(*p.project).videos;
        });
        p.project.reset();
        setrlimit(RLIMIT_FSIZE, &limit);
        QCOMPARE(reopening, "");
        QCOMPARE(videosWhileFull, 1);
        VERIFY_CONTAINS(error, "p.eagle: The disk is full");
        p.reopen();
        QCOMPARE(p.everything(), before);
    }

    void aClosedProjectIsOneFileThatCanBeCopied() {
        ProjectFixture p;
        p.importText("tracks.csv", oneTrack);
        p.project.reset();
        QCOMPARE(QDir(p.scratch.path()).entryList({"p.eagle*"}), QStringList{"p.eagle"});
        const QByteArray bytes = readFile(p.path);
        QCOMPARE(countProject(Project(p.scratch.write("copy.eagle", bytes))).keys, 2);
        p.reopen();
        errorOf([&] { p.importText("bad.csv", "nothing"); });
        p.project.reset();
        QCOMPARE(readFile(p.path), bytes);
    }

    void aNewerOrForeignFileIsRefusedUntouched() {
        ProjectFixture p;
        p.project.reset();
        SQLite::Database(p.path.toStdString(), SQLite::OPEN_READWRITE)
            .exec("PRAGMA user_version = 999");
        SQLite::Database(p.scratch.path("other.db").toStdString(),
                         SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
            .exec("CREATE TABLE t(a)");
        for (const auto& [path, cause] :
             {std::pair(p.path, "newer"),
              {p.scratch.path("other.db"), "not an EAGLE project"},
              {p.scratch.write("text", "some words"), "not an EAGLE project"},
              {p.scratch.write("empty", ""), "not an EAGLE project"}}) {
            const QString file = path;
            const QByteArray bytes = readFile(file);
            VERIFY_CONTAINS(errorOf([&] { (void)Project(file); }), cause);
            VERIFY_CONTAINS(errorOf([&] { Project::create(file); }), "already");
            QCOMPARE(readFile(file), bytes);
        }
    }

    void aProjectOfFormat1OpensWholeWithItsHistory() {
        ProjectFixture p;
        p.path = p.scratch.write("old.eagle", readFile(sourcePath("tests/data/format-1.eagle")));
        p.reopen();
        const Labels labels = p.labels();
        QVERIFY(labels.video.split == Split::Test && labels.state(0) == ClipState::Done);
        QCOMPARE(labels.actions.size(), 2);
        QCOMPARE(labels.trackNamed("7")->label, "mug");
        QCOMPARE(labels.trackNamed("7")->keys.size(), 2);
        QCOMPARE(labels.trackNamed("9")->waiting.size(), 1);
        QCOMPARE(labels.pairs.size(), 10);
        QCOMPARE(stalePairs(labels).size(), 3U);
        p.undo();
        QVERIFY(stalePairs(p.labels()).empty());
        while (nextToUndo(*p.project)) {
            p.undo();
        }
        QCOMPARE(countProject(*p.project).videos, 0);
    }

    void aProjectOfFormat2OpensWholeAndItsOldRowsCanBeEditedAndRestored() {
        ProjectFixture p;
        p.path = p.scratch.write("old.eagle", readFile(sourcePath("tests/data/format-2.eagle")));
        p.reopen();
        const Labels labels = p.labels();
        QCOMPARE(labels.answers.size(), 10);
        QCOMPARE(labels.footage.frameCount(), 32);
        VERIFY_CONTAINS(labels.vocabulary, "beaker");
        QCOMPARE(loadDescriptions(*p.project).videos.at("P01_01").duration, 100500ms);
        p.apply({"Fill what is new", [](Labels& now) {
                     now.video.task = "Tea";
                     now.video.redacted = {{1s, 2s}};
                     now.actions[0].outcome = Action::Outcome::Wrong;
                     now.pairs[0].bulk = {7};
                     now.pairs.removeLast();
                     now.sampled = {0};
                 }});
        QVERIFY(p.labels().isRedacted(0) && p.labels().sampled == QSet{0});
        QVERIFY(p.labels().actions[0].outcome == Action::Outcome::Wrong);
        p.undo();
        QVERIFY(p.labels().video == labels.video && p.labels().actions == labels.actions);
        QVERIFY(p.labels().pairs == labels.pairs && p.labels().sampled.empty());
        while (nextToUndo(*p.project)) {
            p.undo();
        }
        QCOMPARE(countProject(*p.project).videos, 0);
        while (nextToRedo(*p.project)) {
            p.redo();
        }
        QCOMPARE(p.labels().video.task, "Tea");
        QVERIFY(p.labels().answers == labels.answers);
    }

    void anUpgradedProjectKeepsAnswersThatUndoCovers() {
        ProjectFixture p;
        p.path = p.scratch.write("old.eagle", readFile(sourcePath("tests/data/format-1.eagle")));
        p.reopen();
        const PairId pair = p.labels().pairs.front().id;
        const auto answerOf = [&](const QString& model) {
            return Answer{
                AnswerId::of(pair.value, model), pair, model, "Yes.", true, "{\"a\":1}", 7};
        };
        {
            // Never finished, as if it were killed.
            Step step(*p.project, "Answer", p.author, Step::Size::Results);
            for (const QString model : {"a", "b", "c"}) {
                changeVideo(step, p.labels(),
                            [&](Labels& labels) { labels.answers << answerOf(model); });
                if (model == u"a") {
                    p.undo();
                }
            }
        }
        p.reopen();
        QVERIFY(p.labels().answers == QList({answerOf("b"), answerOf("c")}));
        p.apply(edits::removeVideo(p.labels().video));
        QVERIFY(loadLabels(*p.project, VideoId::of(QString("v"))).answers.empty());
        p.undo();
        QCOMPARE(p.labels().answersTo(pair).size(), 2U);
        p.undo();
        QVERIFY(p.labels().answers.empty() && p.labels().pairs.size() == 10);
    }

    void clipLengthsAreFixedOncePairsExist() {
        ProjectFixture p;
        p.importText("videos.csv", "video,duration\nv,40\n");
        changeClipRules(*p.project, p.author, {.length = 8s});
        QCOMPARE(countProject(*p.project).clips, 5);
        p.apply(edits::addPair(PairId::random(), 0, {"", "Q?", "A."}));
        VERIFY_CONTAINS(errorOf([&] { changeClipRules(*p.project, p.author, {}); }), "fixed");
    }
};

EAGLE_TEST(HistoryTest)
#include "history_test.moc"
