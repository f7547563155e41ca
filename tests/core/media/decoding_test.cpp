#include "core/media/footage_reader.h"
#include "core/media/video_index.h"
#include "tests/support/counter_clips.h"
#include "tests/support/test.h"
#include <numeric>
#include <random>

using namespace eagle;
using namespace eagle::test;

class DecodingTest : public QObject {
    Q_OBJECT

    /// Reads every frame in shuffled order, then backward, and expects `numbers` on them.
    static void readAll(const VideoFile& file, const std::vector<int>& numbers) {
        QCOMPARE(file.frames.count(), int(numbers.size()));
        FootageReader reader(Footage({file}));
        std::vector<int> order(numbers.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::shuffle(order, std::mt19937(7));
        for (const int frame : order) {
            QCOMPARE(counterIn(reader.read({frame}, file.size).toImage()), numbers[frame]);
        }
        for (int frame = file.frames.count() - 1; frame >= 0; --frame) {
            QCOMPARE(counterIn(reader.walkTo({frame}, file.size).toImage()), numbers[frame]);
        }
    }

    static std::vector<int> countingFrom(int first, int count) {
        std::vector<int> numbers(count);
        std::iota(numbers.begin(), numbers.end(), first);
        return numbers;
    }

private Q_SLOTS:
    void shuffledFramesCarryTheirNumbers_data() {
        QTest::addColumn<QString>("suffix");
        QTest::addColumn<QString>("rate");
        QTest::addColumn<QString>("options");
        const QString h264 = "-c:v libx264 -preset veryfast -bf 3 -g 12 -x264-params b-adapt=0";
        const QString hevc = "-c:v libx265 -preset ultrafast -x265-params "
                             "log-level=none:keyint=12:bframes=3:open-gop=1";
        const QString vp9 = "-c:v libvpx-vp9 -g 12 -deadline realtime -cpu-used 8";
        for (const QString rate : {"25/1", "30000/1001", "60000/1001"}) {
            QTest::newRow(qPrintable("H.264 at " + rate)) << "mp4" << rate << h264;
        }
        for (const QString suffix : {"mov", "mkv", "ts", "avi", "flv"}) {
            QTest::newRow(qPrintable("H.264 in " + suffix)) << suffix << "30000/1001" << h264;
        }
        for (const QString suffix : {"mp4", "mkv", "ts"}) {
            QTest::newRow(qPrintable("HEVC in " + suffix)) << suffix << "60000/1001" << hevc;
            QTest::newRow(qPrintable("open groups in " + suffix))
                << suffix << "25/1" << h264 + ":open-gop=1";
            QTest::newRow(qPrintable("late start in " + suffix))
                << suffix << "25/1" << h264 + " -output_ts_offset 7.3";
        }
        QTest::newRow("raw H.264") << "h264" << "25/1" << h264;
        QTest::newRow("fragmented")
            << "mp4" << "25/1" << h264 + " -movflags frag_keyframe+empty_moov";
        QTest::newRow("fragmented with an index")
            << "mp4" << "25/1" << h264 + " -movflags frag_keyframe+empty_moov+dash+global_sidx";
        QTest::newRow("negative offsets")
            << "mp4" << "25/1" << h264 + " -movflags negative_cts_offsets";
        QTest::newRow("10-bit 4:2:2") << "mkv" << "25/1" << h264 + " -pix_fmt yuv422p10le";
        QTest::newRow("VP9 in webm") << "webm" << "30/1" << vp9;
        QTest::newRow("VP9 in mp4") << "mp4" << "30/1" << vp9;
        QTest::newRow("VP8") << "webm" << "30/1" << "-c:v libvpx -g 12 -deadline realtime";
        QTest::newRow("MPEG-4 in avi") << "avi" << "25/1" << "-c:v mpeg4 -q:v 3 -bf 2";
        QTest::newRow("MPEG-2") << "mpg" << "25/1" << "-c:v mpeg2video -q:v 3 -bf 2";
        QTest::newRow("MJPEG") << "avi" << "25/1" << "-c:v mjpeg -q:v 3 -pix_fmt yuvj422p";
    }

    void shuffledFramesCarryTheirNumbers() {
        QFETCH(QString, suffix);
        QFETCH(QString, rate);
        QFETCH(QString, options);
        const Scratch scratch;
        const VideoFile file =
            indexVideo(counterClip(scratch.path("clip." + suffix), 70, rate, options));
        readAll(file, countingFrom(0, 70));
        const double frame = rate.section('/', 1).toDouble() / rate.section('/', 0, 0).toDouble();
        const double rounding =
            QStringList{"mkv", "webm", "flv"}.contains(suffix) ? 1.5e-3 : 1.2e-5;
        COMPARE_NEAR(toSeconds(file.frames.start({61})), 61 * frame, rounding);
        COMPARE_NEAR(toSeconds(file.frames.duration()), 70 * frame, rounding);
    }

    void variableRate_data() {
        QTest::addColumn<QString>("suffix");
        QTest::newRow("mp4") << "mp4";
        QTest::newRow("mkv") << "mkv";
    }

    void variableRate() {
        QFETCH(QString, suffix);
        const Scratch scratch;
        const VideoFile file =
            indexVideo(counterClip(scratch.path("clip." + suffix), 320, "30",
                                   "-vf setpts=if(lt(N\\,240)\\,N\\,240+3*(N-240)) -vsync "
                                   "passthrough -c:v libx264 -preset veryfast -bf 3 -g 30"));
        QCOMPARE(file.frames.nearest(12s).value, 280);
        COMPARE_NEAR(toSeconds(file.frames.duration()), 16, 0.002);
        QVERIFY(file.frames.duration() >= 16s);
        readAll(file, countingFrom(0, 320));
    }

    void framesThatAnEditListHidesAreNotCounted() {
        const Scratch scratch;
        ffmpeg({"-ss", "0.7", "-i", counterClip(scratch.path("whole.mp4"), 70, "25"), "-c", "copy",
                scratch.path("cut.mp4")});
        const std::vector<int> shown = countersIn(scratch.path("cut.mp4"));
        QVERIFY(shown.front() > 12);
        readAll(indexVideo(scratch.path("cut.mp4")), shown);
    }

    void aStreamThatStartsBetweenKeyframesStartsAtTheFirstPicture() {
        const Scratch scratch;
        const QByteArray whole = readFile(counterClip(scratch.path("whole.ts"), 70, "25"));
        const QString cut = scratch.write("cut.ts", whole.mid(whole.size() / 188 / 4 * 188));
        const VideoFile file = indexVideo(cut);
        QVERIFY(file.frames.count() > 30 && file.frames.count() < 70);
        readAll(file, countingFrom(70 - file.frames.count(), file.frames.count()));
    }

    void streamsJoinedEndToEndKeepTheirOrder() {
        const Scratch scratch;
        const QByteArray part = readFile(counterClip(scratch.path("part.ts"), 30, "25"));
        std::vector<int> twice = countingFrom(0, 60);
        std::ranges::transform(twice, twice.begin(), [](int number) { return number % 30; });
        readAll(indexVideo(scratch.write("joined.ts", part + part)), twice);
    }

    void nonSquarePixelsAreMadeSquare() {
        const Scratch scratch;
        for (const QString name : {"wide.mp4", "wide.mkv"}) {
            const VideoFile file = indexVideo(counterClip(
                scratch.path(name), 10, "25", "-vf scale=144:108,setsar=4/3 -c:v libx264"));
            QCOMPARE(file.size, QSize(192, 108));
            readAll(file, countingFrom(0, 10));
        }
    }

    void coloursAreThoseOfTheFile() {
        const Scratch scratch;
        const QColor wanted(200, 60, 140);
        for (const QString options :
             {"", "-vf scale=out_color_matrix=bt709 -colorspace bt709", "-pix_fmt yuvj420p",
              "-pix_fmt yuv444p10le", "-pix_fmt yuvj444p"}) {
            const VideoFile file = indexVideo(
                encodeClip(scratch.path("flat.mp4"), 2, "25", "-c:v libx264 " + options, [&](int) {
                    QImage flat(64, 64, QImage::Format_RGB32);
                    flat.fill(wanted);
                    return flat;
                }));
            const Picture picture = FootageReader(Footage({file})).read({0}, file.size);
            for (const QColor& got :
                 {picture.toImage().pixelColor(9, 9), picture.toExactImage().pixelColor(9, 9)}) {
                QVERIFY2(std::abs(got.red() - 200) + std::abs(got.green() - 60) +
                                 std::abs(got.blue() - 140) <
                             10,
                         qPrintable(options + got.name()));
            }
        }
    }

    void aTruncatedFileIsRefusedWithItsFrame_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("expected");
        QTest::newRow("header first") << "a.mp4" << "-movflags faststart" << ", frame ";
        QTest::newRow("header last") << "b.mp4" << "" << "cut short";
        QTest::newRow("mkv") << "c.mkv" << "" << ", frame ";
        QTest::newRow("avi") << "d.avi" << "" << ", frame ";
    }

    void aTruncatedFileIsRefusedWithItsFrame() {
        QFETCH(QString, name);
        QFETCH(QString, options);
        QFETCH(QString, expected);
        const Scratch scratch;
        const QByteArray whole = readFile(counterClip(
            scratch.path(name), 200, "25", "-c:v libx264 -preset ultrafast -g 5 " + options));
        const QString error =
            errorOf([&] { indexVideo(scratch.write(name, whole.left(whole.size() * 2 / 3))); });
        VERIFY_CONTAINS(error, name);
        VERIFY_CONTAINS(error, expected);
        VERIFY_CONTAINS(error, "again");
    }

    void aDamagedFrameIsNamedAndTheRestStaysReadable() {
        const Scratch scratch;
        QByteArray bytes =
            readFile(counterClip(scratch.path("clip.mp4"), 100, "25", "-c:v libx264 -g 10 -bf 0"));
        const qsizetype middle = (bytes.indexOf("mdat") + bytes.indexOf("moov")) / 2;
        std::fill_n(bytes.begin() + middle, 300, '\xff');
        const VideoFile file = indexVideo(scratch.write("clip.mp4", bytes));
        FootageReader reader(Footage({file}));
        QStringList errors;
        for (int frame = 0; frame < 100; ++frame) {
            int shown = frame;
            errors << errorOf(
                [&] { shown = counterIn(reader.read({frame}, file.size).toImage()); });
            QVERIFY2(errors.back().isEmpty() ||
                         errors.back().contains(fill(QString("frame %1:"), frame)),
                     qPrintable(errors.back()));
            QCOMPARE(shown, frame);
        }
        QVERIFY(errors.count("") < 100 && errors.count("") > 60);
    }

    void playlistsAndOtherFilesAreNotVideos() {
        const Scratch scratch;
        counterClip(scratch.path("real.ts"), 10, "25");
        for (const char* content :
             {"ffconcat version 1.0\nfile real.ts\n",
              "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nreal.ts\n#EXT-X-ENDLIST\n", "words",
              ""}) {
            VERIFY_CONTAINS(errorOf([&] { indexVideo(scratch.write("list.mp4", content)); }),
                            "not a video");
        }
    }

    void anotherVideoUnderTheSameNameIsNotDecoded() {
        const Scratch scratch;
        const VideoFile file = indexVideo(counterClip(scratch.path("clip.mp4"), 10, "25"));
        counterClip(scratch.path("clip.mp4"), 11, "25");
        VERIFY_CONTAINS(errorOf([&] { VideoDecoder::open(file, 1); }), "content has changed");
    }

    void aDamagedSeekTableIsBuiltAgain() {
        const Scratch scratch;
        VideoFile file = indexVideo(counterClip(scratch.path("clip.mp4"), 20, "25"));
        file.seekTable.chop(3);
        readAll(file, countingFrom(0, 20));
    }
};

EAGLE_TEST(DecodingTest)
#include "decoding_test.moc"
