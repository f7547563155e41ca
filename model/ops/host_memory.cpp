#include "model/ops/host_memory.h"

#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <sys/mman.h>

namespace eagle::model {
namespace {

/// The number after `key` in a file of keys and numbers, or the file's only number.
std::optional<std::int64_t> numberIn(const std::filesystem::path& path,
                                     const std::string& key = {}) {
    std::ifstream file(path);
    for (std::string word; !key.empty() && file >> word && word != key;) {
    }
    std::int64_t number = 0;
    return file >> number ? std::optional(number) : std::nullopt;
}

struct GroupFiles {
    const char* controller; ///< As /proc/self/cgroup names it.
    const char* root;
    const char* limit;
    const char* used; ///< In memory.stat: what cannot be dropped, as the file cache can.
};

} // namespace

std::int64_t freeHostMemory() {
    std::int64_t free =
        numberIn("/proc/meminfo", "MemAvailable:").value_or(std::numeric_limits<int>::max()) * 1024;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        for (const GroupFiles& files : {GroupFiles{"::/", "/sys/fs/cgroup", "memory.max", "anon"},
                                        GroupFiles{":memory:/", "/sys/fs/cgroup/memory",
                                                   "memory.limit_in_bytes", "total_rss"}}) {
            const std::size_t at = line.find(files.controller);
            if (at == std::string::npos) {
                continue;
            }
            for (std::filesystem::path group = line.substr(line.find('/', at));;
                 group = group.parent_path()) {
                const std::filesystem::path folder = files.root / group.relative_path();
                if (const auto limit = numberIn(folder / files.limit)) {
                    free = std::min(
                        free, *limit - numberIn(folder / "memory.stat", files.used).value_or(0));
                }
                if (!group.has_relative_path()) {
                    break;
                }
            }
        }
    }
    return free;
}

std::shared_ptr<std::byte> zeroedBlock(std::size_t bytes) {
    constexpr std::size_t hugePage = 2 << 20;
    const std::size_t length = bytes + hugePage;
    void* start = mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        throw std::bad_alloc();
    }
    void* aligned = start;
    std::size_t space = length;
    std::align(hugePage, bytes, aligned, space);
    madvise(aligned, bytes, MADV_HUGEPAGE);
    return {static_cast<std::byte*>(aligned), [=](std::byte*) { munmap(start, length); }};
}

} // namespace eagle::model
