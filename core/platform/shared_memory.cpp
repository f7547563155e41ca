#include "core/platform/shared_memory.h"

#include "core/domain/error.h"

#include <sys/mman.h>
#include <unistd.h>

namespace eagle {
namespace {

void requireRoom(bool done) {
    if (!done) {
        throw Error(fill(Text::tr("There is no memory for the frames: %1."), qt_error_string()));
    }
}

} // namespace

SharedMemory::SharedMemory() {
    const int descriptor = memfd_create("eagle-frames", MFD_CLOEXEC);
    requireRoom(descriptor >= 0 &&
                file_.open(descriptor, QIODevice::WriteOnly, QFile::AutoCloseHandle));
}

void SharedMemory::append(const void* bytes, qint64 count) {
    requireRoom(file_.write(static_cast<const char*>(bytes), count) == count);
}

QString SharedMemory::path() {
    requireRoom(file_.flush());
    return fill(QString("/proc/%1/fd/%2"), getpid(), file_.handle());
}

} // namespace eagle
