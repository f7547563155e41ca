#pragma once

// Classes of words. Internal to core/instruct. `wordingOf` rests on these lists, and stored digests
// on that, so a word that only sentences need belongs in action_phrases.cpp.

#include <QHash>
#include <QSet>
#include <QStringList>

namespace eagle {

/// Of words with spaces between them.
QSet<QString> wordSet(const char* words);
QString thirdPerson(const QString& verb);
/// Each verb's base form, under that and under its -ing and -s forms.
QHash<QString, QString> formsOf(const char* verbs);

const QHash<QString, QString>& verbForms();
const QSet<QString>& particles();
const QSet<QString>& determiners();

/// A project says the same few thousand words and labels over and over.
template <auto Compute>
auto remembered(const QString& text) {
    thread_local QHash<QString, decltype(Compute(text))> known;
    if (const auto found = known.constFind(text); found != known.constEnd()) {
        return *found;
    }
    if (known.size() > 20'000) {
        known.clear();
    }
    return *known.insert(text, Compute(text));
}

} // namespace eagle
