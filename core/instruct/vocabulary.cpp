#include "core/instruct/vocabulary.h"

#include "core/instruct/phrases.h"

#include <QRegularExpression>

#include <memory>

namespace eagle {
namespace {

// "turnon" and "turnoff" stand for "turn ... on" and its kin.
constexpr const char* everyday = R"(
take, pick, grab, get, fetch, retrieve, collect, gather, lift, grasp, remove, pull, reach, pickup, extract, select, snatch
put, place, set, lay, laid, leave, drop, return, store, stow, rest, position, deposit, lower, load, insert, stack, move
open, uncap, unscrew, unwrap, uncover, unseal, unpack, unroll, unfold, tear, rip
close, shut, seal, cap, cover, screw, fasten
turnon, open, ignite, light, lit, run, activate
turnoff, close, shut, stop, extinguish
wash, rinse, clean, scrub, soap, lather, sponge, wipe, scour, brush
dry, wipe, towel, pat
cut, chop, slice, dice, mince, trim, halve, divide, split
pour, add, tip, drizzle, sprinkle, fill, empty, season, transfer, squirt, drain
mix, stir, whisk, blend, toss, beat, combine, fold
throw, discard, dispose, bin, toss, dump
peel, skin, strip
flip, turn, rotate
squeeze, wring, press
adjust, tune, change, regulate
check, inspect, examine, look
hold, grip, carry
scoop, spoon, ladle, scrape
fridge, refrigerator
hob, stove, cooker, burner, cooktop, stovetop
tap, faucet, water
cupboard, cabinet
pan, skillet, saucepan, pot, wok
cup, mug
plate, dish
bin, trash, garbage, rubbish
cloth, towel, rag
package, packet, pack, bag, packaging, wrapper, carton
container, box, tub, tupperware
lid, cap, cover, top
counter, countertop, worktop, surface
cutlery, utensil, silverware
detergent, soap, liquid
courgette, zucchini
aubergine, eggplant
yoghurt, yogurt
)";

} // namespace

QList<QStringList> synonymsIn(const QString& text) {
    static const QRegularExpression separators("[,;\t]");
    QList<QStringList> groups;
    for (const QString& line : text.toLower().split('\n')) {
        QStringList words;
        for (const QString& word : line.split(separators)) {
            words << word.simplified();
        }
        words.removeAll("");
        words.removeDuplicates();
        if (words.size() > 1) {
            groups << words;
        }
    }
    return groups;
}

QString withSynonyms(const QString& text, const QList<QStringList>& groups) {
    QStringList lines;
    for (const QStringList& group : synonymsIn(text) + groups) {
        lines << group.join(", ");
    }
    lines.removeDuplicates();
    return lines.join('\n');
}

Vocabulary& Vocabulary::of(const QString& text) {
    thread_local std::unique_ptr<Vocabulary> latest;
    if (!latest || latest->text_ != text) {
        latest.reset(new Vocabulary(text));
    }
    return *latest;
}

Vocabulary::Vocabulary(const QString& text) : text_(text) {
    int number = 0;
    for (const QStringList& group : synonymsIn(everyday + text)) {
        for (const QString& words : group) {
            // Of "chopping board", the board.
            if (Term* term = termOf(words.section(' ', -1))) {
                term->groups.push_back(number);
            }
        }
        ++number;
    }
}

Vocabulary::Term* Vocabulary::termOf(QStringView word) {
    const auto known = byWord_.constFind(QString::fromRawData(word.data(), word.size()));
    if (known != byWord_.constEnd()) {
        return *known;
    }
    const QString stem = stemsOf(word.toString()).value(0);
    Term* term = stem.isEmpty() ? nullptr : &byStem_[stem];
    return *byWord_.insert(word.toString(), term);
}

std::vector<const Vocabulary::Term*> Vocabulary::termsOf(const Tokens& tokens) {
    std::vector<const Term*> terms(tokens.size());
    for (int at = 0; at < tokens.size(); ++at) {
        if (tokens[at].kind != Token::Word) {
            continue;
        }
        QStringView word = tokens[at].text;
        const bool switches =
            word.startsWith(u"turn") || word.startsWith(u"switch") || word.startsWith(u"flick");
        for (int next = at + 1; switches && next < at + 5 && !tokens.endsSentence(next); ++next) {
            if (tokens[next].is(u"on off")) {
                word = tokens[next].is(u"on") ? QStringView(u"turnon") : QStringView(u"turnoff");
                break;
            }
        }
        terms[at] = termOf(word);
    }
    return terms;
}

const std::vector<const Vocabulary::Term*>& Vocabulary::termsOfLabel(const QString& label) {
    const auto [entry, isNew] = byLabel_.try_emplace(label);
    if (isNew) {
        entry->second = termsOf(Tokens(QString(label).replace('_', ' ')));
        std::erase(entry->second, nullptr);
    }
    return entry->second;
}

double Vocabulary::likeness(const Term* a, const Term* b) {
    if (!a || !b) {
        return 0;
    }
    return a == b                                                                ? 1
           : std::ranges::find_first_of(a->groups, b->groups) != a->groups.end() ? 0.8
                                                                                 : 0;
}

} // namespace eagle
