#include "core/workflows/settings.h"

#include "core/domain/error.h"
#include "core/store/reading.h"

namespace eagle {

void changeClipRules(Project& project, const Author& author, const ClipRules& rules) {
    if (rules == loadRules(project)) {
        return;
    }
    if (hasPairs(project)) {
        throw Error(Text::tr("The clips' lengths are fixed, because the project has pairs."), {},
                    Text::tr("Start a new project for other lengths."));
    }
    if (rules.length < 1s || rules.length > 10min || rules.context > 10min ||
        rules.sampleEvery < 100ms || rules.sampleEvery > rules.length ||
        rules.length / rules.sampleEvery > 128) {
        throw Error(Text::tr("A clip lasts from 1 to 600 s and has 1 to 128 samples, at least 0.1 "
                             "s apart. The context is at most 600 s."));
    }
    Step(project, Text::tr("Change the clips' lengths"), author, Step::Size::Edit).setRules(rules);
}

} // namespace eagle
