#include "core/formats/datasets.h"
#include "core/formats/json_records.h"

#include <cmath>
#include <set>

namespace eagle {
namespace {

/// `words` has a space at both ends and between any two.
bool isAmong(QStringView word, QStringView words) {
    for (qsizetype at = 0;
         !word.empty() && (at = words.indexOf(word, at + 1, Qt::CaseInsensitive)) > 0;) {
        if (words[at - 1] == u' ' && words[at + word.size()] == u' ') {
            return true;
        }
    }
    return false;
}

/// A narration without its tags. #C marks the camera's wearer, whom the text calls C; #O marks
/// somebody else; #unsure stands for a thing that the narrator could not make out, or else doubts
/// the sentence. Narrators typed them in any case, with stray spaces and with slips.
class Narration {
public:
    explicit Narration(QString typed) {
        typed = typed.replace(u'#', QStringLiteral(" #")).simplified();
        typed.replace(QStringLiteral("# "), QStringLiteral("#"));
        for (const QStringView word : typed.tokenize(u' ', Qt::SkipEmptyParts)) {
            word.startsWith(u'#') ? takeTag(word.sliced(1)) : takeWord(word);
        }
        while (text_.endsWith(u'.') || text_.endsWith(u',') || text_.endsWith(u' ')) {
            text_.chop(1);
        }
    }

    /// Empty if it tells of no deed.
    QString text() const {
        return summary_ || text_.isEmpty() ? QString() : doubted_ ? text_ + doubtMark : text_;
    }
    Action::Kind kind() const { return other_ ? Action::Kind::Bystander : Action::Kind::Narration; }

private:
    static constexpr QStringView articles = u" a an the some his her their another ";
    static constexpr QStringView people =
        u" man woman lady person boy girl child baby kid guy someone somebody people dog cat ";
    static constexpr QStringView qualities =
        u" big black blue brown dirty empty green grey large metal metallic new other plastic red "
        u"second small white wooden yellow ";

    void takeTag(QStringView tag) {
        const auto* const letters =
            std::ranges::find_if_not(tag, [](QChar c) { return c.isLetter(); });
        const QStringView name(tag.begin(), letters);
        if (name.startsWith(u"uns", Qt::CaseInsensitive) ||
            isAmong(name, u" usure unure nsure unaure undure insure ensure notsure ")) {
            takeDoubt();
        } else if (isAmong(name, u" summary sumary sammary summery summarry ")) {
            summary_ = true;
        } else if (tag == u"0" || isAmong(name, u" o oo ")) {
            other_ = other_ || (text_.isEmpty() && !wearer_);
        } else if (!name.empty() && !isAmong(name, u" c cc ")) {
            takeWord(tag);
        }
    }

    void takeDoubt() {
        const QStringView last = lastWord();
        const bool afterVerb = !other_ && last.size() == text_.size();
        if (text_.isEmpty()) {
            doubted_ = true;
            return;
        }
        if (isAmong(last, articles)) {
            text_.chop(last.size());
            text_ += u"something";
        } else if (!afterVerb && isAmong(last, qualities)) {
            text_ += u" thing";
        } else if (afterVerb || isAmong(last, u" at down from in inside into of off on onto out "
                                              u"to under up with and ")) {
            text_ += u" something";
        } else {
            doubted_ = true;
        }
    }

    void takeWord(QStringView word) {
        const bool namesWearer =
            word.startsWith(u'C', text_.isEmpty() ? Qt::CaseInsensitive : Qt::CaseSensitive) &&
            (word.size() == 1 || QStringView(u".,'’").contains(word[1]));
        if (text_.isEmpty()) {
            if (namesWearer && word.size() <= 2) {
                wearer_ = true;
                other_ = false;
                return;
            }
            if (wearer_ && word == u"and") {
                text_ = "the camera wearer";
            }
            // The subject counts for more than the tag, which narrators mixed up.
            other_ = other_ || namesWearer || !text_.isEmpty() ||
                     (!wearer_ && (isAmong(word, articles) || isAmong(word, people)));
        }
        const bool isLetter = namesWearer && (isAmong(lastWord(), people) ||
                                              isAmong(lastWord(), u" vitamin type letter a "));
        if (!text_.isEmpty() && word != u"." && word != u",") {
            text_ += u' ';
        }
        if (namesWearer && !isLetter) {
            text_ += u"the camera wearer";
            word = word.sliced(1);
        }
        text_ += word;
    }

    QStringView lastWord() const { return QStringView(text_).sliced(text_.lastIndexOf(u' ') + 1); }

    QString text_;
    bool wearer_ = false; ///< The sentence's subject is C.
    bool other_ = false;
    bool doubted_ = false;
    bool summary_ = false;
};

/// The passes tell the same footage twice, so one is taken: the first, unless the second covers
/// clearly more of the video.
const JsonValue& chosenPass(const JsonValue& video) {
    const auto minutesOf = [](const JsonValue& narrations) {
        std::set<double> minutes;
        for (const JsonValue& narration : narrations.items) {
            if (const double seconds = narration["timestamp_sec"].value; std::isfinite(seconds)) {
                minutes.insert(std::floor(seconds / 60));
            }
        }
        return minutes.size();
    };
    const JsonValue& first = video["narration_pass_1"]["narrations"];
    const JsonValue& second = video["narration_pass_2"]["narrations"];
    return 4 * minutesOf(second) > 5 * minutesOf(first) ? second : first;
}

} // namespace

void readEgo4dNarrations(LabelFile& file, const Progress& progress) {
    file.source = ego4dSource;
    std::int64_t wordless = 0;
    readJsonRecords(file, 1, progress, [&](JsonListener::Path path, const JsonValue& video) {
        PackedInstants instants(QString::fromStdString(path[0]).trimmed());
        readJsonItems(file, instants.video, chosenPass(video), [&](const JsonValue& item) {
            const Time time = item.time("timestamp_sec");
            const Narration narration(item.text("narration_text"));
            if (const QString text = narration.text(); text.isEmpty()) {
                ++wordless;
            } else {
                instants.add(time, narration.kind(), text);
            }
        });
        if (!instants.empty() && !instants.video.isEmpty()) {
            instants.squeeze();
            file.instants.push_back(std::move(instants));
        }
    });
    if (wordless > 0) {
        file.skippedRows += wordless;
        file.notices.push_back(
            {fill(Text::tr("Narrations left out for being summaries or holding only tags: %1."),
                  wordless),
             {file.path}});
    }
}

} // namespace eagle
