#include "core/formats/plain_tables.h"
#include "core/formats/registry.h"
#include "core/formats/spellings.h"
#include "tests/support/test.h"
#include <QBuffer>
#include <QStringEncoder>
#include <rapidcheck.h>

using namespace eagle;
using namespace eagle::test;

class TablesTest : public QObject {
    Q_OBJECT

    static LabelFile read(const QByteArray& content, const QString& name = "table.csv") {
        const Scratch scratch;
        const QString path = scratch.write(name, content);
        return readLabelFile(path, recognise(path));
    }

private Q_SLOTS:
    void aFileAsPeopleSaveItReadsLikeACleanOne_data() {
        QTest::addColumn<QByteArray>("content");
        const QByteArray clean = "video,start,end,text\nv,61.5,63,open café door\n";
        const auto row = [](const char* name, const QByteArray& content) {
            QTest::newRow(name) << content;
        };
        row("clean", clean);
        row("Windows", "\xEF\xBB\xBF" + QByteArray(clean).replace("\n", "\r\n"));
        row("carriage returns", QByteArray(clean).replace("\n", "\r"));
        row("UTF-16", QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(
                          QString(clean).replace(',', '\t')));
        row("semicolons", "sep=;\nvideo;start;end;text\nv;61,5;63;open café door");
        row("title and empty rows",
            "\"My actions, 5\" long\n\nvideo,start,end,text,,\n,,,,\n\nv,61.5,63,open café "
            "door,,\n \n");
        row("other order and case",
            " Text , End (s),START_TIME,Video ID,extra\nopen café door , 63 ,61.5,v,1\n");
        row("quoted",
            "\"video\",\"start\",\"end\",\"text\"\n\"v\",\"61,5\",\"63\",\"open café door\"\n");
        row("clock times", "video,start,end,text\nv,00:01:01.50,1:03,open café door\n");
        row("units", "video,start,end,text\nv,61500 ms,1m 3s,open café door\n");
        row("wide digits and loose accents",
            "video,start,end,text\nv,６１．５,６３,open cafe\u0301 door\n");
        row("header again", clean + "video,start,end,text\n");
        row("JSON Lines",
            R"({"video": "v", "start": 61.5, "end": "1:03", "text": "open caf\u00e9 door"})");
    }

    void aFileAsPeopleSaveItReadsLikeACleanOne() {
        QFETCH(QByteArray, content);
        const LabelFile file = read(content);
        QCOMPARE(file.actions.size(), 1U);
        QCOMPARE(file.skippedRows, 0);
        QCOMPARE(file.actions[0].video, "v");
        QCOMPARE(file.actions[0].text, "open café door");
        QVERIFY(file.actions[0].range == (TimeRange{61500ms, 63s}));
    }

    void oddRowsAreReportedByLineAndDoNotStopTheRest() {
        const LabelFile file =
            read("video,start,end,text\nv,1,2,\"two\nlines\"\nv,5,4,backward\nv,soon,2,word\nv,1,2,"
                 "too,many\nv,3,4,a 5\" pan\nv,\"1,234\",2000,which\n");
        QCOMPARE(file.actions.size(), 2U);
        QCOMPARE(file.actions[1].text, "a 5\" pan");
        QCOMPARE(file.skippedRows, 4);
        VERIFY_CONTAINS(file.notices[0].text(), "table.csv, line 4: The action ends");
        VERIFY_CONTAINS(file.notices[1].text(), "line 5: Column “start”: “soon” is not a time");
        VERIFY_CONTAINS(file.notices[2].text(), "line 6: The row has 5 fields");
        VERIFY_CONTAINS(file.notices[3].text(), "could be 1234 or 1.234");
    }

    void aFileThatCannotBeReadSaysWhy() {
        for (const auto& [content, cause] : std::initializer_list<std::pair<QByteArray, QString>>{
                 {"", "empty"},
                 {"a,b\n1,2\n", "no kind of file"},
                 {"video,start,text\nv,1,x\n", "lacks these columns: end"},
                 {"video,track,label,x,y\nv,1,a,0,0\n", "time/frame"},
                 {"video,start,end,text,Start\nv,1,2,x,3\n", "Two columns"},
                 {"video,start,end,text\nv,1,2,caf\xE9\n", "line 2: This is not UTF-8"},
                 {"video,start,end,text\nv,1,2,ok\nv,1,2,\"open\nv,3,4,x\n",
                  "line 3: A quotation mark"},
                 {"video,track,label,time,x,y\nv,1,a,0,640,360\n", "pixels"},
                 {"video,start,end,text\nv,1,2," + QByteArray(5'000'000, 'x'),
                  "longer than the limit"},
                 {"{\"video_annotations\": " + QByteArray(1000, '['), "levels of nesting"},
                 {"{\"video_annotations\": [\n{\"image\": {", "line 2: The file is cut short"}}) {
            const QByteArray& bytes = content;
            VERIFY_CONTAINS(errorOf([&] { read(bytes); }), cause);
        }
    }

    void aSumOrAStrayLineIsNoVideo() {
        const LabelFile file = read("```\nvideo,duration,split\nv,10,train\nTotal,10,\n```\n");
        QVERIFY(file.videos.size() == 1 && file.skippedRows == 2);
    }

    void timesOutOfRangeAreRefused() {
        for (const QString text : {"-1", "1e30", "nan", "inf", "1:75", "00:00:05:12", "101h", ""}) {
            QVERIFY2(!errorOf([&] { parseTime(text); }).isEmpty(), qPrintable(text));
        }
        QCOMPARE(parseTime("1,234.5"), Time(1'234'500ms));
        QCOMPARE(parseTime("12:00:05 AM"), Time(5s));
    }

    void epicFilesOfBothEditionsAreKnown() {
        const LabelFile old =
            read("uid,participant_id,video_id,narration,start_timestamp,stop_timestamp,start_frame,"
                 "stop_frame,verb,all_nouns\n"
                 "7,P01,P01_01,open door,00:00:00.14,00:00:03.37,8,202,open,\"['door', 'x']\"\n",
                 "EPIC_train_action_labels.csv");
        QCOMPARE(old.actions.at(0).id, "7");
        QVERIFY(old.actions[0].range == (TimeRange{140ms, 3370ms}) && old.split == Split::Train);
        const LabelFile test = read("narration_id,video_id,start_timestamp,stop_timestamp\nP01_101_"
                                    "0,P01_101,00:00:02.86,00:00:03.87\n",
                                    "EPIC_100_test_timestamps.csv");
        QVERIFY(test.actions.empty() && test.videos.size() == 1 && test.split == Split::Test);
        QCOMPARE(read("video,resolution,duration,fps\nP01_01,1920x1080,1652.152817,59.94\n")
                     .infos.at(0)
                     .duration,
                 Time(1'652'152'817));
    }

    void aSpreadsheetRunsNoCell() {
        QBuffer out;
        out.open(QIODevice::WriteOnly);
        TableWriter table = startActionsTable(out, TableKind::Csv);
        writeRow(table, ActionRow{"@v", "-1", {}, "=SUM(A1)"});
        QVERIFY(out.data().endsWith("'@v,0.000000,0.000000,'=SUM(A1),'-1\n"));
    }

    void anyTextRoundTrips() {
        QVERIFY(rc::check([] {
            const auto pieces =
                *rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
                    "a", " ", ",", ";", "\t", "\"", "'", "=", "\n", "\\", "é", "😀", "{", "NA"));
            const QString text = (QString::fromStdString(std::accumulate(
                                      pieces.begin(), pieces.end(), std::string())) +
                                  'z')
                                     .trimmed();
            for (const QString name : {"t.csv", "t.tsv", "t.jsonl"}) {
                QBuffer out;
                out.open(QIODevice::WriteOnly);
                TableWriter table = startPairsTable(out, tableKindOf(name), true);
                writeRow(table, PairRow{"007", 3, text, text, "1", "", PairStatus::Rejected, text,
                                        "why", true});
                const PairRow row = read(out.data(), name).pairs.at(0);
                RC_ASSERT((row.video == u"007" && row.clip == 3 && row.question == text &&
                           row.answer == text && row.note == text));
                RC_ASSERT((row.status == PairStatus::Rejected && row.stale == true));
            }
        }));
    }
};

EAGLE_TEST(TablesTest)
#include "tables_test.moc"
