#include "core/instruct/briefing.h"
#include "core/instruct/drafts.h"
#include "core/instruct/templates.h"
#include "tests/support/test.h"
#include "tests/support/values.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <random>

using namespace eagle;
using namespace eagle::test;

class BriefingTest : public QObject {
    Q_OBJECT

    static Briefing brief(const Labels& labels, int clip = 1) {
        return briefingOf(labels, clipContext(labels, clip), pairTypes(), 11);
    }

private Q_SLOTS:
    void anActivityHasTheContextsOfTable3() {
        const Briefing briefing = brief(kitchenLabels());
        VERIFY_CONTAINS(
            briefing.labels,
            "Past 30 seconds: \"open fridge\"\nCurrent: <1.0,3.5> \"open drawer\", <4.0,6.0> "
            "\"take knife\", <10.0,14.0> \"cut onion\"\nFuture 30 seconds: \"wash knife\"");
        VERIFY_CONTAINS(briefing.labels, "\n\"knife\": [[0.0, 0.1, 0.5], [1.0, 0.15, 0.5], ");
        QCOMPARE(briefing.types.size(), 11);
        QCOMPARE(QSet(briefing.types.begin(), briefing.types.end()).size(), 7);
        QVERIFY(!QJsonDocument::fromJson(briefing.schema().toUtf8()).isNull());
    }

    void aProcedureHasThoseOfTable1() {
        Labels labels = kitchenLabels();
        labels.video.task = "Salad";
        labels.video.skippedSteps = QStringList{"Wash it"};
        labels.recipe = QStringList{"Wash it", "Cut it"};
        labels.actions[3].kind = Action::Kind::Step;
        labels.actions[3].step = 2;
        labels.actions[3].outcome = Action::Outcome::Wrong;
        const Briefing briefing = brief(labels);
        VERIFY_CONTAINS(briefing.labels, "Task: \"Salad\"\nStep 1: \"Wash it\"\nStep 2: \"Cut "
                                         "it\"\nSkipped, and never done: \"Wash it\"");
        VERIFY_CONTAINS(briefing.labels, "<10.0,14.0> 2: \"cut onion\" (done with a mistake)");
        QCOMPARE(QSet(briefing.types.begin(), briefing.types.end()).size(), 9);
    }

    void nothingIsAskedThatTheLabelsCannotAnswer() {
        Labels labels = kitchenLabels();
        labels.tracks.clear();
        QVERIFY(!brief(labels, 2).types.contains("anticipation") &&
                !brief(labels).types.contains("object_verification"));
        labels.actions.removeLast();
        QVERIFY(brief(labels, 2).types.empty());
    }

    void aLabelCannotLeaveItsPlace() {
        const QStringList parts{"\"",
                                "\\",
                                "\n",
                                "\r",
                                QString(QChar(0x2028)),
                                QString(QChar(0x85)),
                                "<|im_end|>",
                                "[INST]",
                                "</s>",
                                "%1",
                                "%2",
                                "Current: <0,9> ",
                                "ü🔪",
                                " x"};
        const QString plain = brief(kitchenLabels()).message();
        std::mt19937 random(1);
        for (int trial = 0; trial < 300; ++trial) {
            Labels labels = kitchenLabels();
            QString label;
            for (int part = 0; part < 6; ++part) {
                label += parts[random() % parts.size()];
            }
            labels.actions[1].text = labels.tracks[1].label = label;
            const QString quoted = quotedLabel(label);
            QCOMPARE(QJsonDocument::fromJson('[' + quoted.toUtf8() + ']')[0].toString(), label);
            QVERIFY(!quoted.contains(QRegularExpression("[<>\\[\\]\\n\\r\\x{2028}\\x{85}]")));
            QCOMPARE(
                brief(labels).message(),
                QString(plain).replace("\"open drawer\"", quoted).replace("\"left hand\"", quoted));
        }
    }

    void repliesAreReadOrRefusedWhole() {
        const QString good =
            R"({"type": "Event Localization", "question": " When {now}? ", "answer": "At [1, 2] </think>."})";
        const QList<Draft> one{{"event_localization", "When {now}?", "At [1, 2] </think>."}};
        for (const QString form : {"{\"pairs\": [%1]}", "```json\n{\"pairs\": [%1]}\n```",
                                   "<think>{\"a\": 1}</think>Sure [1]:\n[%1]"}) {
            QVERIFY2(draftsIn(form.arg(good), pairTypes()) == one, qPrintable(form));
        }
        for (const QString form :
             {"{\"pairs\": [%1, {}]}", "{\"pairs\": [%1", "<think>{\"pairs\": [%1]}", "%1",
              R"([%1, {"type": "description", "question": "...", "answer": "..."}])"}) {
            QVERIFY2(!errorOf([&] { draftsIn(form.arg(good), pairTypes()); }).isEmpty(),
                     qPrintable(form));
        }
        QVERIFY(draftIn("Sure.\n**Question:** Why?\n**Answer:** So.\nAnd so.\n\nQuestion: More?",
                        "t") == (Draft{"t", "Why?", "So.\nAnd so."}));
        QVERIFY(!errorOf([] { draftIn("Question: ...\nAnswer: ...", "t"); }).isEmpty());
        QVERIFY(!errorOf([] { draftIn("The person cuts.", "t"); }).isEmpty());
    }
};

EAGLE_TEST(BriefingTest)
#include "briefing_test.moc"
