#include "core/domain/names.h"
#include "core/formats/plain_tables.h"
#include "core/formats/table_formats.h"

#include <QHash>
#include <QRegularExpression>

namespace eagle {
namespace {

struct StepField {
    enum { Video, Start, End, Words, Step, Task, Outcome, Id };
};
constexpr Column stepColumn{"step|step_number|step_no", Column::OneOf};
constexpr std::array stepsColumns{videoColumn,
                                  startColumn,
                                  endColumn,
                                  Column{"text|description|step_text|action|label", Column::OneOf},
                                  stepColumn,
                                  Column{"task|recipe", Column::Optional},
                                  Column{"outcome|result", Column::Optional},
                                  Column{"id", Column::Optional}};
constexpr std::array stepsMarks{stepColumn, Column{"outcome"}, Column{"task|recipe"}};

/// The `step` column holds a number, "Step 4", or for want of a `text` column the words.
void readStepAndText(const Row& row, ActionRow& step) {
    using Field = StepField;
    static const QRegularExpression numbered(R"(^(?:step ?|#)?0*([1-9]\d{0,3})(?:[.,]0*)?$)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression letter(R"(\p{L}{2})");
    step.text = row.cell(Field::Words).value_or("").simplified();
    if (row.cell(Field::Step)) {
        step.step = 0;
    }
    if (row.hasValue(Field::Step)) {
        const QString cell = row.text(Field::Step).simplified();
        if (const auto match = numbered.match(cell); match.hasMatch()) {
            step.step = match.captured(1).toInt();
        } else if (step.text.isEmpty() && cell.contains(letter)) {
            step.text = cell;
        } else {
            throw row.problem(
                Field::Step,
                fill(Text::tr("“%1” is not a step's number, which counts from 1."), cell.left(40)));
        }
    }
    if (step.text.isEmpty() && step.step.value_or(0) == 0) {
        throw Error(Text::tr("The step has neither a text nor a number."));
    }
}

void readSteps(const Table& table, LabelFile& file, const Progress& progress) {
    using Field = StepField;
    QHash<QString, QString> tasks;
    table.read(stepsColumns, file, progress, [&](const Row& row) {
        ActionRow step{.video = row.text(Field::Video),
                       .id = row.cell(Field::Id).value_or(""),
                       .line = row.line(),
                       .kind = Action::Kind::Step};
        readStepAndText(row, step);
        const QString outcome = typeName(row.cell(Field::Outcome).value_or(""));
        step.skipped = QStringList{"skipped", "skip", "missed", "omitted"}.contains(outcome);
        if (!step.skipped) {
            step.range = rangeIn(row, Field::Start, Field::End);
            if (row.hasValue(Field::Outcome)) {
                step.outcome =
                    row.word(Field::Outcome, parseOutcome, "correct, wrong, skipped, unknown");
            } else if (row.cell(Field::Outcome)) {
                step.outcome = Action::Outcome::Unknown;
            }
        }
        if (row.hasValue(Field::Task)) {
            const QString task = row.text(Field::Task).simplified();
            if (!tasks.contains(step.video)) {
                tasks[step.video] = task;
                file.videos.push_back({.video = step.video, .task = task, .line = row.line()});
            } else if (!isSameTask(tasks[step.video], task)) {
                throw row.problem(
                    Field::Task, fill(Text::tr("“%1” has the task “%2” already, and can have one."),
                                      step.video, tasks[step.video]));
            }
        }
        file.actions.push_back(std::move(step));
    });
}

} // namespace

const TableFormat stepsTable{"steps", stepsColumns, readSteps, stepsMarks};

TableWriter startStepsTable(QIODevice& out, TableKind kind) {
    return {out, kind, {"video", "start", "end", "text", "task", "step", "outcome", "id"}};
}

void writeStep(TableWriter& table, const ActionRow& row, const QString& task) {
    const auto time = [&](Time at) {
        return Cell::number(row.skipped ? QString() : secondsText(at));
    };
    table.write({row.video, time(row.range.start), time(row.range.end), row.text, task,
                 row.step > 0 ? Cell::number(*row.step) : Cell::number(),
                 row.skipped ? "skipped" : nameOf(row.outcome.value_or(Action::Outcome::Unknown)),
                 row.id});
}

} // namespace eagle
