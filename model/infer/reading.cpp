#include "model/infer/reading.h"

namespace eagle::model {

KeyCache readClips(const Network& network, const std::vector<const ClipJob*>& clips) {
    const Device& device = network.device();
    const Decoder& decoder = network.decoder();
    std::vector<int> lengths;
    lengths.reserve(clips.size());
    for (const ClipJob* clip : clips) {
        lengths.push_back(static_cast<int>(clip->prefix.ids.size()));
    }
    KeyCache cache(device, decoder.shape().heads, decoder.shape().layers, lengths);
    const auto attention = Attention::over(cache, nullptr, Attention::Sees::Past);
    // A clip's thousand tokens fill even a GPU, so nothing is gained by running several at once.
    for (int index = 0; index < std::ssize(clips); ++index) {
        const ClipJob& clip = *clips[index];
        const auto report = [&](double fraction) {
            if (std::ranges::all_of(clips, [](const ClipJob* each) { return each->cancelled(); })) {
                throw Abandoned();
            }
            clip.onReading(fraction);
        };
        Tensor ids;
        Tensor positions;
        Tensor visual;
        device.upload(ids, clip.prefix.ids);
        device.upload(positions, clip.prefix.positions);
        attention->expect({{.sequence = index, .count = lengths[index]}});
        std::vector<Tensor> levels;
        const double seeing = clip.pixels.defined() ? 0.7 : 0;
        Tensor hidden = decoder.embed(ids);
        if (clip.pixels.defined()) {
            device.upload(visual, clip.prefix.visual, at::kLong);
            levels = network.see(clip.pixels, [&](double fraction) { report(seeing * fraction); });
            hidden.index_copy_(0, visual, levels[0]);
        }
        decoder.run(hidden, positions, *attention, [&](int layer, Tensor& state) {
            if (layer + 1 < std::ssize(levels)) {
                state.index_add_(0, visual, levels[layer + 1]);
            }
            report(seeing + (1 - seeing) * (layer + 1) / decoder.shape().layers);
        });
    }
    return cache;
}

} // namespace eagle::model
