// Labels come as commands ("open drawer", "Whisk to combine."), as narration ("picks up a bowl")
// and as gerunds. All are bent into the two forms of `ActionPhrase`, or else quoted.

#include "core/domain/recipe.h"
#include "core/instruct/english.h"
#include "core/instruct/phrases.h"

#include <QRegularExpression>

#include <optional>

namespace eagle {
namespace {

constexpr qsizetype longestPhrase = 18; ///< In words.

/// The base form of a verb in any form, or nothing.
QString baseOfVerb(const QString& word) {
    static const auto forms = [] {
        QHash<QString, QString> all = formsOf(
            "activate allow assemble baste bend blanch blitz blow braise brew browse build charge "
            "chew climb combine compress converse cool count create cross deactivate declutter "
            "decorate deep-fry defrost deposit detach dig dilute dish dismantle dispose dissolve "
            "do drag draw dress drill drive drizzle dump dust envelop even examine exercise exit "
            "feed fasten fit fix freeze garnish give go grease grill hammer hand hit ignite "
            "immerse interact invert iron keep knit let line lock loosen lubricate maintain "
            "marinate mark massage melt microwave mince mold mop mould operate organise organize "
            "paint pan-fry pass pipe plant play pluck point pound pre-heat preheat proof puree "
            "raise reach record refill refrigerate regulate rekindle repair reposition ride roast "
            "run sand saute sauté secure select sew shave shift shred sift simmer sit smooth "
            "spice spiralize splash split stand start steam stir-fry stop stretch swap swirl talk "
            "thaw thin tidy toast top trash type unseal vacuum warm watch water withdraw");
        all.insert(verbForms());
        for (const QString& verb : QSet<QString>(all.begin(), all.end())) {
            all.insert(verb.endsWith(u'e') ? verb + 'd' : verb + "ed", verb);
            all.insert(verb.endsWith(u'y') ? verb.chopped(1) + "ied" : verb + verb.back() + "ed",
                       verb);
        }
        all.insert({{"took", "take"}, {"held", "hold"}, {"threw", "throw"}, {"got", "get"}});
        return all;
    }();
    return forms.value(word.toLower());
}

/// A narrator's verb ends in -s, so it need not be known.
QString baseOfNarratedVerb(const QString& word) {
    static const QRegularExpression present("^(?:([a-z]{2,})ies|([a-z]+(?:ss|sh|ch|x|zz))es|"
                                            "([a-z]{2,}[^aisu])s)$");
    const auto match = present.match(word.toLower());
    return match.hasCaptured(1) ? match.captured(1) + 'y' : match.captured(2) + match.captured(3);
}

/// Reads a label from left to right, and writes it with each of its verbs in both forms.
class PhraseBender {
public:
    PhraseBender(const QString& label, bool narrated) {
        static const QRegularExpression noise(
            R"(^(still|then|continue to|continue|continuing) |^keep (?=\w+ing\b)| and$|\.$)",
            QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression fried("^(stir|deep|pan) (?=fr[yi])",
                                              QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression plain(R"(^\p{L}([\p{L}\d ,'’/°&-]|\.\d)*$)");
        const QString text = label.simplified()
                                 .remove(noise)
                                 .replace(fried, "\\1-")
                                 .replace("pick-up", "pick up")
                                 .replace("put-down", "put down")
                                 .replace(" / ", " or ");
        words_ = text.split(u' ', Qt::SkipEmptyParts);
        if (!text.contains(plain) || words_.size() > longestPhrase) {
            return;
        }
        terse_ = std::ranges::none_of(words_, [](const QString& word) {
            return word == u"the" || word == u"a" || word == u"an" || word.front().isDigit();
        });
        if (words_.size() > 1 && isAdverb(wordAt(0))) {
            write(wordAt(at_++));
        }
        QString verb = baseOfVerb(wordAt(at_));
        verb = verb.isEmpty() && narrated ? baseOfNarratedVerb(wordAt(at_)) : verb;
        form_ = formOf(wordAt(at_), verb);
        if (verb.isEmpty()) {
            return;
        }
        writeVerb(verb);
        for (++at_; at_ < words_.size(); ++at_) {
            if (!takeWord()) {
                return;
            }
        }
        phrase = {base_.join(' '), present_.join(' ')};
    }

    std::optional<ActionPhrase> phrase;

private:
    enum class Form { Base, Present, Gerund, Past };

    static Form formOf(const QString& word, const QString& verb) {
        return word == verb            ? Form::Base
               : word.endsWith(u's')   ? Form::Present
               : word.endsWith(u"ing") ? Form::Gerund
                                       : Form::Past;
    }
    static bool isAdverb(const QString& word) {
        return word.endsWith(u"ly") && baseOfVerb(word).isEmpty() && word != u"jelly";
    }

    QString wordAt(qsizetype at) const { return words_.value(at).toLower().remove(u','); }
    bool opensNoun(const QString& word) const {
        return determiners().contains(word) || (!word.isEmpty() && word.front().isDigit());
    }

    void write(const QString& word) {
        base_ << word;
        present_ << word;
    }
    void writeVerb(const QString& verb) {
        const QString comma = words_[at_].endsWith(u',') ? "," : "";
        base_ << verb + comma;
        present_ << thirdPerson(verb) + comma;
        lastVerb_ = at_;
        nounNext_ = comma.isEmpty();
    }

    /// False if the label cannot be bent safely.
    bool takeWord() {
        static const auto joiners = wordSet("and or then");
        static const auto subordinators =
            wordSet("after as because before by if once so till unless until when where while");
        static const auto alsoNouns = wordSet(
            "brush clip cover dish drink grease hand iron light line mix paint plant roll sieve "
            "slice soap spice spoon spray tap toast top trash water whisk wrap");
        const QString word = wordAt(at_);
        const QString before = wordAt(at_ - 1);
        const QString verb = baseOfVerb(word);
        if (word == u"you" || word == u"your") {
            return false;
        }
        const bool joined =
            joiners.contains(before) || (words_[at_ - 1].endsWith(u',') && form_ != Form::Gerund);
        if (joined && !verb.isEmpty() && formOf(word, verb) == form_) {
            const QString next = wordAt(at_ + 1);
            const bool surely =
                lastVerb_ >= at_ - 2 || opensNoun(next) || !alsoNouns.contains(verb);
            if (subordinate_ || (!surely && !next.isEmpty() && !particles().contains(next))) {
                return false;
            }
            if (surely) {
                writeVerb(verb);
                return true;
            }
        }
        subordinate_ = subordinate_ || subordinators.contains(word);
        const bool infinitive = before == u"to" && word == verb &&
                                (!alsoNouns.contains(verb) || opensNoun(wordAt(at_ + 1)));
        if (nounNext_ && !subordinate_ && !infinitive && !joiners.contains(word) &&
            needsArticle()) {
            write("the");
        }
        write(word == u"my" ? "their" : words_[at_]);
        nounNext_ = !words_[at_].endsWith(u',') &&
                    (infinitive || (particles().contains(word) && word != u"open") ||
                     (word == u"of" && before == u"out"));
        return true;
    }

    bool needsArticle() const {
        static const auto bare = wordSet(
            "almost anything dry each enough few fine further here herself high himself how just "
            "left low many medium most no not of often other others several somebody someone still "
            "themselves there underneath upstairs downstairs very well what outside near beside");
        static const auto bareAfterIn =
            wordSet("pieces slices halves quarters place balls rolls cubes strips front opposite");
        const QString word = wordAt(at_);
        const QString before = wordAt(at_ - 1);
        const QString next = words_.value(at_ + 1);
        // "left" is bare in "turn left", and not in "with left hand".
        const bool bareHere =
            bare.contains(word) && (next.isEmpty() || particles().contains(next) ||
                                    !QStringList{"left", "dry", "other", "fine"}.contains(word));
        // "cook covered for a minute", "stop stirring"
        const bool isVerbal =
            !baseOfVerb(word).isEmpty() &&
            (QStringList{"stop", "start"}.contains(baseOfVerb(before)) ||
             (word.endsWith(u"ed") && (next.isEmpty() || particles().contains(next))));
        const bool isName = next.size() == 1 && next.front().isUpper(); // "man X"
        return (terse_ || at_ <= lastVerb_ + 1 || (at_ == lastVerb_ + 2 && before != u"to")) &&
               !isVerbal && !opensNoun(word) && !particles().contains(word) && !isAdverb(word) &&
               !bareHere && !isName && !(bareAfterIn.contains(word) && before.startsWith(u"in")) &&
               !(before == u"on" && word == u"top");
    }

    QStringList words_;
    qsizetype at_ = 0;
    qsizetype lastVerb_ = 0;
    Form form_ = Form::Base; ///< Of the first verb, which the others share.
    bool terse_ = false;     ///< It has no articles of its own, as in "put pan on stove".
    bool nounNext_ = false;
    bool subordinate_ = false;
    QStringList base_;
    QStringList present_;
};

std::optional<ActionPhrase> bentLabel(const QString& label) {
    return PhraseBender(label, false).phrase;
}

std::optional<ActionPhrase> bentNarration(const QString& label) {
    return PhraseBender(label, true).phrase;
}

QString withoutDoubt(const QString& text) {
    return text.endsWith(doubtMark) ? text.chopped(qsizetype(qstrlen(doubtMark))) : text;
}

ActionPhrase quotedPhrase(const Action& action, QString text) {
    text = text.simplified();
    text.chop(text.endsWith(u'.') ? 1 : 0);
    const QString quoted = " \"" + text + '"';
    if (action.kind == Action::Kind::Step) {
        const QString step = standInNumber(text) > 0 ? ' ' + text : " the step" + quoted;
        return action.outcome == Action::Outcome::Wrong
                   ? ActionPhrase{"attempt" + step, "attempts" + step}
                   : ActionPhrase{"carry out" + step, "carries out" + step};
    }
    if (action.kind == Action::Kind::Activity) {
        return {"engage in the activity" + quoted, "engages in the activity" + quoted};
    }
    const bool isPresent =
        action.kind == Action::Kind::Narration && text.section(u' ', 0, 0).endsWith(u's');
    return {"perform the action" + quoted,
            isPresent ? text.front().toLower() + text.mid(1) : "performs the action" + quoted};
}

} // namespace

ActionPhrase ActionPhrase::of(const QString& label) {
    return of(Action{.text = label});
}

ActionPhrase ActionPhrase::of(const Action& action) {
    const QString text = withoutDoubt(action.text);
    const auto bent = action.kind == Action::Kind::Narration ? remembered<bentNarration>(text)
                                                             : remembered<bentLabel>(text);
    ActionPhrase phrase =
        !bent ? quotedPhrase(action, text)
        : action.outcome == Action::Outcome::Wrong
            ? ActionPhrase{"attempt to " + bent->base, "attempts to " + bent->base}
            : *bent;
    if (text.size() < action.text.size()) {
        phrase.present = "seems to " + phrase.base;
    }
    return phrase;
}

QString clauseOf(const Action& action) {
    if (action.kind != Action::Kind::Bystander) {
        return "the person " + ActionPhrase::of(action).present;
    }
    static const auto people = wordSet("man woman lady person boy girl child baby kid guy dog cat");
    static const auto pronouns = wordSet("someone somebody people he she they");
    QString clause = withoutDoubt(action.text).simplified();
    const QString doubt = clause.size() < action.text.simplified().size() ? "it seems that " : "";
    const QString first = clause.section(u' ', 0, 0).toLower();
    clause.chop(clause.endsWith(u'.') ? 1 : 0);
    if (people.contains(first) || determiners().contains(first) || pronouns.contains(first)) {
        clause.replace(0, first.size(), first);
        const bool lettered = clause.section(u' ', 1, 1).size() == 1; // "man X"
        return doubt + (people.contains(first) && !lettered ? "a " : "") + clause;
    }
    const auto bent = baseOfVerb(first).isEmpty() ? std::nullopt : remembered<bentLabel>(clause);
    return doubt + (bent ? "somebody else " + bent->present : clause);
}

QString aimOf(const QString& task) {
    QStringList words = task.simplified().split(u' ');
    const QString first = words.takeFirst().toLower();
    const QString verb = baseOfVerb(first);
    // "Microwave Egg Sandwich" and "Scrambled eggs" are names, though they begin like deeds.
    const bool isDeed =
        first.endsWith(u"ing") ||
        QStringList{"make", "prepare", "cook",  "use",   "repair",   "paint",   "assemble",
                    "iron", "change",  "plant", "clean", "organise", "organize"}
            .contains(verb);
    const auto bent = remembered<bentLabel>(task);
    if (!bent || !isDeed || first.endsWith(u"ed") || words.empty()) {
        return {};
    }
    // An article that was not there would make "make soup" into a particular one.
    return bent->base.startsWith(verb + " the ") && words.front().toLower() != u"the"
               ? verb + bent->base.mid(verb.size() + 4)
               : bent->base;
}

} // namespace eagle
