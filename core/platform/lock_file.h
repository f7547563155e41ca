#pragma once

#include <QString>

#include <cstdint>

namespace eagle {

/// Numbered locks shared between processes, and between objects of one process, through a file.
/// The system releases them when their holder dies. The last user deletes the file.
class LockFile {
public:
    /// Throws Error if the file cannot be created.
    explicit LockFile(QString path);
    ~LockFile();
    Q_DISABLE_COPY_MOVE(LockFile)

    /// Numbers start at 1. Waits without limit.
    void lock(std::int64_t number) const;
    bool tryLock(std::int64_t number) const;
    void unlock(std::int64_t number) const;
    /// Whether nobody else has the file open. If so, nobody can until this object is gone.
    bool becomeOnlyUser() const;

private:
    bool set(int command, short type, std::int64_t byte) const;

    QString path_;
    int descriptor_ = -1;
};

} // namespace eagle
