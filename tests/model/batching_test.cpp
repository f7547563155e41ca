#include "model/infer/batching.h"
#include "tests/support/test.h"

using namespace eagle::model;

class BatchingTest : public QObject {
    Q_OBJECT

    /// The batches that succeed, such as "0:3 1:3|2:3", for clips of 100 bytes with three questions
    /// of 10. A batch of more than `real` bytes runs out of memory.
    static QString batchesOf(int clips, std::int64_t free, std::int64_t real) {
        std::deque<Need> waiting;
        for (int clip = 0; clip < clips; ++clip) {
            waiting.push_back({clip, 100, {{0, 10}, {1, 10}, {2, 10}}});
        }
        Batcher batcher(4, 100);
        QStringList batches;
        while (!waiting.empty()) {
            batcher.runNext(waiting, free, [&](const std::vector<Need>& batch) {
                QStringList parts;
                std::int64_t bytes = 0;
                for (const Need& need : batch) {
                    parts << eagle::fill(QString("%1:%2"), need.clip, need.questions.size());
                    bytes += need.bytes + 10 * std::ssize(need.questions);
                }
                if (bytes > real) {
                    throw OutOfMemory();
                }
                batches << parts.join(' ');
            });
        }
        return batches.join('|');
    }

private Q_SLOTS:
    void batchesAreSizedToWhatIsFree() {
        QCOMPARE(batchesOf(5, 9999, 9999), "0:3 1:3 2:3 3:3|4:3");
        QCOMPARE(batchesOf(3, 380, 9999), "0:3 1:3|2:3");
        QCOMPARE(batchesOf(2, 125, 9999), "0:2|0:1|1:2|1:1");
        QCOMPARE(batchesOf(1, -5, 9999), "0:1|0:1|0:1");
    }

    void batchesShrinkWhenMemoryRunsOutAllTheSame() {
        QCOMPARE(batchesOf(5, 9999, 300), "0:3 1:3|2:3 3:3|4:3");
        QCOMPARE(batchesOf(2, 9999, 115), "0:1|0:1|0:1|1:1|1:1|1:1");
        QVERIFY_THROWS_EXCEPTION(OutOfMemory, batchesOf(2, 9999, 105));
    }
};

EAGLE_TEST(BatchingTest)
#include "batching_test.moc"
