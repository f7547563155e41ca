// The engine against transformers, from the raw prompt to the logits.

#include "tests/model/engine_driver.h"

#include <span>

using namespace eagle;
using namespace eagle::test;

namespace {

std::vector<double> logProbabilities(std::span<const float> logits) {
    const double highest = std::ranges::max(logits);
    double sum = 0;
    for (const float logit : logits) {
        sum += std::exp(logit - highest);
    }
    std::vector<double> result;
    for (const float logit : logits) {
        result.push_back(logit - highest - std::log(sum));
    }
    return result;
}

/// The mean over all the recorded answers' tokens.
double divergenceFrom(const Recorded& recorded, const std::vector<Answered>& answers) {
    double sum = 0;
    int steps = 0;
    for (std::size_t question = 0; question < answers.size(); ++question) {
        const Logits& expected = recorded.logits[question];
        const std::size_t size = expected.size() / recorded.ask.questions[question].forced.size();
        for (std::size_t at = 0; at < expected.size(); at += size, ++steps) {
            const auto p = logProbabilities(std::span(expected).subspan(at, size));
            const auto q = logProbabilities(std::span(answers[question].logits).subspan(at, size));
            for (std::size_t i = 0; i < size; ++i) {
                sum += std::exp(p[i]) * (p[i] - q[i]);
            }
        }
    }
    return sum / steps;
}

/// Whether the greedy answer is transformers', up to a step where its top two all but tie.
bool sameTokens(const std::vector<int>& tokens, const std::vector<int>& expected,
                const Logits& logits) {
    const std::size_t step = std::ranges::mismatch(expected, tokens).in1 - expected.begin();
    const float* row = logits.data() + step * (logits.size() / expected.size());
    return step == expected.size() || row[expected[step]] - row[tokens.at(step)] < 1e-3;
}

} // namespace

class ParityTest : public QObject {
    Q_OBJECT

    static double tolerance() { return withRealReferences() ? 1e-3 : 1e-4; }

    static void listCases() {
        QTest::addColumn<QString>("folder");
        for (const QFileInfo& folder : referencesWith("case.json")) {
            QTest::newRow(qPrintable(folder.fileName())) << folder.filePath();
        }
    }

private Q_SLOTS:
    void everyArchitectureHasACase() { QVERIFY(referencesWith("case.json").size() >= 7); }

    void fp32IsTransformers_data() { listCases(); }
    void fp32IsTransformers() {
        QFETCH(QString, folder);
        const Recorded recorded(folder);
        EngineDriver driver(recorded.model);
        const std::vector<Answered> forced = driver.ask(recorded.ask);
        const std::vector<Answered> free = driver.ask(recorded.unforced());
        double worst = 0;
        for (std::size_t i = 0; i < forced.size(); ++i) {
            QCOMPARE(forced[i].promptTokens, recorded.promptTokens[i]);
            worst = std::max(worst, largestDifference(forced[i].logits, recorded.logits[i]));
            QVERIFY(
                sameTokens(free[i].tokens, recorded.ask.questions[i].forced, recorded.logits[i]));
        }
        qInfo("largest difference of a logit: %.1e", worst);
        QVERIFY(worst < tolerance());
    }

    void theDefaultPrecisionStaysClose_data() { listCases(); }
    void theDefaultPrecisionStaysClose() {
        QFETCH(QString, folder);
        const Recorded recorded(folder);
        EngineDriver driver(recorded.model, "auto");
        const std::vector<Answered> together = driver.ask(recorded.ask);
        const double divergence = divergenceFrom(recorded, together);
        qInfo("mean KL in %s: %.5f", driver.opened.precision.c_str(), divergence);
        QVERIFY(divergence < 0.005);

        // Alone and on the cached clip, a question gets the very same numbers.
        protocol::Ask last = recorded.ask;
        last.questions = {last.questions.back()};
        QVERIFY(driver.ask(last).front().logits == together.back().logits);
    }

    void theGpusWayIsTransformersToo_data() { listCases(); }
    void theGpusWayIsTransformersToo() {
        if (withRealReferences()) {
            QSKIP("On a CPU it is too slow for real checkpoints");
        }
        QFETCH(QString, folder);
        const Variable kernels("EAGLE_KERNELS", "libtorch");
        const Recorded recorded(folder);
        EngineDriver driver(recorded.model);
        VERIFY_CONTAINS(QString::fromStdString(driver.opened.deviceName), "libtorch");
        const std::vector<Answered> answers = driver.ask(recorded.ask);
        for (std::size_t i = 0; i < answers.size(); ++i) {
            QVERIFY(largestDifference(answers[i].logits, recorded.logits[i]) < tolerance());
        }
    }

    // These show that the comparison can fail.
    void aBrokenModelIsNoticed_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::newRow("RoPE's base") << "smolvlm" << "100000\\.0" << "90000.0";
        QTest::newRow("RoPE's scaling") << "llama3" << "\"factor\": 8" << "\"factor\": 4";
        QTest::newRow("RoPE's axes") << "qwen3_vl" << "4,\\s+2,\\s+2" << "6, 1, 1";
        QTest::newRow("DeepStack") << "qwen3_vl" << "\\[\\s+0,\\s+1\\s+\\]" << "[0, 2]";
        for (const char* name : {"smolvlm", "llava", "qwen3_vl"}) {
            QTest::addRow("the order of %s's frames", name) << name << "" << "";
        }
    }
    void aBrokenModelIsNoticed() {
        QFETCH(QString, name);
        QFETCH(QString, from);
        QFETCH(QString, to);
        const Scratch scratch;
        const Recorded recorded(copyOfModel(scratch, name));
        if (from.isEmpty()) {
            const QByteArray frames = readFile(scratch.path(name + "/frames"));
            const int size = recorded.ask.frames.width * recorded.ask.frames.height * 3;
            scratch.write(name + "/frames",
                          frames.mid(size, size) + frames.left(size) + frames.mid(2 * size));
        } else {
            QString config = readFile(scratch.path(name + "/config.json"));
            scratch.write(name + "/config.json",
                          config.replace(QRegularExpression(from), to).toUtf8());
        }
        const Logits logits = EngineDriver(recorded.model).ask(recorded.ask).front().logits;
        QVERIFY(largestDifference(logits, recorded.logits.front()) > 1e-3);
    }
};

EAGLE_TEST(ParityTest)
#include "parity_test.moc"
