#include "core/platform/lock_file.h"

#include "core/domain/error.h"

#include <QFile>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace eagle {
namespace {

/// Every user holds a shared lock on this byte.
constexpr std::int64_t presence = 0;

} // namespace

LockFile::LockFile(QString path) : path_(std::move(path)) {
    // The last user may delete the file between our opening and our locking it.
    for (struct stat status{}; status.st_nlink == 0;) {
        if (descriptor_ >= 0) {
            close(descriptor_);
        }
        descriptor_ =
            open(QFile::encodeName(path_), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (descriptor_ < 0 || !set(F_OFD_SETLKW, F_RDLCK, presence) ||
            fstat(descriptor_, &status) != 0) {
            const QString cause = qt_error_string();
            close(descriptor_);
            throw Error(fill(Text::tr("The lock file cannot be used: %1."), cause), {path_},
                        Text::tr("Keep the project in a folder that you can write to."));
        }
    }
}

LockFile::~LockFile() {
    if (becomeOnlyUser()) {
        QFile::remove(path_);
    }
    close(descriptor_);
}

bool LockFile::set(int command, short type, std::int64_t byte) const {
    struct flock request{};
    request.l_type = type;
    request.l_whence = SEEK_SET;
    request.l_start = byte;
    request.l_len = 1;
    int result = 0;
    do {
        result = fcntl(descriptor_, command, &request);
    } while (result != 0 && errno == EINTR);
    return result == 0;
}

void LockFile::lock(std::int64_t number) const {
    if (!set(F_OFD_SETLKW, F_WRLCK, number)) {
        throw Error(fill(Text::tr("The project cannot be locked: %1."), qt_error_string()),
                    {path_});
    }
}

bool LockFile::tryLock(std::int64_t number) const {
    return set(F_OFD_SETLK, F_WRLCK, number);
}

void LockFile::unlock(std::int64_t number) const {
    set(F_OFD_SETLK, F_UNLCK, number);
}

bool LockFile::becomeOnlyUser() const {
    return tryLock(presence);
}

} // namespace eagle
