#include "core/instruct/english.h"

#include <QRegularExpression>

namespace eagle {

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

QHash<QString, QString> formsOf(const char* verbs) {
    QHash<QString, QString> all;
    for (const QString& verb : wordSet(verbs)) {
        for (const QString& form :
             QStringList{verb, thirdPerson(verb), verb + "ing", verb + verb.back() + "ing",
                         (verb.endsWith('e') ? verb.chopped(1) : verb) + "ing"}) {
            all.insert(form, verb);
        }
    }
    return all;
}

const QHash<QString, QString>& verbForms() {
    static const auto forms =
        formsOf("add adjust apply arrange attach bake beat blend boil break bring brush carry "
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
                "whisk wipe wrap wring write");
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

} // namespace eagle
