#include "core/domain/footage.h"

#include "core/domain/clip.h"
#include "tests/support/test.h"
#include "tests/support/values.h"

using namespace eagle;
using namespace eagle::test;

class FootageTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aTimeMeansTheNearestFrame() {
        const Footage footage({steadyFile(10, 20)});
        QCOMPARE(footage.frameAt(149ms)->value, 1);
        QCOMPARE(footage.frameAt(150ms)->value, 1);
        QCOMPARE(footage.frameAt(151ms)->value, 2);
        QCOMPARE(footage.frameAt(1999ms)->value, 19);
        QVERIFY(!footage.frameAt(2s));
        QCOMPARE(footage.snap(5s), Time(5s));
    }

    void framesCountThroughChapters() {
        const Footage footage({steadyFile(10, 20, 2s), steadyFile(10, 20)});
        QCOMPARE(footage.frameCount(), 40);
        QCOMPARE(footage.frameAt(1980ms)->value, 20);
        QCOMPARE(footage.sourceOf({25}).frame.value, 5);
        QCOMPARE(footage.step(1900ms, 1), Time(2s));
        QCOMPARE(footage.step(2s, -1), Time(1900ms));
        QVERIFY(footage.missingIn({0s, 4s}).empty());
    }

    void anExcerptLeavesTheRestMissing() {
        const Footage footage({steadyFile(10, 20, 5s)});
        QVERIFY(footage.missingIn({0s, 16s}) == (std::vector<TimeRange>{{0s, 5s}, {7s, 16s}}));
        QVERIFY(footage.framesIn({0s, 16s}) == (FrameRange{{0}, {20}}));
        QVERIFY(footage.framesIn({16s, 32s}).empty());
        QCOMPARE(footage.frameAt(4960ms)->value, 0);
        QVERIFY(!footage.frameAt(4900ms));
    }

    void overlappingFilesAreRefused() {
        VERIFY_CONTAINS(
            errorOf([] { (void)Footage({steadyFile(10, 20), steadyFile(10, 20, 1s)}); }),
            "overlap");
    }

    void neighbouringClipsShareNoFrameAndSkipNone() {
        const Footage footage({steadyFile(60000 / 1001.0, 6000)});
        const ClipRules rules;
        FrameNumber next;
        for (int clip = 0; clip < rules.clipCount(footage.end()); ++clip) {
            const FrameRange frames = footage.framesIn(rules.range(clip, footage.end()));
            QCOMPARE(frames.start.value, next.value);
            next = frames.end;
        }
        QCOMPARE(next.value, 6000);
    }
};

EAGLE_TEST(FootageTest)
#include "footage_test.moc"
