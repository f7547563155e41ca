#pragma once

// What a language model is told, so that it can write pairs about a clip that it does not see: the
// contexts of the paper's Tables 1 and 3. It is English whatever the language of the window.

#include "core/instruct/clip_context.h"

namespace eagle {

/// The instructions that a project starts with.
QString usualPrompt();

struct Briefing {
    QString labels;       ///< The clip's context.
    QStringList types;    ///< One for each pair that is wanted. Empty if there is nothing to ask.
    QStringList avoiding; ///< Questions that the clip has already.
    QStringList actions;  ///< With the next: what single questions can take turns to be about.
    QStringList objects;

    /// Asks for all the pairs, as JSON.
    QString message() const;
    QString schema() const;
    /// Asks for the pair at `index` alone, in plain lines, of a model that was given `prompt` and
    /// `labels` before.
    QString single(qsizetype index, const QString& prompt) const;
};

/// `count` pairs, shared among those of `types` that the clip's labels allow.
Briefing briefingOf(const Labels& labels, const ClipContext& context, const QStringList& types,
                    int count);

/// A JSON string in which no line, context or chat template's token can start or end.
QString quotedLabel(const QString& text);

} // namespace eagle
