#include "core/instruct/claims.h"
#include "core/instruct/phrases.h"
#include "tests/support/test.h"

using namespace eagle;
using namespace eagle::test;

class ClaimsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void spellings_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("claims");
        const auto row = [](const char* text, const char* claims) {
            QTest::newRow(text) << text << claims;
        };
        row("opens it between [3.66, 5.0] seconds and closes it", "3.66-5");
        row("the drawer (3.66-5.0 seconds) and the board (after 9.0 seconds)", "3.66-5 9-9");
        row("Between 3.66 and 8.6 seconds in the video", "3.66-8.6");
        row("from 1 s to 2.5 s, then 4–6s", "1-2.5 4-6");
        row("<0,0.76> close cupboard", "0-0.76");
        row("between [0.2, 0.8] seconds", "0.2-0.8");
        row("at 00:05, until 0:07.5", "5-5 7.5-7.5");
        row("around the coordinates (0.2, 0.57).", "@0.2,0.57");
        row("[[5.0, 0.295, 0.401], [6.0, 0.317, 0.419]]", "5-5@0.295,0.401 6-6@0.317,0.419");
        row("At 2 s it is at (0.1, 0.2). It ends at (0.3, 0.4).", "2-2 2-2@0.1,0.2 @0.3,0.4");
        row("from (0.1, 0.2) at 1.0 seconds, through (0.3, 0.4) at 2.0 seconds",
            "1-1@0.1,0.2 1-1 2-2@0.3,0.4 2-2");
        row("stirs for 3 seconds, 2 seconds later takes 2 spoons in step 4", "");
    }

    void spellings() {
        QFETCH(QString, text);
        QFETCH(QString, claims);
        QStringList found;
        for (const Claim& claim : claimsIn(text)) {
            found << (claim.time ? fill(QString("%1-%2"), toSeconds(claim.time->start),
                                        toSeconds(claim.time->end))
                                 : QString()) +
                         (claim.point ? fill(QString("@%1,%2"), claim.point->x(), claim.point->y())
                                      : QString());
        }
        QCOMPARE(found.join(' '), claims);
    }

    void labelsBecomeEnglishOrAreQuoted() {
        for (const auto& [label, sentence] : std::initializer_list<std::pair<QString, QString>>{
                 {"put pan on stove", "puts the pan on the stove"},
                 {"put down vegetables", "puts down the vegetables"},
                 {"still washing courgette", "washes the courgette"},
                 {"take carrots and", "takes the carrots"},
                 {"Cutting onion in half", "cuts the onion in half"},
                 {"take piece of paper out of bag", "takes the piece of paper out of the bag"},
                 {"turn tap on", "turns the tap on"},
                 {"dry my hands", "dries their hands"},
                 {"open fridge and take milk", "opens the fridge and takes the milk"},
                 {"take knife and spoon", "takes the knife and spoon"},
                 {"take knife and slice onion",
                  R"(performs the action "take knife and slice onion")"},
                 {"Measure and add 2 tbsp flour to the bowl.",
                  "measures and adds 2 tbsp flour to the bowl"},
                 {"Whisk batter until no lumps remain", "whisks the batter until no lumps remain"},
                 {"Invert the mug to release the cake", "inverts the mug to release the cake"},
                 {"Cook covered for 1 minute", "cooks covered for 1 minute"},
                 {"stir fry rice inside pot", "stir-fries the rice inside the pot"},
                 {"cut / chop / slice a vegetable", "cuts or chops or slices a vegetable"},
                 {"打开抽屉", R"(performs the action "打开抽屉")"}}) {
            QCOMPARE(ActionPhrase::of(label).present, sentence);
        }
        QCOMPARE(objectPhrase("hob/cooktop/stovetop"), "the hob");
        QCOMPARE(stemsOf("Opening the drawers"), stemsOf("open drawer"));
    }
};

EAGLE_TEST(ClaimsTest)
#include "claims_test.moc"
