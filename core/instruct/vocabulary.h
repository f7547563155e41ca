#pragma once

// Which words mean the same. A project's own synonyms are text: a group a line, with commas between
// the words. They come on top of some everyday English ones.

#include "core/instruct/tokens.h"

#include <QHash>
#include <QStringList>

#include <unordered_map>

namespace eagle {

/// `text` with these groups added, but for those that it has.
QString withSynonyms(const QString& text, const QList<QStringList>& groups);
QList<QStringList> synonymsIn(const QString& text);

class Vocabulary {
public:
    /// A word's meaning. It lives as long as its vocabulary.
    struct Term {
        std::vector<int> groups;
    };

    /// Compiled once for each thread, and valid until the next call there with another text.
    static Vocabulary& of(const QString& text);

    /// For each token. Null for one that means nothing by itself, such as "the" or a number.
    std::vector<const Term*> termsOf(const Tokens& tokens);
    /// Of a label, without the nulls.
    const std::vector<const Term*>& termsOfLabel(const QString& label);
    /// 1 for forms of one word, a little less for synonyms, and else 0.
    static double likeness(const Term* a, const Term* b);

private:
    explicit Vocabulary(const QString& text);
    Term* termOf(QStringView word);

    QString text_;
    std::unordered_map<QString, Term> byStem_;
    QHash<QString, Term*> byWord_;
    std::unordered_map<QString, std::vector<const Term*>> byLabel_;
};

} // namespace eagle
