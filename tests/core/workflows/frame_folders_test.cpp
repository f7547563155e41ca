#include "core/media/footage_reader.h"
#include "core/media/sound_reader.h"
#include "core/media/video_index.h"
#include "core/workflows/frame.h"
#include "core/workflows/frame_folders.h"
#include "core/workflows/relink.h"
#include "tests/core/workflows/project_fixture.h"
#include "tests/support/counter_clips.h"
#include "tests/support/test.h"

#include <QDir>
#include <QFileInfo>

#include <numeric>
#include <random>
#include <sys/stat.h>

using namespace eagle;
using namespace eagle::test;

class FrameFoldersTest : public QObject {
    Q_OBJECT

    /// Pictures that show their own numbers, which replace the # in `pattern`. Returns the folder.
    static QString frames(const ProjectFixture& p, const QString& pattern, int first, int count,
                          int step = 1) {
        const QString folder = QFileInfo(p.scratch.path(pattern)).path();
        QDir().mkpath(folder);
        const qsizetype digits = pattern.count('#');
        for (int number = first; number < first + count * step; number += step) {
            counterPicture(number).save(p.scratch.path(QString(pattern).replace(
                QString(digits, '#'), QString::number(number).rightJustified(digits, '0'))));
        }
        return folder;
    }

    static QString epicFrames(const ProjectFixture& p, const QString& folder, int first = 1,
                              int count = 20) {
        return frames(p, folder + "/frame_##########.jpg", first, count);
    }

    static int shownAt(const Footage& footage, FrameNumber frame) {
        return counterIn(
            FootageReader(footage).read(frame, footage.files().front().size).toImage());
    }

    static QString videosOf(const ProjectFixture& p) {
        QStringList names;
        for (const VideoEntry& entry : listVideos(*p.project)) {
            names << entry.video.name;
        }
        return names.join(' ');
    }

    static QString noticesOf(const ImportReport& report) {
        QStringList texts;
        for (const Notice& notice : report.notices) {
            texts << notice.text();
        }
        return texts.join('\n');
    }

private Q_SLOTS:
    void eachPictureIsShownAtItsTime_data() {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<int>("first");
        QTest::addColumn<QString>("fps");
        QTest::addColumn<double>("rate");
        QTest::addColumn<int>("before");
        const QString epic = "/frame_##########.jpg";
        QTest::newRow("EPIC") << "P01_01" + epic << 1 << "" << 60.0 << 0;
        QTest::newRow("its extension") << "P01_101" + epic << 1 << "" << 50.0 << 0;
        QTest::newRow("an excerpt") << "P03_03" + epic << 3880 << "" << 60.0 << 3879;
        QTest::newRow("overridden") << "P01_01" + epic << 1 << "30" << 30.0 << 0;
        QTest::newRow("from 0") << "a.b/####.png" << 0 << "30000/1001" << 30000 / 1001.0 << 0;
        QTest::newRow("unpadded") << "v/frame#.JPG" << 1 << "12,5" << 12.5 << 0;
        QTest::newRow("outgrown padding") << "v/##.bmp" << 90 << "25" << 25.0 << 89;
        QTest::newRow("other numbers") << "v/cam2 %d_###_224x224.jpeg" << 1 << "25" << 25.0 << 0;
    }

    void eachPictureIsShownAtItsTime() {
        QFETCH(QString, pattern);
        QFETCH(int, first);
        QFETCH(QString, fps);
        QFETCH(double, rate);
        QFETCH(int, before);
        ProjectFixture p;
        const QString folder = frames(p, pattern, first, 24);
        counterPicture(999).save(folder + "/cover.jpg");
        const ImportReport report =
            p.import({.paths = {folder + '/'},
                      .fps = fps.isEmpty() ? std::nullopt : std::optional(parseFrameRate(fps))});
        QCOMPARE(noticesOf(report).contains("starts at"), before > 0);
        p.reopen();
        const Footage footage = p.labels(pattern.section('/', 0, 0)).footage;
        QCOMPARE(footage.frameCount(), 24);
        COMPARE_NEAR(toSeconds(footage.end()), (before + 24) / rate, 1e-6);
        std::vector<int> order(24);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::shuffle(order, std::mt19937(7));
        FootageReader reader(footage);
        const QSize size = counterPicture(0).size();
        for (const int frame : order) {
            COMPARE_NEAR(toSeconds(footage.timeOf({frame})), (before + frame) / rate, 1e-6);
            QCOMPARE(counterIn(reader.read({frame}, size).toImage()), first + frame);
        }
        for (int frame = 23; frame >= 0; --frame) {
            QCOMPARE(counterIn(reader.walkTo({frame}, size).toImage()), first + frame);
        }
        QVERIFY(!SoundReader(footage).hasSoundFrom(0s));
    }

    void picturesOfOtherKindsAreDecoded() {
        const Scratch scratch;
        const QString clip = counterClip(scratch.path("v.mp4"), 4, "25");
        for (const QString kind : {"webp libwebp yuv420p", "png png rgb48be", "png png rgba",
                                   "jpg mjpeg yuvj444p", "jpg mjpeg yuvj422p"}) {
            const QStringList words = kind.split(' ');
            QDir().mkpath(scratch.path(kind));
            ffmpeg({"-i", clip, "-c:v", words[1], "-pix_fmt", words[2],
                    scratch.path(kind + "/%d." + words[0])});
            const SavedFrame saved =
                saveFrame(scratch.path(kind), Time(200ms), scratch.path("f.png"), 10);
            QCOMPARE(saved.frames, 4);
            QCOMPARE(counterIn(QImage(scratch.path("f.png"))), 2);
        }
    }

    void greyPicturesKeepTheirLevels() {
        const Scratch scratch;
        QImage grey(64, 48, QImage::Format_Grayscale8);
        grey.fill(20);
        QVERIFY(grey.save(scratch.path("0.jpg")) && grey.save(scratch.path("1.jpg")));
        saveFrame(scratch.path(), FrameNumber{1}, scratch.path("f.png"), 10);
        COMPARE_NEAR(qGray(QImage(scratch.path("f.png")).pixel(9, 9)), 20, 1);
    }

    void aSavedFrameNeverReplacesOneOfTheFolder() {
        const ProjectFixture p;
        const QString folder = frames(p, "v/#.png", 0, 3);
        VERIFY_CONTAINS(
            errorOf([&] { saveFrame(folder + '/', FrameNumber{0}, folder + "/2.png", 1); }),
            "overwrite");
        QCOMPARE(counterIn(QImage(folder + "/2.png")), 2);
    }

    void aTreeGivesItsVideosAndSaysWhatItLeavesOut() {
        const ProjectFixture p;
        epicFrames(p, "all/P01/rgb_frames/P01_01");
        const QString flow = epicFrames(p, "all/P01/flow_frames/P01_01/u");
        for (const QString video : {"P01_01", "P01_02"}) {
            frames(p, fill(QString("all/visor/%1/%1_frame_##########.jpg"), video), 140, 20, 77);
        }
        for (const QString name : {"MOT17-02-DPM", "MOT17-02-SDP"}) {
            frames(p, "all/" + name.toLower() + "/img1/######.jpg", 1, 5);
            p.scratch.write("all/" + name.toLower() + "/seqinfo.ini",
                            "[Sequence]\r\nname=" + name.toUtf8() +
                                "\r\nimDir=img1\r\nframeRate=14\r\n");
        }
        frames(p, "all/docs/figure#.png", 1, 4);
        const QString plain = frames(p, "all/P02_02/####.jpg", 1, 20);

        const ImportReport report = p.importFile(p.scratch.path("all"));
        QCOMPARE(videosOf(p), "MOT17-02-DPM MOT17-02-SDP P01_01");
        QCOMPARE(p.labels("MOT17-02-SDP").footage.end(), fromSeconds(5 / 14.0));
        QCOMPARE(report.withoutRate, QStringList{plain});
        QCOMPARE(report.notices.size(), 2);
        VERIFY_CONTAINS(noticesOf(report), "--fps");
        VERIFY_CONTAINS(noticesOf(report), "with 1 more like it. Its pictures are single frames");

        VERIFY_CONTAINS(noticesOf(p.import({.paths = {p.scratch.path("all")}, .fps = 10})),
                        "14 frames a second, not 10");
        QCOMPARE(videosOf(p), "MOT17-02-DPM MOT17-02-SDP P01_01 P02_02");
        QCOMPARE(p.labels("P02_02").footage.end(), Time(2s));
        QCOMPARE(p.labels("P01_01").footage.end(), fromSeconds(20 / 60.0));
        VERIFY_CONTAINS(errorOf([&] { p.import({.paths = {flow}, .fps = 30}); }), "optical flow");
    }

    void aRateIsNeverGuessedNorChangedUnderTheLabels() {
        const ProjectFixture p;
        const QString folder = frames(p, "v/#.jpg", 1, 6);
        VERIFY_CONTAINS(errorOf([&] { p.importFile(folder); }), "--fps");
        VERIFY_CONTAINS(errorOf([&] { saveFrame(folder, Time(0s), p.scratch.path("f.png")); }),
                        "--fps");
        p.import({.paths = {folder, epicFrames(p, "P01_01")}, .fps = 3});
        QCOMPARE(p.labels("P01_01").footage.end(), fromSeconds(20 / 60.0));
        QCOMPARE(p.importFile(folder).summary(), "Nothing new to add.");
        VERIFY_CONTAINS(errorOf([&] { p.import({.paths = {folder}, .fps = 4}); }), "already, at 3");
        QCOMPARE(p.labels().footage.end(), Time(2s));
        for (const char* rate : {"0", "-30", "30/0", "0/0", "fast", "1e9", ""}) {
            QVERIFY2(!errorOf([&] { parseFrameRate(rate); }).isEmpty(), rate);
        }
    }

    void whatIsNoUnbrokenSeriesIsRefused() {
        const ProjectFixture p;
        const auto refusalOf = [&](const QString& folder) {
            return errorOf([&] { p.import({.paths = {folder}, .fps = 30}); });
        };
        const QString holed = epicFrames(p, "P01_01");
        QFile::remove(holed + "/frame_0000000007.jpg");
        VERIFY_CONTAINS(refusalOf(holed), "1 of 20, and the first is frame_0000000007.jpg");
        frames(p, "stereo/left#.jpg", 1, 20);
        VERIFY_CONTAINS(refusalOf(frames(p, "stereo/right#.jpg", 1, 20)), "left1.jpg and right1");
        frames(p, "cameras/cam1_##.jpg", 1, 10);
        VERIFY_CONTAINS(refusalOf(frames(p, "cameras/cam2_##.jpg", 11, 10)), "not one numbered");
        frames(p, "twice/#.jpg", 1, 20);
        VERIFY_CONTAINS(refusalOf(frames(p, "twice/##.jpg", 3, 1)), "not one numbered");
        for (int number = 0; number < 3; ++number) {
            p.scratch.write(fill(QString("text/%1.jpg"), number), "#EXTM3U");
            counterPicture(0).save(
                p.scratch.write(fill(QString("late/9999999999%1.jpg"), number), {}));
        }
        VERIFY_CONTAINS(refusalOf(p.scratch.path("text")), "0.jpg: This picture cannot be decoded");
        VERIFY_CONTAINS(refusalOf(p.scratch.path("late")), "more than 100 hours");
        QCOMPARE(p.steps(), 0);
    }

    void excerptsOfOneVideoLeaveMissingFootageBetweenThem() {
        const ProjectFixture p;
        p.import({.paths = {frames(p, "a/###.jpg", 1, 20), frames(p, "b/###.jpg", 41, 20)},
                  .video = "v",
                  .fps = 10});
        const Footage footage = p.labels().footage;
        QVERIFY(footage.missingIn({0s, 6s}) == (std::vector<TimeRange>{{2s, 4s}}));
        QCOMPARE(shownAt(footage, footage.frameAt(4500ms).value()), 46);
    }

    void aBadPictureIsNamedWhenItIsReached_data() {
        QTest::addColumn<QString>("suffix");
        QTest::addColumn<int>("number");
        QTest::addColumn<bool>("beforeImport");
        for (const QString suffix : {"jpg", "png"}) {
            // The first picture is among those that the fingerprint rests on.
            QTest::newRow(qPrintable("first, at first, " + suffix)) << suffix << 0 << true;
            QTest::newRow(qPrintable("first, later, " + suffix)) << suffix << 0 << false;
            QTest::newRow(qPrintable("another, " + suffix)) << suffix << 4 << false;
        }
    }

    void aBadPictureIsNamedWhenItIsReached() {
        QFETCH(QString, suffix);
        QFETCH(int, number);
        QFETCH(bool, beforeImport);
        const ProjectFixture p;
        const QString folder = frames(p, "v/#." + suffix, 0, 20);
        const QString name = fill(QString("v/%1.%2"), number, suffix);
        const QString path = p.scratch.path(name);
        const QByteArray whole = readFile(path);
        if (beforeImport) {
            p.scratch.write(name, {});
        }
        p.import({.paths = {folder}, .fps = 10});
        const Footage footage = p.labels().footage;
        const auto expect = [&](const QString& trouble) {
            VERIFY_CONTAINS(
                errorOf([&] { shownAt(footage, {number}); }),
                fill(QString("%1, frame %2: This picture is %3"), name, number, trouble));
            QCOMPARE(shownAt(footage, {number + 1}), number + 1);
        };
        p.scratch.write(name, whole.left(whole.size() * 3 / 4));
        expect("damaged");
        counterPicture(0).scaled(64, 48).save(path);
        expect("64x48");
        QFile::remove(path);
        expect("no longer there");
        QCOMPARE(mkfifo(QFile::encodeName(path), 0600), 0);
        expect("damaged");
        QFile::remove(path);
        p.scratch.write(name, whole);
        QCOMPARE(shownAt(footage, {number}), number);
        QCOMPARE(p.importFile(folder).summary(), "Nothing new to add.");
    }

    void aMovedFolderIsFoundByContent() {
        const ProjectFixture p;
        const QString folder = frames(p, "old/v/##.jpg", 1, 20);
        p.import({.paths = {folder}, .fps = 10});
        FootageReader playing(p.labels().footage);
        playing.read({0}, {64, 48});
        const QString other = frames(p, "new/a/##.jpg", 1, 20);
        counterPicture(77).save(other + "/20.jpg");
        frames(p, "new/longer/##.jpg", 1, 21);
        QVERIFY(QDir().rename(folder, p.scratch.path("new/z")));
        VERIFY_CONTAINS(errorOf([&] { playing.read({1}, {64, 48}); }), "Relink");
        QVERIFY(!isAvailable(p.labels().footage.files().front()));
        QCOMPARE(relinkVideos(*p.project, p.author, p.scratch.path("new")).relinked, 1);
        QCOMPARE(p.labels().footage.files().front().path, p.scratch.path("new/z"));

        QVERIFY(QDir().rename(p.scratch.path("new/z"), folder));
        QCOMPARE(p.importFile(folder).relinked, 1);
        QCOMPARE(shownAt(p.labels().footage, {19}), 20);
    }

    void aTableOfVideosCanNameFolders() {
        const ProjectFixture p;
        p.import({.paths = {epicFrames(p, "P03_03", 601)}, .video = "v"});
        p.table("videos");
        const ProjectFixture copy;
        copy.importFile(p.scratch.path("out/table.csv"));
        QVERIFY(copy.labels().footage.sameFilesAs(p.labels().footage));
        QCOMPARE(copy.labels().footage.timeOf({0}), Time(10s));
    }

    void storedNamesCannotLeaveTheFolder() {
        const ProjectFixture p;
        const QString outside = frames(p, "f#.jpg", 1, 4);
        const VideoFile honest = indexFootage(outside, 10);
        QDir(outside).mkdir("inner");
        QCOMPARE(shownAt(Footage({honest}), {1}), 2);
        for (const QString& prefix : {QString("../f"), QString("..\\f"), outside + "/f"}) {
            VideoFile file = honest;
            file.path = outside + "/inner";
            file.fingerprint.replace("/f/", '/' + prefix + '/');
            QVERIFY(!FrameFolder::of(file.path, file.fingerprint));
            QVERIFY(!errorOf([&] { shownAt(Footage({file}), {1}); }).isEmpty());
        }
        for (const QString& suffix : {QString(".m3u8"), QString(".txt") + QChar(0) + ".jpg"}) {
            QVERIFY(!FrameFolder::of(outside, QString(honest.fingerprint).replace(".jpg", suffix)));
        }
    }

    void clipsAreCutFromFrames() {
        const ProjectFixture p;
        p.import({.paths = {frames(p, "v/#.jpg", 0, 40),
                            p.scratch.write(
                                "q.csv", "video,clip,question,answer,status\nv,1,Q,A,accepted\n")},
                  .fps = 2});
        exportProject(*p.project, {"llava", p.scratch.path("set")});
        const QString cut = p.scratch.path("set/videos/v_0001.mp4");
        QCOMPARE(countersIn(cut), (std::vector{32, 33, 34, 35, 36, 37, 38, 39}));
        QCOMPARE(indexVideo(cut).frames.duration(), Time(4s));
    }
};

EAGLE_TEST(FrameFoldersTest)
#include "frame_folders_test.moc"
