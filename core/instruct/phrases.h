#pragma once

// Labels as English. The data stays English whatever the language of the window.

#include "core/domain/action.h"

#include <QStringList>

namespace eagle {

/// An action's label in the forms that sentences need. A label that does not parse as a known verb
/// and its object is quoted whole rather than bent into bad English.
struct ActionPhrase {
    QString base;    ///< "put the pan on the stove"
    QString present; ///< "puts the pan on the stove"

    static ActionPhrase of(const QString& label);
    /// A step that was done wrongly is only attempted, and a doubted one only seems to happen.
    static ActionPhrase of(const Action& action);
};

/// "the person opens the drawer", or for a bystander's action "a man walks in".
QString clauseOf(const Action& action);

/// "Making bread" gives "make bread". Empty for a name such as "Mug Cake".
QString aimOf(const QString& task);

/// The same for labels that say the same, such as "opening the drawer" and "open drawer". Stored
/// digests rest on which labels those are, so that must never change.
QString wordingOf(const QString& label);

/// "hob/cooktop/stovetop" gives "the hob".
QString objectPhrase(const QString& label);

/// "a, b and c"
QString listed(const QStringList& items);

/// The stems of a text's words, without those that carry no content: "Opening the drawers" and
/// "open drawer" give the same.
QStringList stemsOf(const QString& text);

} // namespace eagle
