#include "core/instruct/phrases.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

namespace eagle {
namespace {

QSet<QString> wordSet(const char* words) {
    const QStringList list = QString(words).split(' ');
    return {list.begin(), list.end()};
}

QString thirdPerson(const QString& verb) {
    static const QRegularExpression hissing("(s|sh|ch|x|z|o)$");
    static const QRegularExpression consonantY("[^aeiou]y$");
    if (consonantY.match(verb).hasMatch()) {
        return verb.chopped(1) + "ies";
    }
    return verb + (hissing.match(verb).hasMatch() ? "es" : "s");
}

/// Each known verb's base form, under that and under its -ing and -s forms.
const QHash<QString, QString>& verbForms() {
    static const auto forms = [] {
        QHash<QString, QString> all;
        for (const QString& verb :
             wordSet("add adjust apply arrange attach bake beat blend boil break bring brush carry "
                     "change check choose chop clean clear "
                     "clip close coat collect connect cook cover crack crush cut dice dip discard "
                     "distribute divide drain drink drop dry "
                     "eat empty enter extract fetch fill find flatten flip fold fry gather get "
                     "grab grate grind hang heat hold increase "
                     "insert inspect knead lather lay leave lift light load look lower make mash "
                     "measure mix move open pack pat peel pick "
                     "place plug position pour prepare press pull push put read rearrange reduce "
                     "remove replace return rinse rip roll "
                     "rotate rub scoop scour scrape screw scrub seal search season separate serve "
                     "set shake shape sharpen shut sieve "
                     "slice slide soak soap sort spill spoon spray spread sprinkle squeeze squirt "
                     "stab stack stir store strain submerge "
                     "sweep switch take tap taste tear test throw tie tighten tip toss touch "
                     "transfer trim turn twist uncover unfold "
                     "unload unpack unplug unroll unscrew unwrap use wait walk wash wear weigh "
                     "whisk wipe wrap wring write")) {
            for (const QString& form :
                 QStringList{verb, thirdPerson(verb), verb + "ing", verb + verb.back() + "ing",
                             (verb.endsWith('e') ? verb.chopped(1) : verb) + "ing"}) {
                all.insert(form, verb);
            }
        }
        return all;
    }();
    return forms;
}

const QSet<QString>& particles() {
    static const auto words =
        wordSet("about across against along around aside at away back behind between down for from "
                "in inside into "
                "off on onto open out over through to together under up using with");
    return words;
}

const QSet<QString>& determiners() {
    static const auto words = wordSet("a all an another any both each everything half her his it "
                                      "its more my one some something that the "
                                      "their them these this those three two again");
    return words;
}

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

ActionPhrase phraseFor(const QString& label) {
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
        const QString quoted = " the action \"" + label.simplified() + '"';
        return {"perform" + quoted, "performs" + quoted};
    }
    const QString rest = words.empty() ? QString() : ' ' + withArticles(words);
    return {verb + rest, thirdPerson(verb) + rest};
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

ActionPhrase ActionPhrase::of(const QString& label) {
    return remembered<phraseFor>(label);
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
