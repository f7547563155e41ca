#pragma once

// Files of settings and state, which are read and written in one go.

#include <QJsonArray>
#include <QJsonObject>

namespace eagle {

/// At most its first 16 MB. Empty if it is no file that can be read.
QByteArray startOfFile(const QString& path);
/// Empty unless the file holds a JSON object.
QJsonObject jsonIn(const QString& path);
/// Whole or not at all. Throws Error.
void writeJson(const QString& path, const QJsonObject& object);

} // namespace eagle
