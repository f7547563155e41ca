#include "app/workbench/shell/scope_box.h"

#include "app/workbench/review/review_state.h"

namespace eagle {

ScopeBox::ScopeBox(const ReviewState& state)
    : video_(state.labels().video.name), clip_(state.clip().clip) {
    setObjectName("scope");
    addItems({Text::tr("The whole project"), fill(Text::tr("This video (%1)"), video_.left(40)),
              fill(Text::tr("This clip (%1)"), clip_), Text::tr("The train split"),
              Text::tr("The validation split"), Text::tr("The test split"),
              Text::tr("The sample")});
}

Selection ScopeBox::selection() const {
    const int choice = currentIndex();
    if (choice == Sample) {
        return {.sampled = true};
    }
    if (choice >= Train) {
        return {.splits = {static_cast<Split>(choice - Train + 1)}};
    }
    return choice == Everything
               ? Selection{}
               : Selection{.videos = {video_},
                           .clips = choice == OpenClip ? std::set{clip_} : std::set<int>()};
}

} // namespace eagle
