#include "core/instruct/audit.h"
#include "core/instruct/doubt.h"
#include "core/instruct/staleness.h"
#include "core/workflows/audit.h"
#include "core/workflows/generate.h"
#include "core/workflows/review.h"
#include "core/workflows/review_edits.h"
#include "tests/core/workflows/project_fixture.h"

using namespace eagle;
using namespace eagle::test;

class AuditingTest : public QObject {
    Q_OBJECT

    static void addKitchen(const ProjectFixture& p, const QByteArray& answers) {
        p.importText("videos.csv", "video,duration\nv,16\n");
        p.importText("actions.csv", "video,start,end,text\nv,1,3.5,open drawer\nv,6,9,cut onion\n");
        p.importText("tracks.csv",
                     "video,track,label,time,x,y\nv,1,knife,0,0.3,0.5\nv,1,knife,15,0.3,0.5\n");
        p.importText("qa.tsv",
                     "video\tclip\tquestion\tanswer\n" +
                         QByteArray("v\t0\tWhat?\t" + answers).replace("\n", "\nv\t0\tWhat?\t"));
    }

private Q_SLOTS:
    void theIntervalIsWilsons() {
        // As scipy.stats.binomtest(k, n).proportion_ci(method="wilson") gives them.
        for (const auto& [errors, judged, low, high] : {std::tuple(81, 263, 0.2553, 0.3662),
                                                        {15, 148, 0.0624, 0.1605},
                                                        {0, 20, 0.0, 0.1611},
                                                        {1, 29, 0.0061, 0.1718}}) {
            COMPARE_NEAR(errorRate(errors, judged).low, low, 5e-5);
            COMPARE_NEAR(errorRate(errors, judged).high, high, 5e-5);
        }
    }

    void aBulkAcceptanceIsRecordedAndAudited() {
        const ProjectFixture p;
        QByteArray answers = "They open the drawer from 3 to 5.5 s.";
        for (char letter = 'a'; letter < 'u'; ++letter) {
            answers += "\nIt is " + QByteArray(1, letter);
        }
        addKitchen(p, answers);
        p.apply(edits::judgePairs({p.labels().pairs[1]}, PairStatus::Accepted));
        const ReviewReport report = reviewPairs(*p.project, p.author, {}, {PairStatus::Accepted});
        QVERIFY(report.changed == 19 && report.failingLeft == 1 && report.acceptedBefore == 1);
        QVERIFY(!p.labels().pairs[1].bulk && p.labels().pairs[2].bulk);
        p.apply(edits::judgePairs({p.labels().pairs[2]}, PairStatus::Accepted));
        QCOMPARE(listBulks(*p.project).at(0).pairs, 18);

        const auto drawn = [&] {
            QList<Pair> pairs = p.labels().pairs;
            pairs.removeIf([](const Pair& pair) { return pair.audit != Audit::Drawn; });
            return pairs;
        };
        drawAudit(*p.project, p.author, {}, 5, 1);
        const QList<Pair> other = drawn();
        p.undo();
        QCOMPARE(drawAudit(*p.project, p.author, {}, 5, 2), 5);
        const QList<Pair> sample = drawn();
        QVERIFY(sample.size() == 5 && sample != other);
        reviewPairs(*p.project, p.author, {.audit = true}, {PairStatus::Accepted});
        QCOMPARE(drawn().size(), 5); // Another acceptance in bulk reads none of them.
        VERIFY_CONTAINS(errorOf([&] { p.apply(edits::deletePair(sample[0])); }), "audit");
        p.apply(edits::judgePairs({sample[0]}, PairStatus::Rejected));
        p.apply(edits::rewordPair(sample[1], {"", "What?", "Something else."}));
        VERIFY_CONTAINS(auditSummary(listBulks(*p.project).at(0)), "once the other 3 are read");
        p.apply(edits::judgePairs(drawn() << *p.labels().find(sample[1].id), PairStatus::Accepted));
        QCOMPARE(auditSummary(listBulks(*p.project).at(0)),
                 "2 of 5 were wrong: 40.0% (95% interval 11.8% to 76.9%).");
    }

    void onlyNumbersThatAloneHaveMovedAreRefreshed() {
        const ProjectFixture p;
        addKitchen(p, "They open the drawer from 1.0 to 3.5 s.\nThey cut the onion between 6 and 9 "
                      "s, and the knife is at (0.3, 0.5) at 7 s.");
        generatePairs(*p.project, p.author, {.types = {"detailed_description"}});
        p.apply(edits::moveAction(p.labels().actions[0], {1200ms, 3500ms}));
        p.apply(edits::moveAction(p.labels().actions[1], {7500ms, 10500ms}));
        p.importText("tracks.csv",
                     "video,track,label,time,x,y\nv,1,knife,0,0.35,0.5\nv,1,knife,15,0.35,0.5\n");
        QCOMPARE(stalePairs(p.labels()).size(), 3U);
        QCOMPARE(
            reviewPairs(*p.project, p.author, {}, {.status = PairStatus::Accepted, .refresh = true})
                .changed,
            3);
        const QList<Pair> pairs = p.labels().pairs;
        QCOMPARE(pairs[0].answer, "They open the drawer from 1.2 to 3.5 s.");
        QCOMPARE(
            pairs[1].answer,
            "They cut the onion between 7.5 and 10.5 s, and the knife is at (0.35, 0.50) at 7 s.");
        VERIFY_CONTAINS(pairs[2].answer, "10.5 seconds");
        QVERIFY(doubtsOf(p.labels()).empty());

        p.apply(edits::rewordAction(p.labels().actions[0], "open fridge"));
        for (const Pair& pair : {pairs[0], pairs[2]}) {
            VERIFY_CONTAINS(errorOf([&] { p.apply(edits::refreshPair(pair)); }), "numbers alone");
        }
    }

    void aRepairCanBeTakenBackAndACheckOverruledUntilALabelChanges() {
        const ProjectFixture p;
        const QString answer = "They open the drawer from 3 to 5.5 s.";
        addKitchen(
            p, answer.toUtf8() +
                   "\nThe cat jumps at 12 s.\nIt is a kitchen.\nThey cut the onion from 6 to 9 s.");
        const auto doubtAt = [&](int place) {
            return doubtsOf(p.labels())[p.labels().pairs[place].id];
        };
        QVERIFY(doubtAt(0).failing && doubtAt(0).weight > doubtAt(1).weight &&
                doubtAt(1).weight > doubtAt(2).weight && doubtAt(2).weight > doubtAt(3).weight);
        p.apply(edits::repairPair(p.labels().pairs[0]));
        QVERIFY(!doubtAt(0).failing && doubtAt(0).weight > doubtAt(1).weight);
        p.apply(edits::unrepairPair(p.labels().pairs[0]));
        QCOMPARE(p.labels().pairs[0].answer, answer);
        p.apply(edits::dismissProblems({p.labels().pairs[0]}, true));
        QVERIFY(!doubtAt(0).failing);
        VERIFY_CONTAINS(errorOf([&] { p.apply(edits::repairPair(p.labels().pairs[0])); }),
                        "surely wrong");
        p.apply(edits::moveAction(p.labels().actions[0], {1s, 3s}));
        QVERIFY(doubtAt(0).failing);
    }
};

EAGLE_TEST(AuditingTest)
#include "auditing_test.moc"
