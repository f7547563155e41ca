#include "core/platform/keys.h"

#include "core/domain/error.h"

#include <QCryptographicHash>
#include <QEventLoop>
#include <QSettings>

#include <mutex>
#include <qt6keychain/keychain.h>

namespace eagle {
namespace {

constexpr const char* keychainService = "EAGLE Workbench";

/// They belong to the process, as its environment does, which threads cannot safely change.
struct HeldKeys {
    std::mutex mutex;
    QProcessEnvironment variables;

    static HeldKeys& ofProcess() {
        static HeldKeys held;
        return held;
    }
};

QString variableFor(const QString& origin) {
    return "EAGLE_KEY_" +
           QCryptographicHash::hash(origin.toUtf8(), QCryptographicHash::Sha256).toHex();
}

/// The settings list the origins that have a key, so that no other wakes the keychain.
QStringList storedOrigins() {
    return QSettings("eagle", "endpoints").value("keychain").toStringList();
}

void listOrigin(const QString& origin, bool stored) {
    QStringList origins = storedOrigins();
    origins.removeAll(origin);
    QSettings("eagle", "endpoints").setValue("keychain", stored ? origins << origin : origins);
}

void askKeychain(QKeychain::Job& job, const QString& origin) {
    QEventLoop loop;
    job.setAutoDelete(false);
    job.setKey(origin);
    QObject::connect(&job, &QKeychain::Job::finished, &loop, &QEventLoop::quit);
    job.start();
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    if (job.error() != QKeychain::NoError && job.error() != QKeychain::EntryNotFound) {
        throw Error(
            fill(Text::tr("The system's keychain cannot be used: %1."), job.errorString()), {},
            Text::tr("Put the key in an environment variable, and name that with --key-env."));
    }
}

} // namespace

void storeKey(const QString& origin, const QString& key) {
    QKeychain::WritePasswordJob job(keychainService);
    job.setTextData(key);
    askKeychain(job, origin);
    listOrigin(origin, true);
}

void holdKey(const QString& origin, const QString& key) {
    const std::scoped_lock lock(HeldKeys::ofProcess().mutex);
    QProcessEnvironment& variables = HeldKeys::ofProcess().variables;
    key.isEmpty() ? variables.remove(variableFor(origin))
                  : variables.insert(variableFor(origin), key);
}

bool forgetKey(const QString& origin) {
    const bool held = heldKeys().contains(variableFor(origin));
    holdKey(origin, {});
    if (!storedOrigins().contains(origin)) {
        return held;
    }
    QKeychain::DeletePasswordJob job(keychainService);
    askKeychain(job, origin);
    listOrigin(origin, false);
    return true;
}

QString keyFor(const QString& origin) {
    const QString variable = variableFor(origin);
    if (QString held = heldKeys().value(variable, qEnvironmentVariable(qPrintable(variable)));
        !held.isEmpty() || !storedOrigins().contains(origin)) {
        return held;
    }
    QKeychain::ReadPasswordJob job(keychainService);
    askKeychain(job, origin);
    return job.textData();
}

QProcessEnvironment heldKeys() {
    const std::scoped_lock lock(HeldKeys::ofProcess().mutex);
    return HeldKeys::ofProcess().variables;
}

} // namespace eagle
