#pragma once

// Labels as English. The data stays English whatever the language of the window.

#include <QStringList>

namespace eagle {

/// An action's label in the forms that sentences need. A label that does not parse as a known verb
/// and its object is quoted whole rather than bent into bad English.
struct ActionPhrase {
    QString base;    ///< "put the pan on the stove"
    QString present; ///< "puts the pan on the stove"

    static ActionPhrase of(const QString& label);
};

/// "hob/cooktop/stovetop" gives "the hob".
QString objectPhrase(const QString& label);

/// "a, b and c"
QString listed(const QStringList& items);

/// The stems of a text's words, without those that carry no content: "Opening the drawers" and
/// "open drawer" give the same.
QStringList stemsOf(const QString& text);

} // namespace eagle
