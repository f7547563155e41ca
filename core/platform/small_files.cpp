#include "core/platform/small_files.h"

#include "core/platform/staged_output.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace eagle {

QByteArray startOfFile(const QString& path) {
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly)
               ? file.read(std::min<qint64>(file.size(), 16 << 20))
               : QByteArray();
}

QJsonObject jsonIn(const QString& path) {
    return QJsonDocument::fromJson(startOfFile(path)).object();
}

void writeJson(const QString& path, const QJsonObject& object) {
    writeWhole(path, [&](QIODevice& out) { out.write(QJsonDocument(object).toJson()); });
}

} // namespace eagle
