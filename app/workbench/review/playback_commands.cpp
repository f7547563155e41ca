#include "app/workbench/review/canvas.h"
#include "app/workbench/review/review_commands.h"
#include "app/workbench/review/transport_bar.h"

namespace eagle {

void addPlaybackCommands(const ReviewParts& parts) {
    Commands& commands = parts.commands;
    ReviewState& state = parts.state;
    Player& player = state.player();
    Canvas& canvas = parts.canvas;
    const auto move = [&](const QString& id, const QString& text, const QString& keys,
                          const QString& icon, std::function<void()> run) {
        commands.add({id, text, keys, icon, std::move(run), parts.needsClip(), {}, true});
    };
    const auto changeSpeed = [&player](int by) {
        const auto now = std::ranges::find(playbackSpeeds, player.speed()) - playbackSpeeds.begin();
        player.setSpeed(
            playbackSpeeds[std::clamp<std::ptrdiff_t>(now + by, 0, playbackSpeeds.size() - 1)]);
    };

    commands.section(Text::tr("&Playback"));
    commands.add({"play", Text::tr("Play or pause"), "Space", "play-fill",
                  [&] { player.playing() ? player.pause() : player.play(); }, parts.needsClip()});
    move("frameBack", Text::tr("One frame back"), "D Left", "chevron-left",
         [&] { player.step(-1); });
    move("frameOn", Text::tr("One frame on"), "F Right", "chevron-right", [&] { player.step(1); });
    move("tenBack", Text::tr("Ten frames back"), "C", {}, [&] { player.step(-10); });
    move("tenOn", Text::tr("Ten frames on"), "V", {}, [&] { player.step(10); });
    move("secondBack", Text::tr("One second back"), "Shift+Left", {},
         [&] { player.seek(player.position() - 1s); });
    move("secondOn", Text::tr("One second on"), "Shift+Right", {},
         [&] { player.seek(player.position() + 1s); });
    move("clipStart", Text::tr("Start of the range or clip"), "Home", "skip-start-fill",
         [&] { player.seek(state.range().value_or(state.clipRange()).start); });
    move("clipEnd", Text::tr("End of the range or clip"), "End", "skip-end-fill", [&] {
        player.seek(state.labels().footage.step(state.range().value_or(state.clipRange()).end, -1));
    });

    commands.section(Text::tr("&Playback"));
    commands.add({"rangeStart",
                  Text::tr("Start the range here"),
                  "[",
                  {},
                  [&] {
                      const Time end = state.range() && state.range()->end > parts.now()
                                           ? state.range()->end
                                           : state.clipRange().end;
                      state.setRange({parts.now(), end});
                  },
                  parts.needsClip()});
    commands.add({"rangeEnd",
                  Text::tr("End the range here"),
                  "]",
                  {},
                  [&] {
                      const Time start = state.range() && state.range()->start < parts.now()
                                             ? state.range()->start
                                             : state.clipRange().start;
                      state.setRange({start, parts.now()});
                  },
                  parts.needsClip()});
    commands.add({"escape", Text::tr("Cancel, or clear the range or selection"), "Esc", {}, [&] {
                      if (parts.prompt.isVisible() || canvas.drawing()) {
                          parts.prompt.cancel();
                          canvas.stopDrawing();
                      } else if (state.marking()) {
                          state.setMarking({});
                      } else if (state.range()) {
                          state.setRange({});
                      } else {
                          canvas.stopDrawing();
                          state.select(TrackId{});
                      }
                  }});
    commands.add({"loop",
                  Text::tr("Loop the range or clip"),
                  "Ctrl+L",
                  "repeat",
                  [&] { state.setLooping(!state.looping()); },
                  {},
                  [&] { return state.looping(); }});
    commands.add({"slower", Text::tr("Slower"), ",", {}, [changeSpeed] { changeSpeed(-1); }});
    commands.add({"faster", Text::tr("Faster"), ".", {}, [changeSpeed] { changeSpeed(1); }});
    commands.add({"mute",
                  Text::tr("Mute"),
                  "Ctrl+M",
                  "volume-up",
                  [&] { player.setMuted(!player.muted()); },
                  {},
                  [&] { return player.muted(); }});

    commands.section(Text::tr("&View"));
    move("zoomIn", Text::tr("Zoom in"), "+ =", "zoom-in", [&] { canvas.zoomBy(1.5); });
    move("zoomOut", Text::tr("Zoom out"), "-", "zoom-out", [&] { canvas.zoomBy(1 / 1.5); });
    move("fit", Text::tr("Fit the picture"), "0", {}, [&] { canvas.fit(); });
    commands.add({"trails",
                  Text::tr("Show trails"),
                  "Y",
                  "bezier2",
                  [&] { canvas.showTrails(!canvas.showsTrails()); },
                  {},
                  [&] { return canvas.showsTrails(); }});
}

} // namespace eagle
