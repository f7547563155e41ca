#include "core/instruct/staleness.h"
#include "core/media/video_index.h"
#include "core/workflows/frame.h"
#include "core/workflows/generate.h"
#include "core/workflows/review.h"
#include "core/workflows/review_edits.h"
#include "tests/core/workflows/project_fixture.h"
#include "tests/support/counter_clips.h"
#include "tests/support/test.h"
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace eagle;
using namespace eagle::test;

class ExportTest : public QObject {
    Q_OBJECT

    static constexpr const char* threeClips =
        "video,clip,question,answer,id,status\nv,0,Q0,A0,a,accepted\nv,1,Q1,A1,b,accepted\nv,2,Q2,"
        "A2,c,accepted\n";

    static ExportReport toLlava(const ProjectFixture& p, const Selection& selection = {},
                                const Progress& progress = {}) {
        return exportProject(*p.project, {"llava", p.scratch.path("set"), selection}, progress);
    }

    static QString idsIn(const ProjectFixture& p) {
        QString ids;
        for (const QJsonValue record :
             QJsonDocument::fromJson(readFile(p.scratch.path("set/data.json"))).array()) {
            ids += record["id"].toString();
        }
        return ids;
    }

private Q_SLOTS:
    void clipsAreCutOnTheFramesThatAreShownAndStored_data() {
        QTest::addColumn<QString>("rate");
        QTest::addColumn<int>("frames");
        QTest::addColumn<QString>("options");
        QTest::addColumn<QList<int>>("starts");
        const QString h264 = "-c:v libx264 -preset veryfast -bf 3 -g 50";
        QTest::newRow("25") << "25" << 830 << h264 << QList{0, 400, 800, 830};
        QTest::newRow("29.97") << "30000/1001" << 990 << h264 << QList{0, 480, 959, 990};
        QTest::newRow("59.94") << "60000/1001" << 1950 << h264 << QList{0, 959, 1918, 1950};
        QTest::newRow("variable")
            << "30" << 500
            << "-vf setpts=if(lt(N\\,240)\\,N\\,240+3*(N-240)) -vsync passthrough " + h264
            << QList{0, 320, 480, 500};
    }

    void clipsAreCutOnTheFramesThatAreShownAndStored() {
        QFETCH(QString, rate);
        QFETCH(int, frames);
        QFETCH(QString, options);
        QFETCH(QList<int>, starts);
        ProjectFixture p;
        p.import({{counterClip(p.scratch.path("v.mp4"), frames, rate, options),
                   p.scratch.write("q.csv", threeClips),
                   p.scratch.write("t.csv", "video,track,label,time,x,y\nv,1,dot,32,0.5,0.5\n")}});
        QCOMPARE(toLlava(p).clips, 3);
        const QJsonArray records =
            QJsonDocument::fromJson(readFile(p.scratch.path("set/data.json"))).array();
        QCOMPARE(records[1]["conversations"][0]["value"].toString(), "<image>\nQ1");
        QCOMPARE(records[1]["conversations"][1]["value"].toString(), "A1");
        const Footage footage = p.labels().footage;
        for (int clip = 0; clip < 3; ++clip) {
            const QString cut = p.scratch.path("set/" + records[clip]["video"].toString());
            std::vector<int> expected(starts[clip + 1] - starts[clip]);
            std::iota(expected.begin(), expected.end(), starts[clip]);
            QCOMPARE(countersIn(cut), expected);
            COMPARE_NEAR(
                toSeconds(indexVideo(cut).frames.starts().back()),
                toSeconds(footage.timeOf({expected.back()}) - footage.timeOf({expected.front()})),
                1e-4);
        }
        QVERIFY(p.table("tracks").contains(fill(QString(",32.000000,%1,"), starts[2]).toUtf8()));
        QCOMPARE(saveFrame(p.scratch.path("v.mp4"), Time(32s), p.scratch.path("f.png")).frame.value,
                 starts[2]);
        QCOMPARE(counterIn(QImage(p.scratch.path("f.png"))), starts[2]);
    }

    void onlyAcceptedFreshPairsWithFootageGoToTrainers() {
        ProjectFixture p;
        p.import({{counterClip(p.scratch.path("v.mp4"), 200, "5"),
                   p.scratch.write("videos.csv", "video,duration\nv,60\n"),
                   p.scratch.write("a.csv", "video,start,end,text\nv,1,2,take cup\n"),
                   p.scratch.write(
                       "q.csv", "video,clip,question,answer,id,status\nv,0,Q,A,a,accepted\nv,0,Q,B,"
                                "b,pending\nv,0,Q,C,c,rejected\n"
                                "v,0,When?,They take the cup from 1 to 2 s.,d,accepted\nv,0,Q,See "
                                "<video>,e,accepted\nv,1,Q,A,f,accepted\nv,2,Q,A,g,accepted\n")}});
        p.apply(edits::moveAction(p.labels().actions[0], {1s, 2400ms}));
        p.apply(edits::markClips({1}, ClipState::Unusable));
        const QString summary = toLlava(p).summary();
        QCOMPARE(idsIn(p), "a");
        for (const char* reason :
             {"1: not reviewed", "1: rejected", "1: stale", "1: their text contains <video>",
              "1: their clip is marked unusable", "1: their clip's footage is missing"}) {
            VERIFY_CONTAINS(summary, reason);
        }
        toLlava(p, {.statuses = {PairStatus::Accepted, PairStatus::Pending}});
        QCOMPARE(idsIn(p), "ab");
        QCOMPARE(reviewPairs(*p.project, p.author, {}, {PairStatus::Accepted}).staleLeft, 1);
        reviewPairs(*p.project, p.author, {.pairIds = {"d"}}, {PairStatus::Accepted});
        toLlava(p);
        QCOMPARE(idsIn(p), "abd");
        VERIFY_CONTAINS(errorOf([&] { toLlava(p, {.clips = {2}}); }), "no pairs to export");
        QCOMPARE(idsIn(p), "abd");
    }

    void aCancelledExportLeavesNothingAndResumes() {
        ProjectFixture p;
        p.import({{counterClip(p.scratch.path("v.mp4"), 200, "5"),
                   p.scratch.write("q.csv", threeClips)}});
        const auto listing = [&] {
            return QDir(p.scratch.path()).entryList(QDir::AllEntries | QDir::Hidden);
        };
        const QStringList before = listing();
        QCOMPARE(errorOf([&] { toLlava(p, {}, cancelledAt(0.8)); }), "Cancelled.");
        QCOMPARE(errorOf([&] {
                     exportProject(*p.project, {"qa", p.scratch.path("qa.csv")}, cancelledAt(0));
                 }),
                 "Cancelled.");
        QCOMPARE(listing(), before);
        std::set<QString> stages;
        toLlava(p, {}, {[&](const QString& stage, double) { stages.insert(stage); }, {}});
        QVERIFY(stages.contains("Cutting v_0002.mp4") && !stages.contains("Cutting v_0000.mp4"));
        QCOMPARE(countersIn(p.scratch.path("set/videos/v_0001.mp4")).front(), 80);
        QCOMPARE(QDir(p.scratch.path("set"))
                     .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 (QStringList{"data.json", "videos"}));
    }

    void anExportNeverReplacesWhatIsNotAnExport() {
        ProjectFixture p;
        p.import({{counterClip(p.scratch.path("v.mp4"), 200, "5"),
                   p.scratch.write("q.csv", threeClips)}});
        toLlava(p);
        p.scratch.write("set/videos/holiday.mp4", "mine");
        VERIFY_CONTAINS(errorOf([&] { toLlava(p); }), "other than an earlier export");
        QCOMPARE(readFile(p.scratch.path("set/videos/holiday.mp4")), "mine");
        VERIFY_CONTAINS(errorOf([&] { exportProject(*p.project, {"qa", p.path}); }), "must end in");
    }

    void aVideosIdCannotLeadOutOfTheFolder() {
        ProjectFixture p;
        p.import({{counterClip(p.scratch.path("v.mp4"), 10, "5")}, {}, "../../v"});
        p.importText("q.csv", "video,clip,question,answer,status\n../../v,0,Q,A,accepted\n");
        toLlava(p);
        QCOMPARE(QDir(p.scratch.path("set/videos")).entryList({"*.mp4"}).size(), 1);
    }

    void keysOnFrames1And5GiveFiveRowsWithEveryFrame() {
        ProjectFixture p;
        p.import(
            {{counterClip(p.scratch.path("v.mp4"), 10, "10"),
              p.scratch.write("t.csv", "video,track,label,frame,x,y,visible\n"
                                       "v,1,a,1,0.1,0.5,\nv,1,a,5,0.5,0.5,\nv,2,b,1,0.1,0.1,1\nv,2,"
                                       "b,2,0.1,0.1,1\nv,2,b,3,,,0\nv,2,b,5,0.1,0.1,1\n")}});
        QStringList rows;
        for (const QString& line :
             QString(p.table("tracks", true)).trimmed().split('\n').sliced(1)) {
            rows << line.section(',', 2, 2) + line.section(',', 4, 5);
        }
        QCOMPARE(rows.join(' '), "a1,0.1 a2,0.2 a3,0.3 a4,0.4 a5,0.5 b1,0.1 b2,0.1 b3, b5,0.1");
    }

    void generatingAgainUpdatesUntouchedPairsAndLeavesReviewedOnes() {
        ProjectFixture p;
        p.importText("a.csv", "video,start,end,text\nv,1,2,take cup\nv,3,4,wash cup\n");
        const auto generate = [&] { return generatePairs(*p.project, p.author, {}).written; };
        QVERIFY(generate() >= 6);
        QCOMPARE(generate(), 0);
        const Pair details = p.labels().pairs[1];
        p.apply(edits::judgePairs({details}, PairStatus::Accepted));
        p.apply(edits::moveAction(p.labels().actions[0], {1s, 2500ms}));
        QVERIFY(stalePairs(p.labels()).size() > 1);
        QVERIFY(generate() > 0);
        QVERIFY(stalePairs(p.labels()) == std::set{details.id});
        QCOMPARE(p.labels().pairs[1].answer, details.answer);
        refreshDoubts(*p.project);
        QCOMPARE(summariseClips(*p.project, {.staleOnly = true}).begin()->second.matching, 1);
        p.apply(edits::rewritePair(details));
        VERIFY_CONTAINS(p.labels().pairs[1].answer, "2.5 seconds");
        QVERIFY(stalePairs(p.labels()).empty());
    }
};

EAGLE_TEST(ExportTest)
#include "export_test.moc"
