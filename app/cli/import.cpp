#include "core/workflows/import.h"
#include "app/cli/verb.h"
#include "core/domain/names.h"
#include "core/formats/registry.h"

namespace eagle::cli {

Verb importVerb() {
    return {"import",
            "Import videos, label files and folders of them",
            {projectParameter,
             {"PATH", Parameter::AtLeastOne, "", "What to import"},
             {"--format", Parameter::Optional, "F",
              "Of the label files, such as actions, steps or recipe (recognised by content)"},
             {"--video", Parameter::Optional, "ID",
              "The video that the files are, or are chapters of (each file's stem)"},
             {"--offset", Parameter::Optional, "S",
              "Where the first file starts in the labelled video (0)"},
             fpsParameter,
             {"--split", Parameter::Optional, "SPLIT",
              "train, validation or test, for every video concerned"},
             {"--overwrite", Parameter::Flag, "",
              "Let rows that were imported or exported before revert later changes"}},
            [](const Call& call) -> Reply {
                ImportRequest request{call.list("PATH"),
                                      call.oneOf("--format", formatNames(&Format::imports)),
                                      call.text("--video").trimmed(), call.time("--offset")};
                if (call.has("--split")) {
                    request.split =
                        Call::word(call.text("--split"), parseSplit, "train, validation, test");
                }
                request.overwrite = call.has("--overwrite");
                request.fps = call.fps();
                Project project(call.project());
                const ImportReport r = importFiles(project, call.author, request, call.progress);
                const auto n = [](std::int64_t count) { return qint64(count); };
                return {r.summary(),
                        {{"videos", n(r.videos)},
                         {"files", n(r.files)},
                         {"actions", n(r.actions)},
                         {"tracks", n(r.tracks)},
                         {"keys", n(r.keys)},
                         {"qa", n(r.pairs)},
                         {"described", n(r.described)},
                         {"recipes", n(r.recipes)},
                         {"skipped_steps", n(r.skippedSteps)},
                         {"redacted", n(r.redacted)},
                         {"spare_files", n(r.spareFiles)},
                         {"updated", n(r.updated)},
                         {"relinked", n(r.relinked)},
                         {"kept", n(r.kept)},
                         {"skipped", n(r.skipped)}},
                        r.notices};
            }};
}

} // namespace eagle::cli
