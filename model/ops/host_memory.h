#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace eagle::model {

/// What this process could still take without swapping or being killed, within its control groups.
std::int64_t freeHostMemory();

/// Zeros on huge pages where the system has them, which spares a fault for every 4 KB and most
/// misses of the address cache. Throws std::bad_alloc.
std::shared_ptr<std::byte> zeroedBlock(std::size_t bytes);

} // namespace eagle::model
