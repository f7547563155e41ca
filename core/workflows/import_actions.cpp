#include "core/instruct/clip_context.h"
#include "core/workflows/import_merge.h"
#include "core/workflows/row_ledger.h"

#include <QHash>

namespace eagle {
namespace {

ActionId contentOfAction(TimeRange range, const QString& text) {
    return ActionId::of(range.start.count(), range.end.count(), text);
}

QString wordsOf(const ActionRow& row, const QStringList& recipe) {
    return row.text.isEmpty() ? stepText(row.step.value_or(0), recipe) : row.text;
}

Action updatedBy(const ActionRow& row, Action action, const QStringList& recipe) {
    action.range = row.range;
    if (!row.text.isEmpty() || row.step != action.step) {
        action.text = wordsOf(row, recipe);
    }
    action.kind = row.kind.value_or(action.kind);
    const bool isStep = action.kind == Action::Kind::Step;
    action.step = isStep ? row.step.value_or(action.step) : 0;
    action.outcome = isStep ? row.outcome.value_or(action.outcome) : Action::Outcome::Unknown;
    return action;
}

void mergeSkippedStep(Labels& labels, RowLedger& ledger, const ActionRow& row,
                      const VideoRows& rows, ImportCounts& counts) {
    const QString text = wordsOf(row, labels.recipe);
    // A step that should have come twice may have been done once.
    const bool done = std::ranges::any_of(rows.actions, [&](const ActionRow* other) {
        return !other->skipped && wordsOf(*other, labels.recipe) == text;
    });
    if (done) {
        return;
    }
    const bool news = ledger.isNews(digestOfSkipped(wordsOf(row, {})));
    if (labels.video.skippedSteps.contains(text)) {
        return;
    }
    if (!news) {
        ++counts.kept;
        return;
    }
    // A person's table corrects what the project has. A dataset does not.
    if (rows.file->source.isEmpty()) {
        counts.updated += labels.actions.removeIf([&](const Action& action) {
            return action.kind == Action::Kind::Step && action.text == text;
        });
    }
    labels.video.skippedSteps << text.simplified();
    ++counts.skippedSteps;
}

} // namespace

void mergeActions(Labels& labels, RowLedger& ledger, const VideoRows& rows, MergeOutcome& outcome) {
    if (rows.actions.empty()) {
        return;
    }
    const LabelFile& file = *rows.file;
    ImportCounts& counts = outcome.counts;
    QHash<QString, qsizetype> byName;
    QHash<std::int64_t, qsizetype> byContent;
    for (qsizetype i = 0; i < labels.actions.size(); ++i) {
        const Action& action = labels.actions.at(i);
        byName[action.name] = i;
        byContent[contentOfAction(action.range, action.text).value] = i;
    }
    QHash<QString, const ActionRow*> seen;
    seen.reserve(std::ssize(rows.actions));
    for (const ActionRow* row : rows.actions) {
        if (row->skipped) {
            continue;
        }
        if (!file.source.isEmpty() && isBlanked(row->range, labels.video)) {
            ++counts.redacted;
            continue;
        }
        const ActionId content = contentOfAction(row->range, wordsOf(*row, {}));
        const QString name = row->id.isEmpty() ? visibleName('a', content) : row->id;
        if (const ActionRow* first = std::exchange(seen[name], row)) {
            if (contentOfAction(first->range, wordsOf(*first, {})) != content) {
                outcome.skip(
                    file, row->line,
                    fill(Text::tr("The id “%1” is used on line %2 already."), name, first->line));
            }
            continue;
        }
        const bool news = ledger.isNews(digestOf(*row, name));
        // EPIC-55 and EPIC-100 give the same action different ids.
        const bool anyName = row->id.isEmpty() || !file.source.isEmpty();
        const qsizetype place =
            byName.value(name, anyName ? byContent.value(content.value, -1) : -1);
        const Action old = place < 0 ? Action{ActionId::of(name), name} : labels.actions.at(place);
        Action action = updatedBy(*row, old, labels.recipe);
        if (place >= 0 && action == old) {
            continue;
        }
        if (!news) {
            ++counts.kept;
            continue;
        }
        if (const auto stated = labels.video.statedDuration;
            stated && row->range.end > std::max(*stated, labels.footage.end())) {
            outcome.note(file, row->line,
                         fill(Text::tr("“%1” ends after its video does, at %2 s. It is kept."),
                              action.text, decimal(toSeconds(*stated), 2)));
        }
        if (!labels.recipe.empty() && action.step > labels.recipe.size()) {
            outcome.note(file, row->line,
                         fill(Text::tr("This is step %1, but the recipe for “%2” has %3."),
                              action.step, labels.video.task, labels.recipe.size()));
        }
        ++(place < 0 ? counts.actions : counts.updated);
        (place < 0 ? labels.actions.emplace_back() : labels.actions[place]) = std::move(action);
    }
    for (const ActionRow* row : rows.actions) {
        if (row->skipped) {
            mergeSkippedStep(labels, ledger, *row, rows, counts);
        }
    }
}

void settleSteps(Labels& labels) {
    const auto worded = [&](const QString& text) {
        const int number = standInNumber(text);
        return number > 0 ? stepText(number, labels.recipe) : text;
    };
    QStringList& skipped = labels.video.skippedSteps;
    std::ranges::transform(skipped, skipped.begin(), worded);
    skipped.removeDuplicates();
    for (Action& action : labels.actions) {
        if (action.kind == Action::Kind::Step) {
            action.text = worded(action.text);
            skipped.removeAll(action.text);
        }
    }
}

} // namespace eagle
