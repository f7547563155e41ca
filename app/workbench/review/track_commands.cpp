#include "app/workbench/document/tasks.h"
#include "app/workbench/review/canvas.h"
#include "app/workbench/review/review_commands.h"
#include "core/tracks/corrections.h"
#include "core/workflows/retrack.h"
#include "core/workflows/review_edits.h"
#include "core/workflows/track_edits.h"

#include <QLineF>

namespace eagle {
namespace {

std::optional<Position> selectedPosition(const ReviewParts& parts) {
    return parts.state.track()
               ? positionAt(*parts.state.track(), parts.now(), parts.labels().footage)
               : std::nullopt;
}

void drawTrack(const ReviewParts& parts) {
    parts.canvas.startDrawing([&parts](Time time, const Box& box) {
        QStringList known =
            parts.state.document().overview().trackLabels + QStringList{"left hand", "right hand"};
        known.removeDuplicates();
        parts.prompt.ask({.title = Text::tr("What is it?"),
                          .suggestions = known,
                          .answered =
                              [&parts, time, box](const QString& label) {
                                  const TrackId id = TrackId::random();
                                  parts.apply(edits::addTrack(id, label, time, box));
                                  parts.state.select(id);
                                  parts.say(Message::Kind::Passing,
                                            Text::tr("Press T to follow it from here, or go to a "
                                                     "later frame and drag its box there."));
                              },
                          .closed = [&parts] { parts.canvas.stopDrawing(); }});
    });
}

void rename(const ReviewParts& parts) {
    const Overview& overview = parts.state.document().overview();
    if (const Action* action = parts.state.action()) {
        parts.prompt.ask({Text::tr("Reword the action"), action->text, overview.actionTexts,
                          [&parts, action = *action](const QString& text) {
                              parts.apply(edits::rewordAction(action, text));
                          }});
    } else {
        const Track track = *parts.state.track();
        requireUnlocked(track);
        parts.prompt.ask({Text::tr("Rename the track"), track.label, overview.trackLabels,
                          [&parts, track](const QString& label) {
                              parts.apply(edits::renameTrack(track, label));
                          }});
    }
}

/// Asks for a second track, offering the likeliest first: one of the same label, the other hand,
/// then the nearest.
void withOtherTrack(const ReviewParts& parts, const QString& title,
                    const std::function<Edit(const Track&, const Track&)>& edit) {
    const Track selected = *parts.state.track();
    requireUnlocked(selected);
    const QPointF here = selectedPosition(parts).value_or(Position{}).box.centre();
    QList<Track> others = parts.labels().tracks;
    others.removeIf([&](const Track& track) { return track.id == selected.id; });
    std::ranges::stable_sort(others, {}, [&](const Track& track) {
        const auto at = positionAt(track, parts.now(), parts.labels().footage);
        const bool hands = track.label.endsWith(" hand") && selected.label.endsWith(" hand");
        return std::pair(track.label != selected.label && !hands,
                         at ? QLineF(at->box.centre(), here).length() : 9);
    });
    if (others.empty()) {
        throw Error(Text::tr("This video has no other track."));
    }
    QStringList names;
    for (const Track& track : std::as_const(others)) {
        names << (track.name == track.label
                      ? track.name
                      : fill(Text::tr("%1 (track %2)"), track.label, track.name));
    }
    parts.state.player().pause();
    parts.prompt.ask({fill(title, selected.label),
                      {},
                      names,
                      [&parts, selected, others, names, edit](const QString& name) {
                          parts.apply(edit(selected, others[names.indexOf(name)]));
                      },
                      true});
}

void retrackSelected(const ReviewParts& parts) {
    const Track& track = *parts.state.track();
    const RetrackOptions options{
        parts.state.range().value_or(TimeRange{parts.now(), parts.state.clipRange().end}), true};
    parts.tasks.start(
        fill(Text::tr("Re-tracking “%1”"), track.label),
        [&parts, labels = parts.labels(), id = track.id, options](const Progress& progress) {
            return [&parts, video = labels.video.id,
                    report = followTrack(labels, id, options, progress)] {
                if (video != parts.labels().video.id) {
                    parts.state.document().applyTo(video, report.edit);
                } else if (!parts.apply(report.edit)) {
                    return;
                }
                parts.say(report.result.lost.empty() ? Message::Kind::Done : Message::Kind::Notable,
                          report.summary());
            };
        });
}

void deleteSelected(const ReviewParts& parts) {
    const ReviewState& state = parts.state;
    if (state.action()) {
        parts.apply(edits::deleteAction(*state.action()));
    } else {
        parts.apply(state.range() ? edits::deleteRange(*state.track(), *state.range())
                                  : edits::removeKey(*state.track(), parts.now()));
    }
}

} // namespace

void addTrackCommands(const ReviewParts& parts) {
    Commands& commands = parts.commands;
    ReviewState& state = parts.state;
    const auto needsTrack = [&] {
        return state.track() ? QString()
                             : Text::tr("Select a track first: click its box, or press Tab.");
    };
    const auto needsUnlocked = [&, needsTrack] {
        return state.track() && state.track()->locked
                   ? Text::tr("The track is locked. L unlocks it.")
                   : needsTrack();
    };
    const auto needsEither = [&, needsUnlocked] {
        return state.action()  ? QString()
               : state.track() ? needsUnlocked()
                               : Text::tr("Select a track or an action first.");
    };
    const auto needsRange = [&, needsUnlocked] {
        return needsUnlocked().isEmpty() && !state.range()
                   ? Text::tr("Select a range first: drag along the track's row, or press [ and ].")
                   : needsUnlocked();
    };
    const auto cycle = [&](int direction) {
        const std::vector<const Track*> tracks = state.tracksOfClip();
        if (tracks.empty()) {
            throw Error(Text::tr("This clip has no tracks. Press N to draw one."));
        }
        const auto count = std::ssize(tracks);
        const auto now = std::ranges::find(tracks, state.track()) - tracks.begin();
        state.select(tracks[cycled(now, direction, count)]->id);
    };
    const auto goToKey = [&](int direction) {
        const auto key =
            neighbourKey(*state.track(), parts.now(), direction, parts.labels().footage);
        key ? state.player().seek(*key)
            : parts.say(Message::Kind::Passing, Text::tr("There is no further key that way."));
    };
    const auto keepBox = [&] {
        const auto at = selectedPosition(parts);
        const auto box = at ? at->box : nearestBox(*state.track(), parts.now());
        if (!box) {
            throw Error(Text::tr("This track has no box yet. Press Shift+N to draw it."));
        }
        parts.apply(edits::setBox(*state.track(), parts.now(), *box));
    };

    commands.section(Text::tr("&Edit"));
    commands.add({"rename", Text::tr("Rename the track, or reword the action"), "F2",
                  "input-cursor-text", [&] { rename(parts); }, needsEither});
    commands.add({"delete", Text::tr("Delete the range, key or action"), "Del Backspace", "eraser",
                  [&] { deleteSelected(parts); }, needsEither});

    commands.section(Text::tr("&Track"));
    commands.add({"newTrack", Text::tr("Draw a new track"), "N", "bounding-box",
                  [&] { drawTrack(parts); }, parts.needsClip()});
    commands.add({"redraw",
                  Text::tr("Draw this track's box again"),
                  "Shift+N",
                  {},
                  [&] {
                      parts.canvas.startDrawing(
                          [&parts, track = *state.track()](Time time, const Box& box) {
                              parts.apply(edits::setBox(track, time, box));
                              parts.canvas.stopDrawing();
                          });
                  },
                  needsUnlocked});
    commands.add({"nextTrack",
                  Text::tr("Select the next track"),
                  "Tab",
                  {},
                  [cycle] { cycle(1); },
                  parts.needsClip(),
                  {},
                  true});
    commands.add({"previousTrack",
                  Text::tr("Select the previous track"),
                  "Shift+Tab",
                  {},
                  [cycle] { cycle(-1); },
                  parts.needsClip(),
                  {},
                  true});
    commands.add({"previousKey",
                  Text::tr("Previous key"),
                  "E",
                  {},
                  [goToKey] { goToKey(-1); },
                  needsTrack,
                  {},
                  true});
    commands.add({"nextKey",
                  Text::tr("Next key"),
                  "R",
                  {},
                  [goToKey] { goToKey(1); },
                  needsTrack,
                  {},
                  true});

    commands.section(Text::tr("&Track"));
    commands.add({"key", Text::tr("Confirm the box as a key, or remove that"), "K", "diamond",
                  [&, keepBox] {
                      const auto at = selectedPosition(parts);
                      at && at->onKey && at->origin == Origin::Person
                          ? (void)parts.apply(edits::removeKey(*state.track(), parts.now()))
                          : keepBox();
                  },
                  needsUnlocked});
    commands.add({"outOfView", Text::tr("Out of view from here, or back in view"), "O",
                  "box-arrow-right",
                  [&, keepBox] {
                      selectedPosition(parts)
                          ? (void)parts.apply(edits::setOutOfView(*state.track(), parts.now()))
                          : keepBox();
                  },
                  needsUnlocked});
    commands.add({"occluded", Text::tr("Occluded from here, or no longer"), "Q", "back",
                  [&] {
                      parts.apply(edits::setOccluded(
                          *state.track(), parts.now(),
                          !selectedPosition(parts).value_or(Position{}).occluded));
                  },
                  needsUnlocked});

    commands.section(Text::tr("&Track"));
    commands.add({"retrack", Text::tr("Re-track the range, or to the clip's end"), "T", "bullseye",
                  [&] { retrackSelected(parts); }, needsUnlocked});
    commands.add({"interpolate", Text::tr("Interpolate the range"), "I", "slash-lg",
                  [&] { parts.apply(edits::interpolateRange(*state.track(), *state.range())); },
                  needsRange});
    commands.add(
        {"split", Text::tr("Split here"), "Alt+M", "scissors",
         [&] { parts.apply(edits::splitTrack(*state.track(), parts.now(), TrackId::random())); },
         needsUnlocked});
    commands.add({"merge", Text::tr("Merge another track into this one…"), "M", "union",
                  [&] {
                      withOtherTrack(parts, Text::tr("Merge which track into “%1”?"),
                                     edits::mergeTracks);
                  },
                  needsUnlocked});
    commands.add({"swap", Text::tr("Swap identities from here on…"), "Ctrl+T", "shuffle",
                  [&] {
                      withOtherTrack(parts, Text::tr("Swap “%1”, from here on, with which track?"),
                                     [&parts](const Track& first, const Track& second) {
                                         return edits::swapTracks(first, second, parts.now());
                                     });
                  },
                  needsUnlocked});

    commands.section(Text::tr("&Track"));
    commands.add({"lock", Text::tr("Lock"), "L", "lock",
                  [&] { parts.apply(edits::lockTrack(*state.track(), !state.track()->locked)); },
                  needsTrack, [&] { return state.track() && state.track()->locked; }});
    commands.add({"hide", Text::tr("Hide"), "H", "eye-slash",
                  [&] { parts.apply(edits::hideTrack(*state.track(), !state.track()->hidden)); },
                  needsTrack, [&] { return state.track() && state.track()->hidden; }});
    commands.add({"deleteTrack", Text::tr("Delete the whole track"), "Shift+Del", "trash",
                  [&] { parts.apply(edits::deleteTrack(*state.track())); }, needsUnlocked});
}

} // namespace eagle
