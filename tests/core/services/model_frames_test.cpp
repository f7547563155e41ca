#include "core/media/video_index.h"
#include "core/services/model_frames.h"
#include "tests/support/counter_clips.h"
#include "tests/support/models.h"

using namespace eagle;
using namespace eagle::test;

class ModelFramesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fittingIsPillowsToTheLastGreyLevel() {
        using Fit = protocol::FrameRule::Fit;
        const QDir folder(referencesWith("fitting.json").front().filePath());
        const QJsonArray cases = readJson(folder.filePath("fitting.json"))["cases"].toArray();
        QVERIFY(cases.size() >= 9);
        for (const QJsonValue each : cases) {
            const QString name = each["picture"].toString();
            const QString how = each["rule"].toString();
            const Fit fit = how == u"pad" ? Fit::Pad : how == u"budget" ? Fit::Budget : Fit::Squash;
            const protocol::FrameRule rule{fit,
                                           fit == Fit::Squash,
                                           each["side"].toInt(),
                                           each["pixels"].toInt(),
                                           {122, 116, 104}};
            const auto load = [&](const QString& stem) {
                return QImage(folder.filePath(stem + ".png")).convertToFormat(QImage::Format_RGB32);
            };
            QVERIFY2(fittedFor(rule, load(name)) == load(name + '-' + how),
                     qPrintable(name + ' ' + how));
        }
    }

    void theModelGetsTheFilmstripsFrames() {
        const Scratch scratch;
        const QString path = counterClip(scratch.path("a.mp4"), 1100, "60000/1001");
        VideoFile file = indexVideo(path);
        file.offset = 3599s;
        const ClipFootage clip{Footage({file}), {3600s, 3616s}};
        const ModelFrames frames =
            readModelFrames(clip, {protocol::FrameRule::Fit::Budget, false, 32, 256 * 160}, {});
        QCOMPARE(frames.pictures.size(), 16);
        QFile shared(QString::fromStdString(frames.message.file));
        QVERIFY(shared.open(QIODevice::ReadOnly));
        for (int second = 0; second < 16; ++second) {
            QCOMPARE(frames.message.times[second], double(second));
            const int width = frames.message.width;
            const QByteArray bytes = shared.read(3 * width * frames.message.height);
            const QImage sent(reinterpret_cast<const uchar*>(bytes.constData()), width,
                              frames.message.height, 3 * width, QImage::Format_RGB888);
            QCOMPARE(sent, frames.pictures[second]);
            QCOMPARE(counterIn(sent), qRound((second + 1) * 60000.0 / 1001));
        }
        VERIFY_CONTAINS(errorOf([&] { readModelFrames({clip.footage, {3616s, 3632s}}, {}, {}); }),
                        "missing");
    }

    void aTurnedFileReachesTheModelUpright() {
        const Scratch scratch;
        const QString lying =
            encodeClip(scratch.path("a.mp4"), 3, "1", "-c:v libx264", [](int number) {
                return counterPicture(number).transformed(QTransform().rotate(90));
            });
        ffmpeg({"-i", lying, "-c", "copy", "-metadata:s:v", "rotate=90", scratch.path("b.mp4")});
        const ClipFootage clip{Footage({indexVideo(scratch.path("b.mp4"))}), {0s, 3s}};
        QCOMPARE(counterIn(readModelFrames(clip, {.side = 192}, {}).pictures.at(2)), 2);
    }
};

EAGLE_TEST(ModelFramesTest)
#include "model_frames_test.moc"
