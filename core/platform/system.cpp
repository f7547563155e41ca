#include "core/platform/system.h"

#include <QDir>
#include <QRegularExpression>
#include <QStorageInfo>

#include <csignal>
#include <malloc.h>
#include <pwd.h>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>

namespace eagle {

QString userName() {
    if (const QString chosen = qEnvironmentVariable("EAGLE_USER"); !chosen.isEmpty()) {
        return chosen;
    }
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> strings{};
    getpwuid_r(getuid(), &entry, strings.data(), strings.size(), &found);
    return found ? QString::fromLocal8Bit(entry.pw_name) : QString::number(getuid());
}

bool isPlainLocalFolder(const QString& folder) {
    static const QByteArrayList localSystems{"ext2", "ext3",  "ext4",    "xfs",   "btrfs",   "zfs",
                                             "f2fs", "tmpfs", "overlay", "ntfs3", "bcachefs"};
    static const QRegularExpression synced(
        "/(Dropbox|OneDrive|Google ?Drive|Nextcloud|ownCloud|Seafile|Sync|MEGA|pCloud\\w*|Insync)"
        "( [^/]*)?(/|$)",
        QRegularExpression::CaseInsensitiveOption);
    return localSystems.contains(QStorageInfo(folder).fileSystemType()) &&
           !synced.match(QDir(folder).canonicalPath()).hasMatch();
}

void lowerThreadPriority(int niceness) {
    // On Linux, niceness belongs to the thread. QThread's priorities do nothing there.
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()),
                getpriority(PRIO_PROCESS, static_cast<id_t>(getpid())) + niceness);
}

std::stop_token stopOnInterrupt() {
    sigset_t interrupts;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &interrupts, nullptr);
    const std::stop_source source;
    std::thread([interrupts, source] {
        int received = 0;
        sigwait(&interrupts, &received);
        source.request_stop();
        sigwait(&interrupts, &received);
        _exit(1);
    }).detach();
    return source.get_token();
}

void surviveFileSizeLimit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

void reuseLargeAllocations() {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_TOP_PAD, 16 << 20);
}

bool errorsGoToTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

} // namespace eagle
