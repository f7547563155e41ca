#include "core/platform/system.h"
#include "model/ops/cpu/kernels.h"
#include "tests/support/test.h"

#include <QProcess>

#include <random>

using namespace eagle;
using namespace eagle::model::cpu;

class KernelsTest : public QObject {
    Q_OBJECT

    std::vector<float> noise(std::size_t count) {
        std::vector<float> values(count);
        std::ranges::generate(values, [&] { return std::normal_distribution<float>()(random_); });
        return values;
    }

    /// The largest error of a product of random lengths, as a share of a usual result.
    double errorOfProduct(const Kernels& kernels, Number stored, Number computed) {
        const int rows = 1 + int(random_() % 40);
        Matrix matrix{1 + int(random_() % 100), 1 + int(random_() % 200), stored, computed};
        const std::vector<float> weights = noise(matrix.outputs * matrix.inputs);
        const std::vector<float> input = noise(rows * matrix.inputs);
        const std::vector<float> bias = noise(matrix.outputs);
        const std::vector<float> before = noise(rows * matrix.outputs);
        std::vector<float> panels(roundedUp(matrix.outputs, outputBlock) *
                                  roundedUp(matrix.inputs, inputBlock));
        std::vector<float> scales(2 * roundedUp(matrix.outputs, outputBlock));
        matrix.panels = panels.data();
        matrix.scales = scales.data();
        std::vector<const float*> starts(matrix.outputs);
        for (int output = 0; output < matrix.outputs; ++output) {
            starts[output] = &weights[output * matrix.inputs];
        }
        kernels.pack(matrix, starts.data());
        std::vector<float> result = before;
        kernels.multiply(
            matrix, {input.data(), result.data(), rows, bias.data(), Activation::GeluTanh, true});
        double worst = 0;
        for (int at = 0; at < rows * matrix.outputs; ++at) {
            const float* row = &input[at / matrix.outputs * matrix.inputs];
            const double x =
                std::inner_product(row, row + matrix.inputs, starts[at % matrix.outputs],
                                   double(bias[at % matrix.outputs]));
            const double gelu = x / 2 * (1 + std::tanh(0.7978845608 * (x + 0.044715 * x * x * x)));
            const double error =
                std::abs(result[at] - before[at] - gelu) / std::sqrt(matrix.inputs);
            worst = std::isnan(error) ? 1 : std::max(worst, error);
        }
        return worst;
    }

    std::mt19937 random_{1};

private Q_SLOTS:
    void productsOfAnyShapeAreRight() {
        using enum Number;
        for (const Kernels* kernels : usableKernels()) {
            for (const auto& [stored, computed, tolerance] : {std::tuple(Fp32, Fp32, 1e-5),
                                                              {Bf16, Fp32, 0.02},
                                                              {Bf16, Bf16, 0.02},
                                                              {Int8, Fp32, 0.05},
                                                              {Int8, Bf16, 0.05},
                                                              {Int8, Int8, 0.06}}) {
                const bool able = computed == Fp32 || (computed == Bf16 ? kernels->multipliesBf16
                                                                        : kernels->multipliesInt8);
                for (int trial = 0; able && trial < 20; ++trial) {
                    COMPARE_NEAR(errorOfProduct(*kernels, stored, computed), 0, tolerance);
                }
            }
        }
    }

    void theExponentialIsAccurate() {
        for (int step = -5000; step < 5000; ++step) {
            const float x = float(step) / 100;
            COMPARE_NEAR(model::exponential(x) / std::exp(double(x)), 1, 3e-7 + 1e-7 * std::abs(x));
        }
    }

    void everyWayToComputeAgreesOnWholeModels() {
        QStringList ways{"libtorch"};
        for (const Kernels* kernels : usableKernels()) {
            ways << kernels->name;
        }
        for (const QString& way : ways) {
            QProcess engine;
            engine.start("env", {"GOMP_SPINCOUNT=1000", "EAGLE_KERNELS=" + way,
                                 programBeside("eagle-engine"), "parity", "cpu"});
            QVERIFY(engine.waitForFinished(200'000));
            const QString report = engine.readAllStandardOutput() + engine.readAllStandardError();
            QVERIFY2(engine.exitCode() == 0 && report.contains(way) && report.count(" ok\n") == 9,
                     qPrintable(report));
        }
    }
};

EAGLE_TEST(KernelsTest)
#include "kernels_test.moc"
