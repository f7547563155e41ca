#include "model/ops/attention.h"

#include "model/ops/host_memory.h"

namespace eagle::model {

std::int64_t KeyCache::bytesPerToken(const Device& device, HeadShape shape, int layers) {
    const std::int64_t size = cpu::roundedUp(shape.size, device.packed ? cpu::outputBlock : 1);
    return 2 * size * shape.keyHeads * layers * bytesOf(device.computed());
}

KeyCache::KeyCache(const Device& device, HeadShape shape, int layers, std::vector<int> capacities)
    : device(device), shape(shape), capacities(std::move(capacities)), starts{0},
      tokenBytes(bytesPerToken(device, shape, layers)) {
    for (const int capacity : this->capacities) {
        starts.push_back(starts.back() +
                         cpu::roundedUp(capacity, device.packed ? cpu::outputBlock : 1));
    }
    if (device.packed) {
        block = zeroedBlock(starts.back() * tokenBytes);
    } else {
        storage = at::empty({layers, starts.back(), 2 * shape.keyWidth()}, device.options());
    }
}

std::unique_ptr<Attention> Attention::over(const KeyCache& own, const KeyCache* prefixes,
                                           Sees sees) {
    return (own.device.packed ? packedAttention : libraryAttention)(own, prefixes, sees);
}

} // namespace eagle::model
