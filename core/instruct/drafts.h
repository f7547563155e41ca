#pragma once

// Reading the pairs that a model has written. Both throw Error, with the reason, for a text that is
// malformed in any part.

#include <QStringList>

namespace eagle {

struct Draft {
    QString type;
    QString question;
    QString answer;

    bool operator==(const Draft&) const = default;
};

/// From the JSON that `Briefing::message` asks for, also in a code fence or after a preamble or a
/// block of thinking. Each type must be one of `types`.
QList<Draft> draftsIn(const QString& reply, const QStringList& types);
/// From the two lines that `Briefing::single` asks for.
Draft draftIn(const QString& reply, const QString& type);

} // namespace eagle
