#include "core/workflows/demo.h"

#include "core/domain/error.h"
#include "core/media/video_index.h"
#include "core/media/video_writer.h"
#include "core/workflows/editing.h"
#include "core/workflows/generate.h"

#include <QScopeGuard>
#include <QThreadPool>

#include <deque>
#include <future>

namespace eagle {
namespace {

void film(const Kitchen& kitchen, const QString& path, const Progress& progress) {
    VideoWriter writer(path, Kitchen::framesPerSecond);
    std::deque<std::future<Picture>> drawing;
    const auto waitForAll = qScopeGuard([&] {
        for (const auto& picture : drawing) {
            picture.wait();
        }
    });
    int started = 0;
    for (int frame = 0; frame < kitchen.frameCount(); ++frame) {
        // On Qt's own pool, where QPainter does not split each fill over further threads.
        for (; started < std::min(kitchen.frameCount(), frame + 4 * QThread::idealThreadCount());
             ++started) {
            auto draw = std::make_shared<std::packaged_task<Picture()>>(
                [&kitchen, started] { return Picture(kitchen.draw(started)); });
            drawing.push_back(draw->get_future());
            QThreadPool::globalInstance()->start([draw] { (*draw)(); });
        }
        std::future<Picture> next = std::move(drawing.front());
        drawing.pop_front();
        writer.add(next.get(), {Kitchen::timeOf(frame), Kitchen::timeOf(frame + 1)});
        progress.report(frame, kitchen.frameCount());
    }
    writer.finish();
}

} // namespace

std::vector<PlantedFault> createDemo(const QString& path, const Author& author,
                                     const DemoOptions& options, const Progress& progress) {
    if (options.duration < 1s || options.duration > 2h) {
        throw Error(Text::tr("The demo can last from one second to 120 minutes."));
    }
    const QFileInfo info(path);
    const QString name = fill(QString("kitchen_%1"), options.seed);
    QString videoPath = info.dir().absoluteFilePath(info.completeBaseName() + '-' + name + ".mp4");
    for (int copy = 2; QFileInfo::exists(videoPath); ++copy) {
        videoPath = info.dir().absoluteFilePath(
            fill(QString("%1-%2-%3.mp4"), info.completeBaseName(), name, copy));
    }
    // Trying the name now spares a wait for a refusal. Until the video is done, a kill leaves no
    // project.
    Project::create(path);
    QFile::remove(path);
    const QString unfinished = info.dir().absoluteFilePath('.' + QFileInfo(videoPath).fileName());
    QStringList made{unfinished};
    auto removeAll = qScopeGuard([&] {
        for (const QString& file : std::as_const(made)) {
            QFile::remove(file);
        }
    });

    const Kitchen kitchen(options.seed, options.duration);
    film(kitchen, unfinished, progress.part(0, 0.97, Text::tr("Drawing the demo kitchen")));
    if (QFile::rename(unfinished, videoPath)) {
        made << videoPath;
    }
    const Footage footage({indexVideo(videoPath)});
    QList<Track> tracks = kitchen.trueTracks();
    std::vector<PlantedFault> faults = plantFaults(tracks, footage.end(), options.seed);

    Project::create(path);
    made << path;
    Project project(path);
    Step step(project, Text::tr("Create the demo"), {author.name, true}, Step::Size::Edit);
    changeVideo(step, VideoId::of(name), [&](Labels& labels) {
        labels.video = {VideoId::of(name), name, "demo", Split::Train};
        labels.footage = footage;
        labels.actions = kitchen.actions();
        labels.tracks = tracks;
        for (Track& track : labels.tracks) {
            track.id = TrackId::of(name, track.name);
        }
        labels.sort();
        addTemplatePairs(labels, {});
    });
    removeAll.dismiss();
    return faults;
}

QString hintFor(const PlantedFault& fault) {
    const ClipRules rules;
    const int clip = rules.clipAt(fault.range.start);
    const auto second = [&](Time time) {
        return decimal(toSeconds(time - clip * rules.length), 1);
    };
    const QStringList hints{Text::tr("Clip %1, %2 to %3 s: the box of “%4” drifts off. Drag over "
                                     "that part of its row and re-track it (T)."),
                            Text::tr("Clip %1, %2 s: the hands swap identities. Go there, select "
                                     "one hand, and swap it with the other (Ctrl+T)."),
                            Text::tr("Clip %1, %2 to %3 s: the box of “%4” jumps away. Drag over a "
                                     "little more of its row and interpolate (I)."),
                            Text::tr("Clip %1, %2 to %3 s: “%4” is in view but has no box. Drag "
                                     "over a little more of its row and re-track it (T).")};
    const QString& hint = hints[static_cast<int>(fault.kind)];
    return fault.kind == PlantedFault::Kind::Swap
               ? fill(hint, clip, second(fault.range.start))
               : fill(hint, clip, second(fault.range.start), second(fault.range.end), fault.label);
}

} // namespace eagle
