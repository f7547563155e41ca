#include "tests/support/test.h"

#include <QApplication>

#include <map>

namespace eagle::test {
namespace {

auto& registry() {
    static std::map<QString, std::unique_ptr<QObject> (*)()> tests;
    return tests;
}

} // namespace

bool registerTest(const char* file, std::unique_ptr<QObject> (*make)()) {
    return registry().emplace(QString(file).section('/', -1).section('.', 0, 0), make).second;
}

QString sourcePath(const QString& relative) {
    return QDir::cleanPath(EAGLE_SOURCE_DIR "/" + relative);
}

QString sharedData(const QString& relative) {
    return sourcePath("../shared/data/" + relative);
}

QString Scratch::write(const QString& name, const QByteArray& content) const {
    QFile file(path(name));
    if (!QFileInfo(file).dir().mkpath(".") || !file.open(QIODevice::WriteOnly) ||
        file.write(content) != content.size()) {
        throw Error(file.errorString(), {file.fileName()});
    }
    return file.fileName();
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error(file.errorString(), {path});
    }
    return file.readAll();
}

QString errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.text();
    }
    return {};
}

} // namespace eagle::test

int main(int argc, char** argv) {
    // Tests see none of the user's settings, need no display, and draw the same random cases.
    const QTemporaryDir home;
    for (const char* name :
         {"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(name, home.path().toLocal8Bit());
    }
    qputenv("QT_QPA_PLATFORM", qgetenv("EAGLE_TEST_PLATFORM").isEmpty()
                                   ? "offscreen"
                                   : qgetenv("EAGLE_TEST_PLATFORM"));
    if (!qEnvironmentVariableIsSet("RC_PARAMS")) {
        qputenv("RC_PARAMS", "seed=1");
    }
    for (const char* name :
         {"HF_HOME", "HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_TOKEN", "HUGGING_FACE_HUB_TOKEN",
          "HF_TOKEN_PATH", "HF_ENDPOINT", "EAGLE_MEMORY"}) {
        qunsetenv(name);
    }
    qputenv("HF_HUB_OFFLINE", "1");
    qputenv("no_proxy", "*");
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:"); // Nor their keychain.
    qputenv("EAGLE_USER", "tester");
    QApplication::setOrganizationName("eagle");
    const QApplication application(argc, argv);

    QStringList arguments = QApplication::arguments();
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    int failures = 0;
    int ran = 0;
    for (const auto& [name, make] : eagle::test::registry()) {
        if (wanted.isEmpty() || wanted == name) {
            failures += QTest::qExec(make().get(), arguments);
            ++ran;
        }
    }
    if (ran == 0) {
        qCritical("No test is called %s", qPrintable(wanted));
    }
    return failures == 0 && ran > 0 ? 0 : 1;
}
