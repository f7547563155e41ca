#include "core/domain/error.h"

#include <QStringList>

namespace eagle {

QString Notice::text() const {
    QStringList where;
    if (!place.file.isEmpty()) {
        where << place.file;
    }
    if (place.line) {
        where << fill(Text::tr("line %1"), *place.line);
    }
    if (place.frame) {
        where << fill(Text::tr("frame %1"), *place.frame);
    }
    const QString located = where.isEmpty() ? what : where.join(", ") + ": " + what;
    return advice.isEmpty() ? located : located + ' ' + advice;
}

Error::Error(QString what, Place place, QString advice)
    : notice_{std::move(what), std::move(place), std::move(advice)},
      utf8_(notice_.text().toStdString()) {}

} // namespace eagle
