// Compiled once for each instruction set. EAGLE_KERNELS names its table, and EAGLE_NAMESPACE keeps
// its functions apart from the other sets'.

#include "model/ops/cpu/attending.h"
#include "model/ops/cpu/products.h"

namespace eagle::model::cpu {
namespace EAGLE_NAMESPACE {

template <typename Operation>
void runOnEach(const Operation operation) {
#pragma omp parallel for firstprivate(operation) if (operation.rows * operation.columns > 16384)
    for (std::int64_t row = 0; row < operation.rows; ++row) {
#pragma omp simd
        for (int column = 0; column < operation.columns; ++column) {
            operation(row, column);
        }
    }
}

void run(const Pointwise& pointwise) {
    std::visit([](const auto& operation) { runOnEach(operation); }, pointwise);
}

} // namespace EAGLE_NAMESPACE

extern const Kernels EAGLE_KERNELS;
const Kernels EAGLE_KERNELS = [] {
    using namespace EAGLE_NAMESPACE;
    return Kernels{EAGLE_NAME, hasBf16, hasInt8, pack, multiply, attend, run};
}();

} // namespace eagle::model::cpu
