#include "core/instruct/checks.h"
#include "core/instruct/repair.h"
#include "core/instruct/staleness.h"
#include "core/instruct/templates.h"
#include "tests/support/test.h"
#include "tests/support/values.h"

#include <random>

using namespace eagle;
using namespace eagle::test;

/// Pairs about narrations, activities, bystanders and steps.
class KindsTest : public QObject {
    Q_OBJECT

    using Kind = Action::Kind;
    using Outcome = Action::Outcome;

    static Action labelled(Kind kind, double start, double end, const QString& text,
                           Outcome outcome = Outcome::Unknown) {
        Action action = actionAt(start, end, text);
        action.kind = kind;
        action.outcome = outcome;
        return action;
    }

    static Labels videoWith(const QList<Action>& actions, const QString& name = "v") {
        Labels labels{.video = {.id = VideoId::of(name), .name = name, .statedDuration = 160s},
                      .actions = actions};
        labels.sort();
        return labels;
    }

    static QString textOf(const Labels& labels, const QString& type = {}) {
        QString text;
        for (const Pair& pair : templatePairs(labels, 0)) {
            text +=
                type.isEmpty() || pair.type == type ? pair.question + ' ' + pair.answer + '\n' : "";
        }
        return text;
    }

    static Labels cooking(Outcome outcome, int variant) {
        Labels labels = videoWith({labelled(Kind::Step, 2, 9, "Pour 1 egg into the cup", outcome),
                                   labelled(Kind::Step, 90, 99, "Slice the bread")},
                                  QString::number(variant));
        labels.video.task = "Egg Sandwich";
        labels.video.skippedSteps = {"Toast the muffin"};
        return labels;
    }

private Q_SLOTS:
    void eachKindIsSpokenOfAsWhatItIs() {
        const QString text = textOf(
            videoWith({labelled(Kind::Activity, 0, 40, "water soil / plants"),
                       labelled(Kind::Narration, 2, 2, "unzips a bag and takes out the shears"),
                       labelled(Kind::Bystander, 5, 5, "A man X walks in"),
                       labelled(Kind::Narration, 8, 8, "cuts a twig (unsure)")}));
        for (const char* part :
             {"waters the soil or plants throughout the clip", "at about 2.0 seconds",
              "person unzip a bag and take out the shears?", "seems to cut a twig",
              "At about 5.0 seconds, a man X walks in."}) {
            VERIFY_CONTAINS(text, part);
        }
        QVERIFY(!text.contains("person a man", Qt::CaseInsensitive) && !text.contains("unsure"));
    }

    void onlyAStepThatIsLabelledCorrectIsCalledSo() {
        QString all;
        for (int variant = 0; variant < 30; ++variant) {
            const QString right = textOf(cooking(Outcome::Correct, variant), "step_verification");
            QVERIFY(right.contains(QRegularExpression("\\? Yes.* correctly")));
            const QString wrong = textOf(cooking(Outcome::Wrong, variant));
            QVERIFY(wrong.contains(QRegularExpression("\\? No.*(mistake|not done correctly)")));
            QVERIFY2(!wrong.contains("pours"), qPrintable(wrong));
            const QString unknown = textOf(cooking(Outcome::Unknown, variant));
            QVERIFY(!unknown.contains(QRegularExpression("correct|mistake|it right")));
            all += unknown;
        }
        for (const char* pattern :
             {"the muffin.*\\? No. The person skips", "slices? the bread.*\\? No. Here",
              "pours? 1 egg.*\\? Yes", "\"Egg Sandwich\"\\? Yes", "\\? No.*\"Egg Sandwich\""}) {
            QVERIFY2(all.contains(QRegularExpression(pattern)), pattern);
        }
        QVERIFY(!all.contains(QRegularExpression("(muffin|bread).*\\? Yes")));
    }

    void aPairThatTemplatesWouldNowWordOtherwiseIsStale() {
        const std::vector<std::function<void(Labels&)>> changes{
            [](Labels& l) { l.actions[0].outcome = Outcome::Wrong; },
            [](Labels& l) { l.actions[0].outcome = Outcome::Unknown; },
            [](Labels& l) { l.actions[0].text = "Crack 1 egg into the cup"; },
            [](Labels& l) { l.actions[0].kind = Kind::Bystander; },
            [](Labels& l) { l.recipe.prepend("Wash the cup"); },
            [](Labels& l) { l.video.task = "Omelette"; },
            [](Labels& l) { l.video.skippedSteps.clear(); }};
        for (int variant = 0; variant < 12; ++variant) {
            for (const auto& change : changes) {
                Labels labels = cooking(Outcome::Correct, variant);
                labels.recipe = {"Pour 1 egg into the cup."};
                const QList<Pair> before = templatePairs(labels, 0);
                change(labels);
                const QList<Pair> now = templatePairs(labels, 0);
                for (const Pair& pair : before) {
                    const auto same = std::ranges::find(now, pair.id, &Pair::id);
                    QVERIFY2(isStale(pair, labels) ||
                                 (same != now.end() && same->question == pair.question &&
                                  same->answer == pair.answer),
                             qPrintable(pair.name));
                }
            }
        }
    }

    void aModelsPairRestsOnTheStepsOutcome() {
        Labels labels = cooking(Outcome::Correct, 0);
        Pair pair{.question = "Was the egg poured properly?", .answer = "Yes, as the recipe says."};
        markFresh(pair, labels, clipContext(labels, 0));
        Labels other = labels;
        other.video.task = "Omelette";
        labels.actions[0].outcome = Outcome::Unknown;
        QVERIFY(isStale(pair, labels) && isStale(pair, other));
    }

    void anIntervalAroundAnInstantIsNoError() {
        const Labels labels = videoWith({labelled(Kind::Narration, 5, 5, "opens the drawer"),
                                         labelled(Kind::Narration, 12, 12, "picks up a knife")});
        const ClipContext context = clipContext(labels, 0);
        const auto problems = [&](const QString& answer) {
            return checkPair({.question = "What?", .answer = answer}, labels, context)
                .problems.size();
        };
        const auto mended = [&](const QString& answer) {
            return repaired({.question = "What?", .answer = answer}, labels, context)
                .value_or(Pair())
                .answer;
        };
        for (const char* answer : {"The person opens the drawer from 3.0 to 7.5 seconds.",
                                   "The drawer is opened between 0 and 16 seconds.",
                                   "The person starts to open the drawer at 3.5 s.",
                                   "The person finishes opening the drawer at 7 s."}) {
            QVERIFY2(problems(answer) == 0 && mended(answer).isEmpty(), answer);
        }
        const QString missed = "The person opens the drawer from 7.0 to 9.0 seconds.";
        QVERIFY(problems(missed) == 1 && mended(missed).isEmpty());
        QCOMPARE(mended("The person opens the drawer at 7.0 seconds."),
                 "The person opens the drawer at 5.0 seconds.");
    }

    void noTemplatePairFailsAmongMixedLabels() {
        const QStringList texts{
            "opens the drawer", "open drawer",     "closes the drawer",
            "picks up a knife", "takes the knife", "Wait until 25 seconds are up",
            "is at the sink",   "use phone",       "Stir at 3 s intervals (gently)"};
        std::mt19937 random(1);
        for (int variant = 0; variant < 600; ++variant) {
            QList<Action> actions;
            for (int i = 0; i < 7; ++i) {
                const auto kind = static_cast<Kind>(random() % 5);
                const double start = double(random() % 2000) / 100;
                const bool instant = kind == Kind::Narration || kind == Kind::Bystander;
                const QString& text = texts[qsizetype(random() % texts.size())];
                actions << labelled(kind, start,
                                    start + (instant ? 0 : 0.5 + double(random() % 90) / 10),
                                    kind == Kind::Bystander ? "Man X " + text : text,
                                    static_cast<Outcome>(kind == Kind::Step ? random() % 3 : 0));
            }
            Labels labels = videoWith(actions, QString::number(variant));
            labels.video.task = "Making tea";
            labels.pairs = templatePairs(labels, 0);
            for (const Pair& pair : std::as_const(labels.pairs)) {
                const PairCheck check = checkPair(pair, labels, clipContext(labels, 0));
                QVERIFY2(check.problems.empty(),
                         qPrintable(pair.question + ' ' + pair.answer + ' ' +
                                    (check.problems.empty() ? "" : check.problems[0].message)));
            }
        }
    }
};

EAGLE_TEST(KindsTest)
#include "kinds_test.moc"
