#include "core/domain/id.h"
#include "tests/support/test.h"
#include <QDirIterator>

using namespace eagle;
using namespace eagle::test;

class LayersTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aFolderOfCoreUsesOnlyThoseAboveIt() {
        const QStringList order{"domain", "tracks",   "instruct", "formats", "platform", "store",
                                "media",  "services", "jobs",     "demo",    "workflows"};
        const QRegularExpression include("#include \"(\\w+)/(\\w+)/");
        int checked = 0;
        for (QDirIterator files(sourcePath("core"), {"*.h", "*.cpp"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext(); ++checked) {
            const QFileInfo file = files.nextFileInfo();
            const qsizetype own = order.indexOf(file.dir().dirName());
            QVERIFY2(own >= 0, qPrintable(file.filePath()));
            for (const QRegularExpressionMatch& match :
                 include.globalMatch(QString(readFile(file.filePath())))) {
                QVERIFY2(match.captured(1) == u"core"
                             ? order.first(own + 1).contains(match.captured(2))
                             : match.captured(2) == u"protocol" && own >= order.indexOf("services"),
                         qPrintable(file.filePath() + match.captured()));
            }
        }
        QVERIFY(checked > 50);
    }

    void theEngineUsesNeitherCoreNorQt() {
        const QRegularExpression foreign("#include (\"(core|app)/|<(Q|opencv|libav))");
        int checked = 0;
        for (QDirIterator files(sourcePath("model"), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext(); ++checked) {
            const QString path = files.next();
            QVERIFY2(!QString(readFile(path)).contains(foreign), qPrintable(path));
        }
        QVERIFY(checked > 50);
    }

    void digestsNeverChange() {
        // Project files hold these: ids of imported rows, and what pairs rest on.
        QCOMPARE(VideoId::of(QString("P01_01"), 3).value, 5527963485665955455);
    }
};

EAGLE_TEST(LayersTest)
#include "layers_test.moc"
