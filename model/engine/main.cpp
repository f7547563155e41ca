#include "model/engine/self_check.h"
#include "model/engine/server.h"

#include <csignal>
#include <iostream>
#include <malloc.h>

namespace {

constexpr const char* usage =
    R"(eagle-engine runs models for `eagle` and `eagle-workbench`, which start it themselves.

  eagle-engine check [DEVICE]    Checks the device against the CPU, then times it at real shapes
  eagle-engine parity [DEVICE]   The check alone
  eagle-engine serve             Answers JSON lines on its standard input

DEVICE is auto, cpu, cuda or cuda:N.
)";

int run(const std::vector<std::string>& arguments) {
    using namespace eagle::model;
    const std::string verb = arguments.empty() ? "" : arguments.front();
    if (verb == "serve" && arguments.size() == 1) {
        // Ctrl+C reaches the owner too, which stops the work in good order.
        std::signal(SIGINT, SIG_IGN);
        serve();
    }
    if ((verb != "check" && verb != "parity") || arguments.size() > 2) {
        (verb == "--help" ? std::cout : std::cerr) << usage;
        return verb == "--help" ? 0 : 2;
    }
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    const Device device = Device::find(arguments.size() > 1 ? arguments[1] : "auto");
    std::cout << device.name << (device.remark.empty() ? "" : ". ") << device.remark << '\n';
    const bool agrees = checkParity(device);
    if (verb == "check") {
        benchmark(device);
    }
    return agrees ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) try {
    // Activations of megabytes come and go in every layer. By default each would be mapped and
    // unmapped, and the page faults would cost as much as the products.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    at::init_num_threads();
    const c10::InferenceMode inference;
    return run({argv + 1, argv + argc});
} catch (const std::exception& error) {
    std::cerr << "eagle-engine: " << error.what() << '\n';
    return 1;
}
