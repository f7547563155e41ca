#include "core/platform/system.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QStorageInfo>
#include <QTextStream>

#include <csignal>
#include <malloc.h>
#include <pwd.h>
#include <semaphore.h>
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
    // A handler may do next to nothing, so it wakes a thread. Blocking the signals for that thread
    // to wait on would leave them blocked in every program that this one starts.
    static sem_t interrupts;
    sem_init(&interrupts, 0, 0);
    const std::stop_source source;
    std::thread([source] {
        while (sem_wait(&interrupts) != 0) {
        }
        source.request_stop();
    }).detach();
    struct sigaction once{};
    once.sa_handler = [](int) { sem_post(&interrupts); };
    once.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    sigaction(SIGINT, &once, nullptr);
    sigaction(SIGTERM, &once, nullptr);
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

QString programBeside(const QString& name) {
    return QDir(QCoreApplication::applicationDirPath()).filePath(name);
}

QString withHomeExpanded(const QString& path) {
    return path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

bool outputGoesToTerminal() {
    return isatty(STDOUT_FILENO) != 0;
}

QString readSecret(const QString& prompt) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): only the main thread reads the terminal.
    return isatty(STDIN_FILENO) ? getpass(qPrintable(prompt))
                                : QTextStream(stdin).readLine(1 << 14);
}

bool errorsGoToTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

} // namespace eagle
