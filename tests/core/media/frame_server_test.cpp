#include "core/media/frame_server.h"
#include "core/media/video_index.h"
#include "tests/support/counter_clips.h"
#include "tests/support/test.h"

using namespace eagle;
using namespace eagle::test;

class FrameServerTest : public QObject {
    Q_OBJECT

    struct Screen {
        std::mutex mutex;
        std::condition_variable changed;
        ServedFrame last{{-1}};
        QString failure;
        int mislabelled = 0;

        FrameServer::Listener listener() {
            return {[this](const ServedFrame& frame) {
                        const std::scoped_lock lock(mutex);
                        last = frame;
                        mislabelled +=
                            frame.region.width() == 1 && counterIn(frame.image) != frame.frame.value
                                ? 1
                                : 0;
                        changed.notify_all();
                    },
                    [this](const Error& error) {
                        const std::scoped_lock lock(mutex);
                        failure = error.text();
                        changed.notify_all();
                    }};
        }
        bool waitUntil(const std::function<bool()>& done) {
            std::unique_lock lock(mutex);
            return changed.wait_for(lock, 20s, done);
        }
        bool waitFor(int frame) {
            return waitUntil([&] { return last.frame.value == frame; });
        }
    };

    Scratch scratch_;
    VideoFile file_;

private Q_SLOTS:
    void initTestCase() {
        file_ =
            indexVideo(counterClip(scratch_.path("long.mp4"), 3000, "60",
                                   "-c:v libx264 -preset veryfast -bf 3 -g 300 -sc_threshold 0"));
    }

    void ofABurstOfJumpsOnlyTheLastIsDecodedToTheEnd() {
        Screen screen;
        FrameServer server(Footage({file_}), screen.listener());
        for (int jump = 0; jump < 200; ++jump) {
            server.wish({{jump * 7 % 10 * 300 + 290}});
        }
        server.wish({{1495}});
        QVERIFY(screen.waitFor(1495));
        // Decoding each to its end would take tens of thousands.
        QVERIFY2(server.decodedCount() < 1500, qPrintable(QString::number(server.decodedCount())));
        QCOMPARE(screen.mislabelled, 0);
    }

    void steppingDecodesEachFrameOnlyAFewTimes_data() {
        QTest::addColumn<int>("direction");
        QTest::newRow("forward") << 1;
        QTest::newRow("backward") << -1;
    }

    void steppingDecodesEachFrameOnlyAFewTimes() {
        QFETCH(int, direction);
        Screen screen;
        FrameServer server(Footage({file_}), screen.listener());
        for (int step = 0; step < 1000; ++step) {
            server.wish(
                {{1500 + direction * step}, direction > 0 ? Travel::Forward : Travel::Backward});
            QVERIFY(screen.waitFor(1500 + direction * step));
        }
        QVERIFY2(server.decodedCount() < 4000, qPrintable(QString::number(server.decodedCount())));
        QCOMPARE(screen.mislabelled, 0);
    }

    void steppingCrossesFromChapterToChapter() {
        VideoFile second =
            indexVideo(encodeClip(scratch_.path("b.mkv"), 20, "25", "-c:v libx264",
                                  [](int frame) { return counterPicture(20 + frame); }));
        second.offset = 800ms;
        Screen screen;
        FrameServer server(
            Footage({indexVideo(counterClip(scratch_.path("a.mp4"), 20, "25")), second}),
            screen.listener());
        for (int frame = 39; frame >= 0; --frame) {
            server.wish({{frame}, Travel::Backward});
            QVERIFY(screen.waitFor(frame));
        }
        QCOMPARE(screen.mislabelled, 0);
    }

    void zoomingServesTheVisibleRegionAtScreenSize() {
        Screen screen;
        FrameServer server(Footage({file_}), screen.listener());
        server.setViewport({{0, 0, 0.25, 0.5}, {1920, 1080}});
        server.wish({{5}});
        QVERIFY(screen.waitFor(5));
        QCOMPARE(screen.last.image.size(), QSize(480, 540));
        QVERIFY(screen.last.image.pixelColor(200, 150).red() > 200);
    }

    void aMissingFileIsReported() {
        VideoFile gone = file_;
        gone.path += ".gone";
        Screen screen;
        FrameServer server(Footage({gone}), screen.listener());
        server.wish({{5}});
        QVERIFY(screen.waitUntil([&] { return screen.failure.contains("Relink"); }));
    }

    void theCacheKeepsWithinItsBytes() {
        const Picture picture(counterPicture(0));
        FrameCache cache(10 * Picture::bytesFor(picture.size()));
        for (int frame = 0; frame < 50; ++frame) {
            cache.insert({frame}, picture,
                         [](FrameNumber each) { return std::abs(each.value - 20); });
        }
        for (int frame = 0; frame < 50; ++frame) {
            QVERIFY(frame == 15 || frame == 25 ||
                    (cache.find({frame}) != nullptr) == (std::abs(frame - 20) < 5));
        }
    }
};

EAGLE_TEST(FrameServerTest)
#include "frame_server_test.moc"
