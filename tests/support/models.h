#pragma once

// The small random checkpoints of tests/data/models, which tests/references/small_models.py writes.

#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace eagle::test {

inline QString smallModel(const QString& name) {
    return sourcePath("tests/data/models/" + name);
}

/// Copies one to NAME in the scratch folder, and gives that path.
inline QString copyOfModel(const Scratch& scratch, const QString& name) {
    for (const QFileInfo& file : QDir(smallModel(name)).entryInfoList(QDir::Files)) {
        scratch.write(name + '/' + file.fileName(), readFile(file.filePath()));
    }
    return scratch.path(name);
}

inline QJsonObject readJson(const QString& path) {
    return QJsonDocument::fromJson(readFile(path)).object();
}

/// EAGLE_REFERENCES names a folder of the same layout for real checkpoints.
inline bool withRealReferences() {
    return qEnvironmentVariableIsSet("EAGLE_REFERENCES");
}

/// The folders of references that hold `file`.
inline QFileInfoList referencesWith(const QString& file) {
    QFileInfoList folders = QDir(qEnvironmentVariable("EAGLE_REFERENCES", smallModel({})))
                                .entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
    folders.removeIf(
        [&](const QFileInfo& folder) { return !QDir(folder.filePath()).exists(file); });
    return folders;
}

/// The engines that a process has started.
inline QList<int> enginesOf(qint64 parent) {
    QList<int> engines;
    for (const QString& process : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        QFile file("/proc/" + process + "/stat");
        const QByteArrayList fields =
            (file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray()).split(' ');
        if (fields.value(1) == "(eagle-engine)" && fields.value(3).toLongLong() == parent) {
            engines << process.toInt();
        }
    }
    return engines;
}

/// Sets a variable of the environment while it lives.
class Variable {
public:
    Variable(const char* name, const QString& value) : name_(name), before_(qgetenv(name)) {
        qputenv(name, value.toUtf8());
    }
    ~Variable() { before_.isNull() ? qunsetenv(name_) : qputenv(name_, before_); }
    Q_DISABLE_COPY_MOVE(Variable)

private:
    const char* name_;
    QByteArray before_;
};

} // namespace eagle::test
