#pragma once

#include <QFile>

namespace eagle {

/// Bytes in memory that this user's other processes can open by a path, for as long as it lives.
/// Nothing is left behind by a crash, and /dev/shm's size is no limit.
class SharedMemory {
public:
    SharedMemory();

    void append(const void* bytes, qint64 count);
    /// Also flushes what has been appended.
    QString path();

private:
    QFile file_;
};

} // namespace eagle
