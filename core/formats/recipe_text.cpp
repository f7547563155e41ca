// A recipe as people type it: a title, perhaps ingredients and tools, and the steps.

#include "core/formats/datasets.h"
#include "core/formats/records.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace eagle {
namespace {

constexpr std::int64_t longestRecipe = 2000; ///< In lines.

struct RecipeLine {
    enum Kind { Plain, Numbered, Bullet, StepsHeading, OtherHeading };

    Kind kind = Plain;
    QString whole;
    QString text; ///< Without its number or bullet.
    int number = 0;
    bool afterBlank = false;
    std::int64_t line = 0;
};
using RecipeLines = std::span<const RecipeLine>;

RecipeLine classified(const QString& typed) {
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression markup(R"(^#+ |\*\*|__|^[-=_*]{3,}$)");
    static const QRegularExpression stepsHeading(
        R"(^(?:(?:recipe|cooking|the) )?(?:steps|instructions?|directions?|method|preparation)"
        R"(|procedure|how to make it) ?:?$)",
        anyCase);
    static const QRegularExpression otherHeading(
        R"(^(?:(?:ingredients?|tools|utensils|equipment|materials|supplies|notes?|tips?|nutrition)"
        R"(|(?:what )?you(?:'ll| will)? need)(?: (?:and|&) \w+| needed| \(.*\))?) ?:?$)",
        anyCase);
    static const QRegularExpression numbered(
        R"(^(?:step ?(\d{1,3})\b ?[-–—.:)]?|\(?(\d{1,3})(?:[.):](?!\d)\)?| [-–—] )) ?(.*)$)",
        anyCase);
    static const QRegularExpression bullet(
        R"(^(?:[-*+–—] |[•◦▪·‣☐] ?|-(?=\p{L}))(?:\[.?\] )?(.+)$)");
    const QString whole =
        typed.simplified().remove(markup).trimmed().normalized(QString::NormalizationForm_C);
    if (const auto match = numbered.match(whole); match.hasMatch()) {
        return {RecipeLine::Numbered, whole, match.captured(3),
                (match.captured(1) + match.captured(2)).toInt()};
    }
    if (const auto match = bullet.match(whole); match.hasMatch()) {
        return {RecipeLine::Bullet, whole, match.captured(1)};
    }
    return {whole.contains(stepsHeading)   ? RecipeLine::StepsHeading
            : whole.contains(otherHeading) ? RecipeLine::OtherHeading
                                           : RecipeLine::Plain,
            whole, whole};
}

std::vector<RecipeLine> recipeLines(const QString& path) {
    std::vector<RecipeLine> lines;
    bool blank = false;
    readLines(path, [&](const QStringList& text, std::int64_t number) {
        if (number > longestRecipe) {
            throw Error(fill(Text::tr("A recipe has at most %1 lines."), longestRecipe), {path});
        }
        RecipeLine line = classified(text[0]);
        line.afterBlank = std::exchange(blank, line.whole.isEmpty());
        line.line = number;
        if (!blank) {
            lines.push_back(std::move(line));
        }
        return true;
    });
    return lines;
}

bool hasLine(RecipeLines lines, RecipeLine::Kind kind) {
    return std::ranges::count(lines, kind, &RecipeLine::kind) > 0;
}

/// What stands under the steps' heading. Without one: the last list that counts from 1, or else
/// what follows the title and the lists of ingredients and tools.
RecipeLines stepLines(RecipeLines lines) {
    auto from = std::ranges::find(lines, RecipeLine::StepsHeading, &RecipeLine::kind);
    if (from != lines.end()) {
        ++from;
    } else if (hasLine(lines, RecipeLine::Numbered)) {
        from = std::ranges::find(lines, RecipeLine::Numbered, &RecipeLine::kind);
        const bool ingredients = hasLine({lines.begin(), from}, RecipeLine::OtherHeading);
        for (auto line = from; ingredients && line != lines.end(); ++line) {
            from = line->number == 1 && line[-1].kind != RecipeLine::OtherHeading ? line : from;
        }
    } else {
        from = lines.begin() + (!lines.empty() && lines.front().kind == RecipeLine::Plain ? 1 : 0);
        while (from != lines.end() && from->kind == RecipeLine::OtherHeading) {
            from = std::find_if(std::min(from + 2, lines.end()), lines.end(), [](const auto& line) {
                return line.afterBlank || line.kind == RecipeLine::OtherHeading;
            });
        }
    }
    return {from,
            std::ranges::find(from, lines.end(), RecipeLine::OtherHeading, &RecipeLine::kind)};
}

QStringList stepsIn(RecipeLines lines, LabelFile& file) {
    const RecipeLine::Kind marker = hasLine(lines, RecipeLine::Numbered) ? RecipeLine::Numbered
                                    : hasLine(lines, RecipeLine::Bullet) ? RecipeLine::Bullet
                                                                         : RecipeLine::Plain;
    QStringList steps;
    int last = 0;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        const bool unfinished = !steps.empty() && !steps.back().endsWith(u'.');
        // A wrapped line can begin with a number too: "...set it to" and "350. Then wait."
        const bool wrapped = unfinished && (marker == RecipeLine::Plain
                                                ? !line->afterBlank && line->text.front().isLower()
                                                : line->number > last + 3);
        const bool starts = line->kind == marker && !wrapped;
        if (line->kind == RecipeLine::Plain && line->text.endsWith(u':') &&
            (line->afterBlank || !unfinished)) {
            continue; // "For the frosting:"
        }
        if (starts) {
            steps << line->text;
            if (line->number > 1 && line->number != last + 1) {
                file.notices.push_back({fill(Text::tr("The step numbered %1 counts as step %2."),
                                             line->number, steps.size()),
                                        {file.path, line->line}});
            }
            last = line->number;
        } else if (!steps.empty()) {
            if (line->afterBlank && line->kind == RecipeLine::Plain && !steps.back().isEmpty() &&
                !line->text.front().isLower() && !hasLine({line, lines.end()}, marker)) {
                break; // "Enjoy!"
            }
            const bool joined = steps.back().isEmpty() || steps.back().endsWith(u'-');
            steps.back() +=
                (joined ? "" : " ") + (line->kind == RecipeLine::Bullet ? line->text : line->whole);
        }
    }
    steps.removeAll("");
    return steps;
}

QString recipeTitle(RecipeLines lines, const QString& path) {
    static const QRegularExpression frame(R"(^(?:recipe|title|task)(?: for|:)? | recipe$|:$)",
                                          QRegularExpression::CaseInsensitiveOption);
    QString title = !lines.empty() && lines.front().kind == RecipeLine::Plain
                        ? lines.front().text
                        : QFileInfo(path).completeBaseName().replace(u'_', u' ');
    return title.remove(frame).trimmed();
}

} // namespace

bool looksLikeRecipe(const QString& path) {
    static const QRegularExpression papers("^(readme|licen[cs]e|changelog|contributing|install)",
                                           QRegularExpression::CaseInsensitiveOption);
    const QFileInfo info(path);
    if (info.size() > 200'000 || info.fileName().contains(papers)) {
        return false;
    }
    const std::vector<RecipeLine> lines = recipeLines(path);
    const RecipeLines steps = stepLines(lines);
    if (hasLine(lines, RecipeLine::StepsHeading) || hasLine(lines, RecipeLine::OtherHeading)) {
        return !steps.empty();
    }
    // Else it is a title and a list of sentences, and little besides.
    const auto items = std::ranges::count_if(steps, [](const RecipeLine& line) {
        return line.kind != RecipeLine::Plain && (line.text.isEmpty() || line.text[0].isLetter());
    });
    return items >= 2 && 3 * items >= std::ssize(lines);
}

void readRecipe(LabelFile& file, const Progress& /*progress*/) {
    const std::vector<RecipeLine> lines = recipeLines(file.path);
    const QStringList steps = stepsIn(stepLines(lines), file);
    if (steps.empty()) {
        throw Error(Text::tr("The recipe has no steps."), {file.path},
                    Text::tr("Number them, or put them under a line that says “Steps”."));
    }
    file.recipes[recipeTitle(lines, file.path)] = steps;
}

} // namespace eagle
