#include "core/media/sound_reader.h"
#include "core/media/video_index.h"
#include "tests/support/counter_clips.h"
#include "tests/support/test.h"

using namespace eagle;
using namespace eagle::test;

class SoundTest : public QObject {
    Q_OBJECT

    /// The seconds until the sound first gets loud, or -1.
    static double onset(SoundReader& reader, Time from, double speed) {
        std::vector<float> samples(std::size_t{3} * SoundReader::sampleRate *
                                   SoundReader::channels);
        reader.start(from, speed);
        for (std::size_t at = 0; at < samples.size(); at += 1000) {
            reader.read(std::span(samples).subspan(at, 1000));
        }
        const auto loud =
            std::ranges::find_if(samples, [](float sample) { return std::abs(sample) > 0.2F; });
        return loud == samples.end() ? -1
                                     : double(loud - samples.begin()) / SoundReader::channels /
                                           SoundReader::sampleRate;
    }

private Q_SLOTS:
    void aBeepComesWithItsFrame_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("options");
        QTest::newRow("AAC in mp4") << "a.mp4" << "-c:a aac";
        QTest::newRow("late start") << "b.ts" << "-c:a mp2 -output_ts_offset 5";
        QTest::newRow("PCM in mkv") << "c.mkv" << "-c:a pcm_s16le";
    }

    void aBeepComesWithItsFrame() {
        QFETCH(QString, name);
        QFETCH(QString, options);
        const Scratch scratch;
        VideoFile file = indexVideo(
            counterClip(scratch.path(name), 100, "25",
                        "-f lavfi -i aevalsrc=0.8*sin(6000*t)*between(t\\,2\\,2.2):s=44100:d=4 "
                        "-c:v libx264 -preset ultrafast " +
                            options));
        file.offset = 10s;
        SoundReader reader(Footage({file}));
        QVERIFY(reader.hasSoundFrom(0s));
        COMPARE_NEAR(onset(reader, 11s, 1), 1, 0.005);
        COMPARE_NEAR(onset(reader, 9500ms, 1), 2.5, 0.005);
        COMPARE_NEAR(onset(reader, 11s, 2), 0.5, 0.04);
        COMPARE_NEAR(onset(reader, 11s, 0.5), 2, 0.2);
        QCOMPARE(onset(reader, 12500ms, 1), -1.0);
    }

    void aSilentFileHasNoSound() {
        const Scratch scratch;
        SoundReader reader(Footage({indexVideo(counterClip(scratch.path("a.mp4"), 10, "25"))}));
        QVERIFY(!reader.hasSoundFrom(0s));
        QCOMPARE(onset(reader, 0s, 1), -1.0);
    }
};

EAGLE_TEST(SoundTest)
#include "sound_test.moc"
