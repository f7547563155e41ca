#include "core/instruct/repair.h"
#include "tests/support/test.h"
#include "tests/support/values.h"

#include <random>

#include <QRegularExpression>

using namespace eagle;
using namespace eagle::test;

// In clip 1 of the kitchen: open drawer from 1 to 3.5 s, take knife from 4 to 6, cut onion from 10
// to
// 14. The knife is at (0.3, 0.5) from 4 to 8 s, and the left hand at (0.8, 0.5) at 5 s.
class ChecksTest : public QObject {
    Q_OBJECT

    static PairCheck check(const QString& question, const QString& answer,
                           const Labels& labels = kitchenLabels()) {
        return checkPair({.clip = 1, .question = question, .answer = answer}, labels,
                         clipContext(labels, 1));
    }

    static std::optional<Pair> repair(const QString& question, const QString& answer) {
        static const Labels labels = kitchenLabels();
        return repaired({.clip = 1, .question = question, .answer = answer}, labels,
                        clipContext(labels, 1));
    }

    /// A letter for each claim: unchecked, right, wrong or outside.
    static QString verdictsOf(const PairCheck& checked) {
        QString letters;
        for (const CheckedClaim& claim : checked.claims) {
            letters += "urwo"[static_cast<int>(claim.verdict)];
        }
        return letters;
    }

private Q_SLOTS:
    void claimsAreJudgedAndRepaired_data() {
        QTest::addColumn<QString>("answer");
        QTest::addColumn<QString>("verdicts");
        QTest::addColumn<QString>("repaired");
        const auto row = [](const char* answer, const char* verdicts, const char* repaired = "") {
            QTest::newRow(answer) << answer << verdicts << repaired;
        };
        row("They open the drawer from 1 to 3.5 seconds.", "r");
        row("They open the drawer from 2.50 to 5.00 seconds.", "w",
            "They open the drawer from 1.00 to 3.50 seconds.");
        row("From 0:11.5 to 0:15.5, the onion is chopped.", "w",
            "From 0:10.0 to 0:14.0, the onion is chopped.");
        row("The knife is grabbed at 8 s.", "w", "The knife is grabbed at 5.0 s.");
        row("The slicing starts at 10 s and ends at 12.5 s.", "rw",
            "The slicing starts at 10 s and ends at 14.0 s.");
        row("They cut the onion between [26.0, 30.0] seconds.", "o",
            "They cut the onion between [10.0, 14.0] seconds.");
        row("A dog barks at 40 seconds.", "o");
        // Another action's very times: it is the words that may be wrong, so a person must look.
        row("They open the drawer from 4.0 to 6.0 seconds.", "w");
        row("They sing from 7.3 to 8.8 seconds.", "u");
        row("The knife is in view from 2.2 to 7.7 seconds.", "u");
        row("From 1.0 to 6.0 seconds they open the drawer and take the knife.", "r");
        row("At 5 s the knife is at (0.31, 0.49).", "ur");
        row("At 5 s the knife is at (0.5, 0.6) and the left hand at x = 0.8, y = 0.5.", "uwr",
            "At 5 s the knife is at (0.30, 0.50) and the left hand at x = 0.8, y = 0.5.");
        row("knife: [[4.0, 0.3, 0.5], [5.0, -0.1, 0.5], [6.0, 0.3, 0.5]]", "rwr",
            "knife: [[4.0, 0.3, 0.5], [5.0, 0.30, 0.50], [6.0, 0.3, 0.5]]");
        row("The kettle is at (0.5, 0.1) at 5 s.", "uu");
        row("The kettle is at (1.2, 0.1).", "o");
        row("They cut a 1.5-inch piece for 3 seconds, in step 4.", "");
    }
    void claimsAreJudgedAndRepaired() {
        QFETCH(QString, answer);
        QFETCH(QString, verdicts);
        QFETCH(QString, repaired);
        const PairCheck checked = check("What happens?", answer);
        QCOMPARE(verdictsOf(checked), verdicts);
        QCOMPARE(repair("What happens?", answer).value_or(Pair()).answer, repaired);
        QVERIFY(repaired.isEmpty() || check("What happens?", repaired).problems.empty());
    }

    void theQuestionLendsItsSubjectAndItsTime() {
        QCOMPARE(verdictsOf(check("When is the onion cut?", "From 8.5 to 12.5 s.")), "w");
        QCOMPARE(verdictsOf(check("Where is the knife at 12 s?", "At (0.42, 0.61).")).back(), 'w');
        QCOMPARE(verdictsOf(check("Where is the knife at 12 s?", "At (0.71, 0.52).")).back(), 'r');
        QVERIFY(check("What happens from 11 to 13 s?", "From 11 to 13 s they cut the onion.")
                    .problems.empty());
    }

    void aNameWithMarksInItIsNotTakenForItsPart() {
        Labels labels = kitchenLabels();
        labels.tracks = {trackThrough("1", "cap:olive:oil", {{16, 0.459}, {31, 0.459}}),
                         trackThrough("2", "oil:olive", {{16, 0.789}, {31, 0.789}})};
        QCOMPARE(verdictsOf(check("Where?", "The cap:olive:oil is at (0.459, 0.5).", labels)), "r");
    }

    void aGuessProvesNothing() {
        Labels labels = kitchenLabels();
        labels.tracks = {trackThrough("1", "knife", {{16, 0.1}, {24, 0.3}}, Origin::Sparse)};
        QCOMPARE(verdictsOf(check("Where?", "The knife is at (0.9, 0.9) at 4 s.", labels)), "uu");
        QCOMPARE(verdictsOf(check("Where?", "The knife is at (0.9, 0.9) at 8 s.", labels)), "wu");
    }

    void aProjectsSynonymsTieOtherWords() {
        Labels labels = kitchenLabels();
        const QString answer = "The shiv is at (0.6, 0.1) at 5 s.";
        QCOMPARE(verdictsOf(check("Where?", answer, labels)), "uu");
        labels.vocabulary = "Knife; shiv";
        QCOMPARE(verdictsOf(check("Where?", answer, labels)), "wu");
    }

    void leaksAndTwinsAreFlagged() {
        QVERIFY(check("Why?", "Based on the provided annotations, to cook.").problems.at(0).kind ==
                Problem::Kind::Leak);
        QVERIFY(
            check("Why?", "In the future they will read the list on the label.").problems.empty());
        Labels labels = kitchenLabels();
        labels.pairs = {{PairId{1}, "a", 1, 0, {}, "What is cut?", "An onion."},
                        {PairId{2}, "b", 1, 1, {}, "what is cut", "An  onion!"},
                        {PairId{3}, "c", 1, 2, {}, "What is cut?", "A leek."}};
        const auto failing = [&] {
            QString names;
            for (const Pair& pair : std::as_const(labels.pairs)) {
                names += checkPair(pair, labels, clipContext(labels, 1)).problems.empty()
                             ? ""
                             : pair.name;
            }
            return names;
        };
        QCOMPARE(failing(), "b");
        labels.pairs[1].status = PairStatus::Accepted;
        QCOMPARE(failing(), "a");
    }

    void aRepairChangesNothingButNumbers() {
        const QStringList parts =
            QString(
                "the knife|left hand|opens drawer|cut onion|from|to|and|at|between|s|(|)|[|]|,|.|-|"
                "x =|y =|0.3|0.55|2|12.25|0:05|99999999999|starts|until|\n|İ|🔪")
                .split('|');
        static const QRegularExpression numbers("[-\\d.:]");
        std::mt19937 random(1);
        int repairs = 0;
        for (int trial = 0; trial < 20000; ++trial) {
            std::array<QString, 2> texts;
            for (int word = int(random() % 24); word >= 0; --word) {
                texts.at(word % 4 == 0 ? 0 : 1) +=
                    parts[random() % parts.size()] + (random() % 5 ? " " : "");
            }
            if (auto repaired = repair(texts[0], texts[1])) {
                ++repairs;
                QCOMPARE(repaired->question.remove(numbers), texts[0].remove(numbers));
                QCOMPARE(repaired->answer.remove(numbers), texts[1].remove(numbers));
            }
        }
        QVERIFY(repairs > 100);
    }
};

EAGLE_TEST(ChecksTest)
#include "checks_test.moc"
