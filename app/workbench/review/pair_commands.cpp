#include "app/workbench/review/clip_model.h"
#include "app/workbench/review/pair_panel.h"
#include "app/workbench/review/review_commands.h"
#include "core/workflows/review_edits.h"

namespace eagle {
namespace {

/// Selects the next pair that needs a look. Under a filter, that may be in the next clip.
void advanceFrom(const ReviewParts& parts, PairId judged) {
    ReviewState& state = parts.state;
    if (const Pair* next = state.nextToReview(judged)) {
        state.select(next->id);
        return;
    }
    const PairFilter& filter = state.document().filter();
    if (filter.auditOnly) {
        goOnAuditing(parts);
        return;
    }
    if (const auto clip = parts.clips.neighbour(state.clip(), 1, false); clip && !filter.empty()) {
        state.goTo(*clip);
        return;
    }
    const auto all = parts.labels().pairsOf(state.clip().clip);
    if (std::ranges::none_of(all, [&](const Pair& pair) { return state.needsReview(pair); }) &&
        !isFinished(parts.labels().state(state.clip().clip))) {
        parts.say(Message::Kind::Done, Text::tr("Every pair of this clip is reviewed. Press 3 to "
                                                "mark it done, then U for the next."));
    }
}

void judge(const ReviewParts& parts, const Pair& seen, PairStatus status,
           const QString& reason = {}) {
    const PairId id = seen.id;
    if (parts.apply(edits::judgePairs({seen}, status, reason))) {
        const bool fails = parts.state.fails(*parts.labels().find(id));
        advanceFrom(parts, id);
        if (status == PairStatus::Accepted && fails) {
            parts.say(Message::Kind::Refusal,
                      Text::tr("Accepted, but it stays out of exports while it fails a check."));
        }
    }
}

void acceptBy(const ReviewParts& parts, const Edit& edit) {
    if (const PairId id = parts.state.pair()->id; parts.apply(edit)) {
        advanceFrom(parts, id);
    }
}

void moveSelection(const ReviewParts& parts, int direction) {
    const std::vector<const Pair*> shown = parts.state.pairs();
    const auto next = std::ranges::find(shown, parts.state.pair()) - shown.begin() + direction;
    if (next >= 0 && next < std::ssize(shown)) {
        parts.state.select(shown[next]->id);
    } else if (const auto clip = parts.clips.neighbour(parts.state.clip(), direction, false);
               clip && !parts.state.document().filter().empty()) {
        parts.state.goTo(*clip); // A search's results run on through the project.
    }
}

} // namespace

void addPairCommands(const ReviewParts& parts) {
    ReviewState& state = parts.state;
    const auto needsPair = [&] {
        return parts.pairs.editor().active() ? Text::tr("Keep or cancel the edit first.")
               : state.pair()                ? QString()
                                             : Text::tr("No pair is selected.");
    };
    // Nobody should judge a pair that they cannot see.
    const auto add = [&](Commands::Spec spec) {
        spec.run = [&parts, run = spec.run,
                    judges = QStringList{"accept", "refresh", "overrule"}.contains(spec.id)] {
            const bool hidden = !parts.pairs.isVisible();
            parts.showPairs();
            if (!hidden || !judges) {
                run();
            }
        };
        parts.commands.add(std::move(spec));
    };
    parts.commands.section(Text::tr("Pai&r"));
    add({"previousPair",
         Text::tr("Previous pair"),
         "Up",
         {},
         [&] { moveSelection(parts, -1); },
         {},
         {},
         true});
    add({"nextPair",
         Text::tr("Next pair"),
         "Down",
         {},
         [&] { moveSelection(parts, 1); },
         {},
         {},
         true});
    add({"nextClaim",
         Text::tr("Go to its next time or point"),
         "G",
         {},
         [&] {
             if (state.claims().empty()) {
                 throw Error(Text::tr("This pair states no time or point."));
             }
             state.showClaim((state.activeClaim() + 1) % int(state.claims().size()));
         },
         [&] { return state.pair() ? QString() : Text::tr("No pair is selected."); }});
    add({"search", Text::tr("Search"), "Ctrl+F", "search", [&] { parts.pairs.focusSearch(); }});

    parts.commands.section(Text::tr("Pai&r"));
    add({"accept", Text::tr("Accept and go on"), "Ctrl+Return Ctrl+Enter", "check-lg",
         [&] { judge(parts, *state.pair(), PairStatus::Accepted); }, needsPair});
    add({"refresh",
         Text::tr("Refresh its numbers and accept"),
         "B",
         {},
         [&] { acceptBy(parts, edits::refreshPair(*state.pair())); },
         needsPair});
    add({"overrule",
         Text::tr("Overrule the checks and accept"),
         "Ctrl+Shift+Return Ctrl+Shift+Enter",
         {},
         [&] {
             const Edit dismiss = edits::dismissProblems({*state.pair()}, true);
             acceptBy(parts,
                      {dismiss.name,
                       [dismiss, accept = edits::judgePairs({*state.pair()}, PairStatus::Accepted)](
                           Labels& labels) {
                           dismiss.change(labels);
                           accept.change(labels);
                       }});
         },
         needsPair});
    add({"reject", Text::tr("Reject…"), "X", "x-lg",
         [&] {
             parts.prompt.ask(
                 {Text::tr("Why is it rejected? Choose a reason or type one."),
                  state.pair()->reason,
                  {Text::tr("Wrong time"), Text::tr("Wrong position"),
                   Text::tr("Wrong action or object"), Text::tr("Not visible in the clip"),
                   Text::tr("Badly worded"), Text::tr("Duplicate")},
                  [&parts, seen = *state.pair()](const QString& reason) {
                      judge(parts, seen, PairStatus::Rejected, reason);
                  }});
         },
         needsPair});
    add({"reopen",
         Text::tr("Make it pending again"),
         "Shift+X",
         {},
         [&] { parts.apply(edits::judgePairs({*state.pair()}, PairStatus::Pending)); },
         needsPair});

    parts.commands.section(Text::tr("Pai&r"));
    add({"editPair", Text::tr("Edit"), "Return Enter", "pencil",
         [&] { parts.pairs.editor().edit(*state.pair()); }, needsPair});
    add({"rewrite", Text::tr("Rewrite it from the labels"), "W", "arrow-repeat",
         [&] { parts.apply(edits::rewritePair(*state.pair())); }, needsPair});
    add({"repair",
         Text::tr("Repair its times and points"),
         "Shift+W",
         {},
         [&] { parts.apply(edits::repairPair(*state.pair())); },
         needsPair});
    add({"unrepair",
         Text::tr("Take its repair back"),
         {},
         {},
         [&] { parts.apply(edits::unrepairPair(*state.pair())); },
         needsPair});
    add({"heed",
         Text::tr("Heed the checks again"),
         {},
         {},
         [&] { parts.apply(edits::dismissProblems({*state.pair()}, false)); },
         needsPair});
    add({"note", Text::tr("Note…"), "J", "sticky",
         [&] {
             parts.prompt.ask({.title = Text::tr("A note on this pair"),
                               .text = state.pair()->note,
                               .answered =
                                   [&parts, pair = *state.pair()](const QString& note) {
                                       parts.apply(edits::notePairs({pair}, note));
                                   },
                               .mayBeEmpty = true});
         },
         needsPair});
    add({"addPair", Text::tr("Add a pair"), "P", "plus-lg", [&] { parts.pairs.editor().add(); },
         parts.needsClip()});
    add({"deletePair", Text::tr("Delete the pair"), "Ctrl+Del", "trash",
         [&] { parts.apply(edits::deletePair(*state.pair())); }, needsPair});
    addBulkCommands(parts);
}

} // namespace eagle
