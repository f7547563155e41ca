#include "app/workbench/review/clip_model.h"
#include "app/workbench/review/review_commands.h"
#include "core/domain/names.h"
#include "core/workflows/review_edits.h"

namespace eagle {

void addClipCommands(const ReviewParts& parts) {
    Commands& commands = parts.commands;
    ReviewState& state = parts.state;
    const auto go = [&](int direction, bool unfinished, const QString& otherwise) {
        return [&, direction, unfinished, otherwise] {
            const auto next = parts.clips.neighbour(state.clip(), direction, unfinished);
            next ? state.goTo(*next)
                 : parts.say(unfinished ? Message::Kind::Done : Message::Kind::Passing, otherwise);
        };
    };
    commands.section(Text::tr("&Clip"));
    commands.add({"previousClip",
                  Text::tr("Previous clip"),
                  "PgUp",
                  "chevron-up",
                  go(-1, false, Text::tr("This is the first clip in the list.")),
                  {},
                  {},
                  true});
    commands.add({"nextClip",
                  Text::tr("Next clip"),
                  "PgDown",
                  "chevron-down",
                  go(1, false, Text::tr("This is the last clip in the list.")),
                  {},
                  {},
                  true});
    commands.add({"nextUnfinished", Text::tr("Next unfinished clip"), "U", "arrow-right-circle",
                  go(1, true, Text::tr("Every other clip in the list is finished."))});

    commands.section(Text::tr("&Clip"));
    for (const ClipState each :
         {ClipState::ToDo, ClipState::TracksChecked, ClipState::Done, ClipState::Unusable}) {
        const int number = static_cast<int>(each);
        commands.add({nameOf(each), titleOf(each), QString::number(number + 1),
                      std::array{"circle", "circle-half", "check-circle", "slash-circle"}[number],
                      [&, each] {
                          parts.apply(edits::markClips({state.clip().clip}, each));
                          const auto open = std::ranges::count_if(
                              parts.labels().pairsOf(state.clip().clip),
                              [&](const Pair& pair) { return state.needsReview(pair); });
                          if (each == ClipState::Done && open > 0) {
                              parts.say(Message::Kind::Refusal,
                                        fill(Text::tr("Marked done. Its pending and stale pairs "
                                                      "(%1) will not be exported."),
                                             open));
                          }
                      },
                      parts.needsClip(),
                      [&, each] { return parts.labels().state(state.clip().clip) == each; }});
    }

    commands.section(Text::tr("&Clip"));
    commands.add(
        {"removeVideo",
         Text::tr("Remove this video from the project"),
         {},
         "trash",
         [&] {
             const Video video = parts.labels().video;
             parts.apply(edits::removeVideo(video));
             parts.say(Message::Kind::Done,
                       fill(Text::tr("Removed “%1” and its labels. Ctrl+Z brings them back."),
                            video.name));
         },
         [&] { return parts.labels().video.id ? QString() : Text::tr("No video is open."); }});
}

} // namespace eagle
