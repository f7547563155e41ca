#include "core/formats/registry.h"
#include "core/tracks/interpolation.h"
#include "tests/support/test.h"
#include <zip.h>

using namespace eagle;
using namespace eagle::test;

class VisorTest : public QObject {
    Q_OBJECT

    static QString mask(const QString& name, double left, const QString& extra = {}) {
        return fill(
            QString(R"({"name": "%1", %2 "segments": [[[%3, 100], [%4, 150]], [[%4, 208]]]})"),
            name, extra, left, left + 96);
    }

    static QString frame(const QString& video, int number, const QStringList& masks,
                         const QString& extra = {}) {
        return fill(QString(R"({"image": {%1 "name": "%2_frame_%3.jpg"}, "annotations": [%4]})"),
                    extra, video, QString::number(number).rightJustified(10, '0'), masks.join(','));
    }

    static QByteArray document(const QStringList& frames) {
        return (R"({"info": {}, "video_annotations": [)" + frames.join(",\n") + "]}").toUtf8();
    }

    static Track trackOf(const LabelFile& file, const QString& name) {
        Track track;
        for (const KeyRow& row : std::ranges::find(file.tracks, name, &TrackRows::track)->keys) {
            track.keys << row.key;
        }
        return track;
    }

private Q_SLOTS:
    void sparseMasksBecomeTracksByName() {
        const Scratch scratch;
        const QString path =
            scratch.write("val/P01_01.json",
                          document({frame("P01_01", 121, {mask("cup", 1880), mask("cup", 110)}),
                                    frame("P01_01", 61, {mask("cup", 100), mask("hand", 500)})}));
        const LabelFile file = readLabelFile(path, recognise(path));
        QCOMPARE(file.tracks.size(), 3U);
        QVERIFY(file.split == Split::Validation);
        const Track cup = trackOf(file, "cup");
        QCOMPARE(cup.keys[0].time, Time(1s));
        QVERIFY(cup.keys[0].origin == Origin::Sparse);
        QCOMPARE(cup.keys[0].box.rect(), QRectF(100 / 1920.0, 100 / 1080.0, 0.05, 0.1));
        COMPARE_NEAR(cup.keys[1].box.rect().left() * 1920, 110, 1e-6);
        COMPARE_NEAR(trackOf(file, "cup#2").keys[0].box.rect().right(), 1, 1e-9);
        QVERIFY(!trackOf(file, "hand").keys[1].visible);
    }

    void framesCountAtFiftyInTheExtensionAndOfficialTimesWin() {
        const Scratch scratch;
        const QString path =
            scratch.write("a.json", document({frame("P07_103", 101, {mask("cup", 1)})}));
        QCOMPARE(trackOf(readLabelFile(path, "visor"), "cup").keys[0].time, Time(2s));
        const QString times = scratch.write(
            "times.json", R"({"info": {}, "timestamps": {"P07_103_frame_0000000101.jpg": 2.04}})");
        QCOMPARE(recognise(times), visorTimestampsFormat);
        QCOMPARE(
            trackOf(readLabelFile(path, "visor", {readVisorTimestamps(times)}), "cup").keys[0].time,
            Time(2040ms));
    }

    void denseMasksStreamFromTheirZipAndAreThinned() {
        const auto leftAt = [](int number) { return 300 + 200 * std::sin(number / 100.0); };
        QStringList frames;
        for (int number = 1; number <= 3000; number += number == 1000 ? 500 : 1) {
            frames << frame(
                "P01_01", number,
                {mask("pan", leftAt(number), number == 777 ? R"("type": 1,)" : R"("type": 0,)")},
                R"("interpolation": "x",)");
        }
        const Scratch scratch;
        const QString path = scratch.path("P01_01_interpolations.zip");
        const QByteArray json = document(frames << frames.back());
        zip_t* zip = zip_open(qPrintable(path), ZIP_CREATE, nullptr);
        zip_file_add(zip, "P01_01_interpolations.json",
                     zip_source_buffer(zip, json.constData(), json.size(), 0), 0);
        QCOMPARE(zip_close(zip), 0);

        const LabelFile file = readLabelFile(path, recognise(path));
        QCOMPARE(file.tracks.size(), 1U);
        const Track pan = trackOf(file, "pan");
        QVERIFY(pan.keys.size() < 100);
        QVERIFY(keyAt(pan, fromSeconds(776 / 60.0), {}));
        for (int number = 1; number <= 3000; ++number) {
            const auto at = positionAt(pan, fromSeconds((number - 1) / 60.0), {});
            QCOMPARE(at.has_value(), number <= 1000 || number >= 1500);
            QVERIFY(!at || (!at->guess &&
                            std::abs(at->box.rect().left() - leftAt(number) / 854) <= 0.0081));
        }
        const QString cut = scratch.write("cut.zip", readFile(path).chopped(200));
        VERIFY_CONTAINS(errorOf([&] { recognise(cut); }), "cut short");
    }
};

EAGLE_TEST(VisorTest)
#include "visor_test.moc"
