#include "model/engine/self_check.h"

#include "model/engine/synthetic.h"
#include "model/protocol/failure.h"

#include <cstdio>

namespace eagle::model {
namespace {

/// Of several clips of different lengths, whose answers end at different times, and then of one
/// alone.
Tensor logitsOn(const Device& device, const SyntheticModel& model) {
    RandomTensors random(at::kCPU);
    Tally tally;
    const Network network(Weights(random, device, tally), syntheticBlueprint(model, 16));
    Answerer answerer(network, 0);
    std::map<std::pair<int, int>, std::vector<Tensor>> logits;
    for (const auto& batch : {std::vector<SyntheticClip>{{1, 5, 9, 3}, {2, 2, 1, 9}, {3, 3, 3, 6}},
                              std::vector<SyntheticClip>{{4, 4, 1, 4}}}) {
        std::vector<ClipJob> jobs;
        for (const SyntheticClip& clip : batch) {
            jobs.push_back(syntheticJob(network, model, clip));
            jobs.back().onLogits = [&logits, seed = clip.seed](int question, const Tensor& row) {
                logits[{seed, question}].push_back(row.clone());
            };
        }
        answerAll(answerer, jobs);
    }
    std::vector<Tensor> rows;
    for (const auto& [question, steps] : logits) {
        rows.insert(rows.end(), steps.begin(), steps.end());
    }
    return at::stack(rows);
}

Tensor expectedLogits(const SyntheticModel& model) {
    return logitsOn({.kernels = cpu::usableKernels().back()}, model);
}

/// The worst step's error, as a share of its logits' size.
double errorOn(const Device& device, const SyntheticModel& model, const Tensor& expected) {
    const Tensor error = logitsOn(device, model) - expected;
    return (error.square().sum(1) / expected.square().sum(1)).max().sqrt().item<double>();
}

double toleranceOf(Number weights) {
    return weights == Number::Fp32 ? 1e-4 : weights == Number::Bf16 ? 0.04 : 0.06;
}

} // namespace

bool checkParity(const Device& device) {
    bool all = true;
    for (const SyntheticModel& model : smallModels()) {
        const Tensor expected = expectedLogits(model);
        for (const auto& [weights, name] :
             {std::pair(Number::Fp32, "fp32"), std::pair(Number::Bf16, "bf16"),
              std::pair(Number::Int8, "int8")}) {
            Device tried = device;
            tried.weights = weights;
            const double error = errorOn(tried, model, expected);
            const bool agrees = error <= toleranceOf(weights);
            std::printf("%-10s %s  error %.1e of at most %.0e  %s\n", model.name, name, error,
                        toleranceOf(weights), agrees ? "ok" : "WRONG");
            all = all && agrees;
        }
    }
    return all;
}

void requireAgreement(const Device& device, Family family) {
    const std::vector<SyntheticModel> models = smallModels();
    const auto akin = std::ranges::find(models, family, [](const SyntheticModel& each) {
        return syntheticBlueprint(each, 0).family();
    });
    const SyntheticModel& model = akin == models.end() ? models.back() : *akin;
    const double error = errorOn(device, model, expectedLogits(model));
    if (std::isnan(error) || error > toleranceOf(device.weights)) {
        throw Failure("The ", device.name,
                      " does not compute what the CPU does, so it is not used. "
                      "Use --device cpu, and report what “eagle-engine check” prints.");
    }
}

} // namespace eagle::model
