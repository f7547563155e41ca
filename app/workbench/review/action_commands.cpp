#include "app/workbench/review/review_commands.h"
#include "core/instruct/clip_context.h"
#include "core/workflows/review_edits.h"

namespace eagle {

void askForAction(const ReviewParts& parts, TimeRange range) {
    Player& player = parts.state.player();
    const bool wasPlaying = player.playing();
    player.pause();
    const TimeRange selected = parts.state.range().value_or(TimeRange{});
    parts.prompt.cancel();
    parts.state.setRange(range);
    parts.prompt.ask({.title = fill(Text::tr("What happens from %1 to %2?"), clockText(range.start),
                                    clockText(range.end)),
                      .suggestions = parts.state.document().overview().actionTexts,
                      .answered =
                          [&parts, range](const QString& text) {
                              const ActionId id = ActionId::random();
                              parts.apply(edits::addAction(id, range, text));
                              parts.state.select(id);
                          },
                      .closed =
                          [&parts, &player, wasPlaying, selected] {
                              parts.state.setRange(selected);
                              if (wasPlaying) {
                                  player.play();
                              }
                          }});
}

void addActionCommands(const ReviewParts& parts) {
    Commands& commands = parts.commands;
    ReviewState& state = parts.state;
    const auto needsAction = [&] {
        return state.action() ? QString() : Text::tr("Select an action first (S).");
    };
    const auto cycle = [&](int direction) {
        const std::vector<Action> actions = clipContext(parts.labels(), state.clip().clip).current;
        if (actions.empty()) {
            throw Error(Text::tr("This clip has no actions."));
        }
        const auto count = std::ssize(actions);
        const auto now =
            std::ranges::find(actions, state.action() ? state.action()->id : ActionId{},
                              &Action::id) -
            actions.begin();
        const Action& next = actions[cycled(now, direction, count)];
        state.player().seek(state.clipRange().start + next.range.start);
        state.select(next.id);
    };
    commands.section(Text::tr("&Action"));
    commands.add({"markAction", Text::tr("Mark an action's start, then its end"), "A", "flag",
                  [&] {
                      if (const auto start = state.marking()) {
                          const TimeRange range{std::min(*start, parts.now()),
                                                std::max(*start, parts.now())};
                          askForAction(parts, range);
                          state.setMarking({});
                      } else {
                          state.setMarking(parts.now());
                      }
                  },
                  parts.needsClip(), [&] { return state.marking().has_value(); }});
    commands.add({"nextAction",
                  Text::tr("Select the next action"),
                  "S",
                  {},
                  [cycle] { cycle(1); },
                  parts.needsClip()});
    commands.add({"previousAction",
                  Text::tr("Select the previous action"),
                  "Shift+S",
                  {},
                  [cycle] { cycle(-1); },
                  parts.needsClip()});
    commands.add({"actionStart",
                  Text::tr("Move its start here"),
                  "Ctrl+[",
                  {},
                  [&] {
                      parts.apply(edits::moveAction(*state.action(),
                                                    {parts.now(), state.action()->range.end}));
                  },
                  needsAction});
    commands.add({"actionEnd",
                  Text::tr("Move its end here"),
                  "Ctrl+]",
                  {},
                  [&] {
                      parts.apply(edits::moveAction(*state.action(),
                                                    {state.action()->range.start, parts.now()}));
                  },
                  needsAction});
}

} // namespace eagle
