#include "model/engine/self_check.h"
#include "model/engine/synthetic.h"

#include <cstdio>

namespace eagle::model {
namespace {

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
