#include "core/domain/recipe.h"
#include "core/instruct/pair_writer.h"
#include "core/instruct/vocabulary.h"

#include <QRegularExpression>

namespace eagle {
namespace {

using Outcome = Action::Outcome;

bool isStep(const Action& action) {
    return action.kind == Action::Kind::Step;
}

qsizetype wordsInCommon(const QString& a, const QString& b) {
    const QStringList others = stemsOf(b);
    return std::ranges::count_if(stemsOf(a),
                                 [&](const QString& stem) { return others.contains(stem); });
}

/// The step as the recipe wants it, however it was done.
ActionPhrase asWanted(const QString& step) {
    return ActionPhrase::of(Action{.text = step, .kind = Action::Kind::Step});
}

QList<Fact> factsOfStep(const Action& step) {
    return {{Fact::Kind::Step, step.id.value}, {Fact::Kind::Task}};
}

QList<Fact> factsOfTimedStep(const Action& step) {
    return factsOfStep(step) << Fact{Fact::Kind::Occurrences, step.id.value};
}

void verifyTask(PairWriter& w, const Action& step) {
    const QString& task = w.labels.video.task;
    static const QRegularExpression vague(R"(^$|\b(general|unsure)\b|(\S+ ){12})",
                                          QRegularExpression::CaseInsensitiveOption);
    if (task.contains(vague)) {
        return;
    }
    const bool named = aimOf(task).isEmpty();
    const auto aim = [&](const QString& name) {
        return named ? "complete the task \"" + name + '"' : aimOf(name);
    };
    // Of the same form as the true one, or the form would give the answer away. An aim can be as
    // wide as "make a meal", so the false ones are far from any kitchen.
    static const QStringList names{"Apple Pie", "Chicken Curry", "Sushi Rolls", "Mashed Potatoes",
                                   "Lemonade",  "Fish Tacos",    "Lentil Soup"};
    static const QStringList aims{"repair a bicycle", "paint a wall",  "assemble a shelf",
                                  "iron a shirt",     "change a tire", "plant a tree"};
    const QStringList& others = named ? names : aims;
    const QString other = others[qsizetype(w.luck("other task") % others.size())];
    const bool asksTrue =
        w.luck("task") % 2 == 0 || wordsInCommon(other, task) + wordsInCommon(other, step.text) > 0;
    w.add(PairType::Task, "task",
          {"Is the person trying to %1?", "Judging by the video, is the person's goal to %1?"},
          {asksTrue ? "Yes. The person %2, which is part of that task."
                    : "No. The person %2, and the goal is to %3."},
          {aim(asksTrue ? task : other), does(step), aim(task)}, factsOfStep(step));
}

void nameStep(PairWriter& w, const Action& step) {
    const QString& task = w.labels.video.task;
    const bool alone = std::ranges::count_if(w.context.current, isStep) == 1;
    if (step.step > 0 && alone && !task.isEmpty() && standInNumber(step.text) == 0) {
        w.add(PairType::Step, "which-step",
              {"Which step of the task \"%1\" does the video show?",
               "The task is \"%1\". Which step has the person reached?"},
              {"Step %2: the person %3.", "The person %3, which belongs to step %2."},
              {task, QString::number(step.step), does(step)},
              factsOfStep(step) << Fact{Fact::Kind::Order});
    }
}

/// Nothing is said of how a step went unless its label says so.
void verifyStep(PairWriter& w, const Action& step) {
    const ActionPhrase wanted = asWanted(step.text);
    const QStringList values{wanted.base, wanted.present, w.when(step), does(step)};
    if (step.outcome != Outcome::Wrong) {
        w.add(PairType::Step, slotFor("done", step.name),
              {"Does the person %1 in this clip?",
               "Can you confirm from this clip that the person %2?"},
              {"Yes. The person %2 %3.", "Yes, this happens %3."}, values, factsOfTimedStep(step));
    }
    if (step.outcome != Outcome::Unknown) {
        const bool right = step.outcome == Outcome::Correct;
        w.add(PairType::Step, slotFor("outcome", step.name),
              {"The person is meant to %1. Is this step done correctly?",
               "The instruction is to %1. Does the person get it right?"},
              {right ? "Yes. The person %4 %3, and does it correctly."
                     : "No. The person %4 %3, but makes a mistake in this step.",
               right ? "Yes, the step is done correctly. It can be seen %3."
                     : "No, the step is not done correctly. The attempt can be seen %3."},
              values, factsOfTimedStep(step));
    }
}

/// A step of the same video that is like nothing in or near the clip, so that "no" is surely true.
QString absentStep(const PairWriter& w, const QStringList& steps) {
    Vocabulary& vocabulary = Vocabulary::of(w.labels.vocabulary);
    // "Prepare the bread" could take in any other step.
    const auto isWide = [](const QString& text) {
        static const QStringList wide = stemsOf("prepare make cook do");
        const QStringList stems = stemsOf(text);
        return stems.empty() || (wide.contains(stems.front()) && stems.size() <= 4);
    };
    const auto isFar = [&](const QString& step) {
        const auto& terms = vocabulary.termsOfLabel(step);
        const auto isLike = [&](const Action& action) {
            const auto sharesVerb = [&](const Vocabulary::Term* term) {
                return Vocabulary::likeness(term, terms.front()) > 0;
            };
            return isWide(action.text) ||
                   std::ranges::any_of(vocabulary.termsOfLabel(action.text), sharesVerb) ||
                   2 * wordsInCommon(step, action.text) >= std::ssize(terms);
        };
        return standInNumber(step) == 0 && !terms.empty() && !isWide(step) &&
               std::ranges::none_of(w.context.current, isLike) &&
               !(textsOf(w.context.past) + textsOf(w.context.future)).contains(step);
    };
    std::map<std::uint64_t, QString> byLuck;
    for (const QString& step : steps) {
        byLuck[w.luck(step)] = step;
    }
    const auto found =
        std::ranges::find_if(byLuck, [&](const auto& each) { return isFar(each.second); });
    return found == byLuck.end() ? QString() : found->second;
}

void denyStep(PairWriter& w, const Action& step) {
    QStringList steps;
    for (const Action& action : w.labels.actions) {
        if (isStep(action) && !isBlanked(action.range, w.labels.video)) {
            steps << action.text;
        }
    }
    const QString skipped =
        w.luck("skipped") % 3 == 0 ? absentStep(w, w.labels.video.skippedSteps) : QString();
    const QString absent = skipped.isEmpty() ? absentStep(w, steps) : skipped;
    if (absent.isEmpty()) {
        return;
    }
    QList<Fact> basis = factsOfStep(step) << Fact{Fact::Kind::Order};
    if (!skipped.isEmpty()) {
        basis << Fact{Fact::Kind::Skipped};
    }
    const ActionPhrase wanted = asWanted(absent);
    w.add(
        PairType::Step, "not-done",
        {"Does the person %1 in this clip?", "Can you confirm from this clip that the person %2?"},
        {skipped.isEmpty() ? "No. Here the person %3."
                           : "No. The person skips that step altogether. Here the person %3."},
        {wanted.base, wanted.present, does(step)}, basis);
}

} // namespace

void writeProcedurePairs(PairWriter& writer) {
    const std::vector<Action> once = writer.onceOnly();
    const auto step = std::ranges::find_if(once, isStep);
    if (step == once.end()) {
        return;
    }
    verifyTask(writer, *step);
    nameStep(writer, *step);
    verifyStep(writer, *step);
    denyStep(writer, *step);
}

} // namespace eagle
