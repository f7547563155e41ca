#include "core/instruct/phrases.h"

#include "core/instruct/english.h"

#include <QRegularExpression>

namespace eagle {
namespace {

/// "pan on stove" gives "the pan on the stove".
QString withArticles(const QStringList& words) {
    static const auto bareAfterIn = wordSet("pieces slices halves quarters place");
    QStringList result;
    bool nounNext = true;
    for (const QString& word : words) {
        const bool bare =
            determiners().contains(word) || word.front().isDigit() ||
            (bareAfterIn.contains(word) && !result.empty() && result.back().startsWith("in"));
        if (nounNext && !bare && !particles().contains(word) && word != u"of") {
            result << "the";
        }
        result << (word == u"my" ? "their" : word);
        nounNext = particles().contains(word) && word != u"open";
        nounNext =
            nounNext || (word == u"of" && result.size() > 1 && result[result.size() - 2] == u"out");
    }
    return result.join(' ');
}

QString wordingFor(const QString& label) {
    static const QRegularExpression continuing("^(still|continue|continuing|keep) | and$|\\.$");
    static const QRegularExpression plainWords("^[a-z]+( [a-z0-9'-]+)*$");
    const QString plain = label.simplified()
                              .toLower()
                              .remove(continuing)
                              .replace("pick-up", "pick up")
                              .replace("put-down", "put down");
    QStringList words = plain.split(' ');
    const QString verb = verbForms().value(words.takeFirst());
    bool secondVerb = false;
    for (qsizetype i = 1; i < words.size(); ++i) {
        const bool joined = words[i - 1] == u"and" || words[i - 1] == u"then" ||
                            (words[i - 1] == u"to" && i + 1 < words.size());
        secondVerb = secondVerb || (joined && verbForms().contains(words[i]));
    }
    if (verb.isEmpty() || secondVerb || !plainWords.match(plain).hasMatch()) {
        return '"' + label.simplified();
    }
    return verb + ' ' + withArticles(words);
}

/// Empty for a word that carries no content.
QString stemOf(const QString& word) {
    static const QRegularExpression ending("(?<=...)(ing|ed|es|(?<!s)s)$");
    static const auto empty = wordSet("and continue is of still then");
    static const QHash<QString, QString> irregular{
        {"took", "take"}, {"taken", "take"}, {"threw", "throw"},  {"thrown", "throw"},
        {"held", "hold"}, {"got", "get"},    {"knives", "knife"}, {"dried", "dry"}};
    const QString base = irregular.value(word, verbForms().value(word));
    if (base.isEmpty() &&
        (empty.contains(word) || determiners().contains(word) || particles().contains(word))) {
        return {};
    }
    QString stem = QString(base.isEmpty() ? word : base).remove(ending);
    if (stem.size() > 3 && (stem.endsWith('e') || stem.back() == stem[stem.size() - 2])) {
        stem.chop(1);
    }
    return stem;
}

QStringList stemsFor(const QString& text) {
    QString letters = text.toLower();
    std::ranges::replace_if(letters, [](QChar c) { return !c.isLetter(); }, QChar(u' '));
    QStringList stems;
    for (const QString& word : letters.split(u' ', Qt::SkipEmptyParts)) {
        if (const QString stem = remembered<stemOf>(word); !stem.isEmpty()) {
            stems << stem;
        }
    }
    return stems;
}

} // namespace

QString wordingOf(const QString& label) {
    return remembered<wordingFor>(label);
}

QString objectPhrase(const QString& label) {
    static const QRegularExpression plainName(R"(^[\p{L}][\p{L}\d'-]*( [\p{L}\d'-]+){0,4}$)");
    const QString name = label.section('/', 0, 0).simplified().replace('_', ' ');
    if (!plainName.match(name).hasMatch() ||
        determiners().contains(name.section(' ', 0, 0).toLower())) {
        return "the object \"" + label.simplified() + '"';
    }
    return "the " + name;
}

QString listed(const QStringList& items) {
    return items.size() < 2 ? items.value(0)
                            : items.first(items.size() - 1).join(", ") + " and " + items.back();
}

QStringList stemsOf(const QString& text) {
    constexpr int longestLabel = 40;
    return text.size() <= longestLabel ? remembered<stemsFor>(text) : stemsFor(text);
}

} // namespace eagle
