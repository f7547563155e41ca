#include "app/cli/verb.h"

namespace eagle::cli {

Verb statsVerb() {
    return {"stats", "Count what a project holds", {projectParameter}, [](const Call& call) {
                const ProjectCounts c = countProject(Project(call.project()));
                Reply reply;
                QStringList lines;
                for (const auto& [name, count] : {std::pair("videos", c.videos),
                                                  {"clips", c.clips},
                                                  {"short_clips", c.shortClips},
                                                  {"finished_clips", c.finishedClips},
                                                  {"actions", c.actions},
                                                  {"clip_actions", c.clipActions},
                                                  {"tracks", c.tracks},
                                                  {"keys", c.keys},
                                                  {"waiting_keys", c.waitingKeys},
                                                  {"qa", c.pairs},
                                                  {"accepted", c.accepted},
                                                  {"rejected", c.rejected}}) {
                    reply.json[name] = qint64(count);
                    lines << QString(name).leftJustified(16) + QString::number(count);
                }
                reply.text = lines.join('\n');
                return reply;
            }};
}

} // namespace eagle::cli
