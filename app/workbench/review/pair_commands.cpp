#include "app/workbench/review/clip_model.h"
#include "app/workbench/review/pair_panel.h"
#include "app/workbench/review/review_commands.h"
#include "core/workflows/check.h"

namespace eagle {
namespace {

/// Selects the next pair after `judged` that needs a look, going round the clip.
void advanceFrom(const ReviewParts& parts, PairId judged) {
    const ReviewState& state = parts.state;
    const auto all = parts.labels().pairsOf(state.clip().clip);
    const std::vector<const Pair*> shown = state.pairs();
    const auto from = std::ranges::find(all, judged, &Pair::id) - all.begin();
    for (std::size_t i = 1; i <= all.size(); ++i) {
        if (const Pair& pair = all[(from + i) % all.size()];
            state.needsReview(pair) && std::ranges::count(shown, &pair) > 0) {
            parts.state.select(pair.id);
            return;
        }
    }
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
        advanceFrom(parts, id);
        if (status == PairStatus::Accepted && parts.state.fails(*parts.labels().find(id))) {
            parts.say(Message::Kind::Refusal,
                      Text::tr("Accepted, but it stays out of exports while it fails a check."));
        }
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
        spec.run = [&parts, run = spec.run, judges = spec.id == u"accept"] {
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
         [&] { parts.apply(repairPair(*state.pair())); },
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
}

} // namespace eagle
