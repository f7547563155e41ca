#include "model/weights/safetensors.h"

#include "model/protocol/failure.h"
#include "model/text/config.h"

#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sys/mman.h>
#include <unistd.h>

namespace eagle::model {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::shared_ptr<std::byte> mapped(const std::filesystem::path& path, std::size_t size) {
    const File file(std::fopen(path.c_str(), "rbe"), std::fclose);
    void* start =
        file ? mmap(nullptr, size, PROT_READ, MAP_SHARED, fileno(file.get()), 0) : MAP_FAILED;
    if (start == MAP_FAILED) {
        throw Failure(path.string(), " cannot be read: ", std::strerror(errno), ".");
    }
    return {static_cast<std::byte*>(start), [size](std::byte* bytes) { munmap(bytes, size); }};
}

Failure cutOff(const std::filesystem::path& file) {
    return Failure(file.string(), " is cut off, or is no safetensors file. Get it again.");
}

} // namespace

Tensor StoredTensor::view() const {
    const auto forget = [data = data, bytes = bytes](void*) {
        const auto intoPage = reinterpret_cast<std::uintptr_t>(data.get()) % getpagesize();
        madvise(data.get() - intoPage, bytes + intoPage, MADV_DONTNEED);
    };
    const auto scalar = type == "F32" ? at::kFloat : type == "BF16" ? at::kBFloat16 : at::kHalf;
    if (reinterpret_cast<std::uintptr_t>(data.get()) % at::elementSize(scalar) != 0) {
        // Early writers did not pad the header.
        Tensor aligned = at::empty(shape, scalar);
        std::memcpy(aligned.data_ptr(), data.get(), bytes);
        return aligned;
    }
    return at::from_blob(data.get(), shape, forget, scalar);
}

std::vector<StoredTensor> readSafetensors(const std::filesystem::path& file) {
    std::error_code error;
    const auto size = static_cast<std::int64_t>(std::filesystem::file_size(file, error));
    if (error) {
        throw Failure(file.string(), " cannot be read: ", error.message(), ".");
    }
    std::int64_t headerBytes = 0;
    constexpr std::int64_t lengthBytes = sizeof headerBytes;
    if (size < lengthBytes) {
        throw cutOff(file);
    }
    const std::shared_ptr<std::byte> content = mapped(file, size);
    std::memcpy(&headerBytes, content.get(), lengthBytes);
    if (headerBytes < 2 || headerBytes > std::min<std::int64_t>(size - lengthBytes, 100'000'000)) {
        throw cutOff(file);
    }
    const std::int64_t dataStart = lengthBytes + headerBytes;
    const Config header = Config::parse(
        {reinterpret_cast<const char*>(content.get()) + lengthBytes, std::size_t(headerBytes)},
        file.string());
    std::vector<StoredTensor> tensors;
    for (const std::string& name : header.keys()) {
        if (name == "__metadata__") {
            continue;
        }
        const Config entry = header[name];
        const std::vector<Config> offsets = entry["data_offsets"].items();
        if (offsets.size() != 2) {
            entry.refuse("has no place in the file");
        }
        constexpr std::int64_t largest = std::int64_t(1) << 50;
        const std::int64_t start = offsets[0].whole(-1, 0, largest);
        const std::int64_t end = offsets[1].whole(-1, start, largest);
        if (dataStart + end > size) {
            throw cutOff(file);
        }
        StoredTensor tensor{file.filename().string(),
                            name,
                            entry["dtype"].text(),
                            {},
                            {content, content.get() + dataStart + start},
                            end - start};
        double bytes = tensor.type == "F32" ? 4 : 2;
        for (const Config& length : entry["shape"].items()) {
            bytes *= static_cast<double>(tensor.shape.emplace_back(length.whole(-1, 0, largest)));
        }
        if (tensor.isFloat() && bytes != static_cast<double>(tensor.bytes)) {
            entry.refuse("takes another number of bytes than its shape needs");
        }
        tensors.push_back(std::move(tensor));
    }
    return tensors;
}

void writeSafetensors(const std::filesystem::path& file,
                      const std::map<std::string, Tensor>& tensors) {
    nlohmann::json header{{"__metadata__", {{"format", "pt"}}}};
    std::int64_t offset = 0;
    for (const auto& [name, tensor] : tensors) {
        const std::int64_t start = std::exchange(offset, offset + 4 * tensor.numel());
        header[name] = {
            {"dtype", "F32"}, {"shape", tensor.sizes().vec()}, {"data_offsets", {start, offset}}};
    }
    std::string text = header.dump();
    text.resize((text.size() + 7) / 8 * 8, ' ');
    const std::uint64_t length = text.size();
    std::ofstream out(file, std::ios::binary);
    out.write(reinterpret_cast<const char*>(&length), sizeof length) << text;
    for (const auto& [name, tensor] : tensors) {
        const Tensor floats = tensor.to(at::kCPU, at::kFloat).contiguous();
        out.write(static_cast<const char*>(floats.data_ptr()), 4 * floats.numel());
    }
    if (!out.flush()) {
        throw Failure(file.string(), " cannot be written: ", std::strerror(errno), ".");
    }
}

} // namespace eagle::model
