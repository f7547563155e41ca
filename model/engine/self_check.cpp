#include "model/engine/self_check.h"

#include "model/engine/synthetic.h"
#include "model/protocol/failure.h"

#include <cstdio>

namespace eagle::model {
namespace {

Blueprint syntheticBlueprint(const SyntheticModel& model, int adapterWidth) {
    return {.config = Config::parse(model.config, model.name), .adapterWidth = adapterWidth};
}

void answerAll(Answerer& answerer, std::vector<ClipJob>& jobs) {
    std::vector<ClipJob*> clips;
    clips.reserve(jobs.size());
    for (ClipJob& job : jobs) {
        clips.push_back(&job);
    }
    answerer.answer(clips);
}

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

double millisecondsAClip(Answerer& answerer, const Network& network, const SyntheticModel& model,
                         int clips, int seed) {
    std::vector<ClipJob> jobs;
    jobs.reserve(clips);
    for (int clip = 0; clip < clips; ++clip) {
        jobs.push_back(syntheticJob(network, model, {seed + clip, 16, 11, 64}));
    }
    const auto start = std::chrono::steady_clock::now();
    answerAll(answerer, jobs);
    const std::chrono::duration<double, std::milli> taken =
        std::chrono::steady_clock::now() - start;
    return taken.count() / clips;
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

void requireAgreement(const Device& device) {
    const SyntheticModel model = smallModels().front();
    const double error = errorOn(device, model, expectedLogits(model));
    if (std::isnan(error) || error > toleranceOf(device.weights)) {
        throw Failure("The ", device.name,
                      " does not compute what the CPU does, so it is not used. "
                      "Use --device cpu, and report what “eagle-engine check” prints.");
    }
}

void benchmark(Device device) {
    device.weights = Number::Bf16;
    for (const SyntheticModel& model : realShapes()) {
        const Blueprint blueprint = syntheticBlueprint(model, 0);
        NoTensors nothing;
        Tally tally;
        const Network outline(Weights(nothing, device, tally), blueprint);
        if (tally.bytes + Answerer::bytesFor(outline, 4096) > device.freeBytes(0)) {
            std::printf("%-14s does not fit in bf16\n", model.name);
            continue;
        }
        RandomTensors random(device.where);
        const Network network(Weights(random, device, tally = {}), blueprint);
        Answerer answerer(network, tally.bytes);
        // Each run has clips of its own, so that none is found in the cache. The first warms up.
        std::vector<double> alone;
        alone.reserve(6);
        for (int run = 0; run < (device.cuda ? 6 : 2); ++run) {
            alone.push_back(millisecondsAClip(answerer, network, model, 1, run));
        }
        std::sort(alone.begin() + 1, alone.end());
        std::printf("%-14s one clip: %.0f ms\n", model.name, alone[alone.size() / 2]);
        if (const int many = Answerer::clipsAtOnce(device); many > 1) {
            millisecondsAClip(answerer, network, model, many, 100);
            std::printf("%-14s %d clips: %.1f ms a clip\n", model.name, many,
                        millisecondsAClip(answerer, network, model, many, 200));
        }
    }
}

} // namespace eagle::model
