#include "core/instruct/claims.h"
#include "core/instruct/phrases.h"
#include "core/instruct/staleness.h"
#include "core/instruct/templates.h"
#include "core/tracks/corrections.h"
#include "tests/support/test.h"
#include "tests/support/values.h"

using namespace eagle;
using namespace eagle::test;

class PairsTest : public QObject {
    Q_OBJECT

    static Labels withPairs(std::initializer_list<std::array<QString, 3>> texts) {
        Labels labels = kitchenLabels();
        for (const auto& [name, question, answer] : texts) {
            Pair pair{.id = PairId::of(name),
                      .name = name,
                      .clip = 1,
                      .question = question,
                      .answer = answer};
            markFresh(pair, labels, clipContext(labels, 1));
            labels.pairs << pair;
        }
        return labels;
    }

    static QString staleAfter(Labels labels, const std::function<void(Labels&)>& change) {
        change(labels);
        labels.sort();
        QStringList names;
        for (const Pair& pair : std::as_const(labels.pairs)) {
            if (isStale(pair, labels)) {
                names << pair.name;
            }
        }
        return names.join(' ');
    }

private Q_SLOTS:
    void theContextHoldsPastCurrentFutureAndSamples() {
        const ClipContext context = clipContext(kitchenLabels(), 1);
        QCOMPARE(textsOf(context.past), QStringList{"open fridge"});
        QCOMPARE(currentText(context.current.front()), "<1.0,3.5> open drawer");
        QCOMPARE(textsOf(context.future), QStringList{"wash knife"});
        QCOMPARE(context.trajectories.front().points.size(), 16U);
        QVERIFY(pointsText(context.trajectories.front())
                    .startsWith("[0.0, 0.1, 0.5], [1.0, 0.15, 0.5]"));
    }

    void guessesStayOutOfTheContext() {
        Labels labels = kitchenLabels();
        labels.tracks = {trackThrough("1", "cup", {{17.2, 0.2}, {22, 0.6}}, Origin::Sparse)};
        QCOMPARE(pointsText(clipContext(labels, 1).trajectories.front()), "[6.0, 0.6, 0.5]");
    }

    void everyTimeAndPointThatTemplatesStateIsInTheLabels() {
        std::set<QString> questions;
        std::set<QString> types;
        for (int variant = 0; variant < 40; ++variant) {
            Labels labels = kitchenLabels();
            labels.video.name += QString::number(variant);
            const ClipContext context = clipContext(labels, 1);
            const QList<Pair> pairs = templatePairs(labels, 1);
            QVERIFY(pairs.size() >= 11 && pairs == templatePairs(labels, 1));
            for (const Pair& pair : pairs) {
                questions.insert(pair.question);
                types.insert(pair.type);
                QVERIFY(!isStale(pair, labels));
                for (const Claim& claim : claimsIn(pair.answer)) {
                    const auto isAction = [&](const Action& action) {
                        const QString said = pair.question + pair.answer;
                        return action.range == claim.time &&
                               (said.contains(ActionPhrase::of(action.text).base) ||
                                said.contains(ActionPhrase::of(action.text).present));
                    };
                    const auto isTrack = [&](const Track& track) {
                        return (pair.question + pair.answer).contains(track.label) &&
                               trustedCentre(track, 16s + claim.time->start, labels.footage) ==
                                   claim.point;
                    };
                    QVERIFY2(claim.time &&
                                 (claim.point ? std::ranges::any_of(labels.tracks, isTrack)
                                              : claim.time->empty() ||
                                                    std::ranges::any_of(context.current, isAction)),
                             qPrintable(pair.answer));
                }
            }
        }
        QCOMPARE(qsizetype(types.size()), pairTypes().size() - 2); // It has no task and no steps.
        QVERIFY(questions.size() > 60);
    }

    void aLabelIsNeverTakenForAPattern() {
        Labels labels = kitchenLabels();
        labels.actions = {actionAt(17, 18, "add 50%2 of %1")};
        VERIFY_CONTAINS(templatePairs(labels, 1).front().answer, "add 50%2 of %1");
    }

    /// A template's pair is stale exactly if the template now writes something else under its id.
    void aCorrectionMakesExactlyTheAffectedTemplatePairsStale() {
        const std::vector<std::function<void(Labels&)>> corrections{
            [](Labels& l) { l.actions[2].range.end += 500ms; },
            [](Labels& l) { l.actions[3].text = "peel onion"; },
            [](Labels& l) { l.actions[0].text = "open oven"; },
            [](Labels& l) { l.actions[4].text = "dry knife"; },
            [](Labels& l) { l.tracks[1].label = "right hand"; },
            [](Labels& l) {
                std::ranges::for_each(l.tracks[0].keys, [](Key& key) { key.box.y = 0.2; });
            }};
        for (int variant = 0; variant < 10; ++variant) {
            for (const auto& correct : corrections) {
                Labels labels = kitchenLabels();
                labels.video.name += QString::number(variant);
                labels.pairs = templatePairs(labels, 1);
                correct(labels);
                const QList<Pair> now = templatePairs(labels, 1);
                for (const Pair& pair : std::as_const(labels.pairs)) {
                    const auto same = std::ranges::find(now, pair.id, &Pair::id);
                    const bool changed = same == now.end() || same->question != pair.question ||
                                         same->answer != pair.answer;
                    QVERIFY2(isStale(pair, labels) == changed,
                             qPrintable(pair.question + ' ' + pair.answer));
                }
            }
        }
    }

    void aCorrectionMakesExactlyTheAffectedFreeTextPairsStale() {
        const Labels labels =
            withPairs({{"when", "When is the drawer opened?", "From 1.0 to 3.5 seconds."},
                       {"what", "What happens last?", "The person is cutting an onion."},
                       {"other-words", "When do they grab the blade?", "Between 4 and 6 seconds."},
                       {"early", "Where is the knife at 2 s?", "At (0.2, 0.5)."},
                       {"late", "Where is the knife at 14 s?", "At (0.7, 0.5)."},
                       {"hand", "Where is the left hand?", "On the right of the picture."},
                       {"next", "What comes next?", "They will wash the knife."},
                       {"general", "What room is this?", "A kitchen."}});
        QCOMPARE(staleAfter(labels, [](Labels&) {}), "");
        QCOMPARE(staleAfter(labels, [](Labels& l) { l.actions[1].range.start += 1s; }), "when");
        QCOMPARE(staleAfter(labels, [](Labels& l) { l.actions[2].range.end += 1s; }),
                 "other-words");
        QCOMPARE(staleAfter(labels, [](Labels& l) { l.actions[3].range.end += 1s; }), "");
        QCOMPARE(staleAfter(labels, [](Labels& l) { l.actions[3].text = "cut leek"; }), "what");
        QCOMPARE(staleAfter(labels, [](Labels& l) { l.actions.removeLast(); }), "next");
        QCOMPARE(staleAfter(
                     labels,
                     [](Labels& l) { setBox(l.tracks[0], 18s, {0.5, 0.5, 0.1, 0.1}, l.footage); }),
                 "early");
        QCOMPARE(staleAfter(
                     labels,
                     [](Labels& l) { setBox(l.tracks[1], 18s, {0.5, 0.5, 0.1, 0.1}, l.footage); }),
                 "hand");
        QCOMPARE(staleAfter(labels, [](Labels& l) { l.tracks.removeFirst(); }), "early late");
        QCOMPARE(
            staleAfter(labels, [](Labels& l) { l.tracks[0].hidden = l.tracks[0].locked = true; }),
            "");
    }
};

EAGLE_TEST(PairsTest)
#include "pairs_test.moc"
