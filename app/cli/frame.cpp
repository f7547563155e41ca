#include "core/workflows/frame.h"
#include "app/cli/verb.h"

namespace eagle::cli {

Verb frameVerb() {
    return {"frame",
            "Save one frame of a video file as PNG",
            {{"FILE", Parameter::Required, "", "The video, or a folder of frames"},
             {"--index", Parameter::Optional, "N", "The frame's number, from 0"},
             {"--time", Parameter::Optional, "S", "The frame whose start is nearest to this time"},
             fpsParameter,
             {"--out", Parameter::Required, "PNG", "Where to write it"}},
            [](const Call& call) -> Reply {
                if (call.has("--index") == call.has("--time")) {
                    throw UsageError(Text::tr("Give either --index or --time."));
                }
                using Which = std::variant<FrameNumber, Time>;
                const SavedFrame saved =
                    saveFrame(call.text("FILE"),
                              call.has("--time") ? Which(*call.time("--time"))
                                                 : Which(FrameNumber{*call.count("--index")}),
                              call.text("--out"), call.fps());
                return {fill(Text::tr("Wrote frame %1 of %2, at %3 s, to %4."), saved.frame.value,
                             saved.frames, secondsText(saved.time), call.text("--out")),
                        {{"index", saved.frame.value},
                         {"time", toSeconds(saved.time)},
                         {"frames", saved.frames},
                         {"width", saved.size.width()},
                         {"height", saved.size.height()}}};
            }};
}

} // namespace eagle::cli
