#include "core/store/query.h"

namespace eagle {

QString Query::text(int column) const {
    const SQLite::Column value = statement_.getColumn(column);
    const char* text = value.getText();
    return QString::fromUtf8(text, value.getBytes());
}

QByteArray Query::bytes(int column) const {
    const SQLite::Column value = statement_.getColumn(column);
    const auto* data = static_cast<const char*>(value.getBlob());
    return {data, value.getBytes()};
}

void Query::bindOne(int index, const QString& text) {
    statement_.bind(index, text.toStdString());
}

void Query::bindOne(int index, const QByteArray& bytes) {
    statement_.bind(index, static_cast<const void*>(bytes.constData()),
                    static_cast<int>(bytes.size()));
}

} // namespace eagle
