#pragma once

// Checks that need nothing but the engine, so that they can run on any GPU node.

#include "model/ops/device.h"
#include "model/protocol/messages.h"

namespace eagle::model {

/// Compares every architecture in every precision with fp32 on the CPU's portable kernels, which
/// the tests tie to transformers. Prints a table, and gives whether all agree.
bool checkParity(const Device& device);

/// The same for one small model in the device's own precision. Throws Failure if they disagree. A
/// GPU must pass it before it answers anything, because the tests run where there is none.
void requireAgreement(const Device& device, protocol::Family family);

/// Prints the time a clip takes at the real shapes, alone and among many, for each model that fits.
void benchmark(Device device);

} // namespace eagle::model
