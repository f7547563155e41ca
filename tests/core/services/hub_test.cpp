#include "core/services/model_list.h"
#include "core/workflows/models.h"
#include "tests/support/local_server.h"
#include "tests/support/models.h"

#include <QCryptographicHash>

using namespace eagle;
using namespace eagle::test;

namespace {

/// Serves the small models as org/NAME, as the hub does: small files itself, and weights through a
/// redirect to another server.
struct FakeHub {
    Scratch scratch;
    std::string commit = std::string(40, 'c');
    std::atomic<std::size_t> dieAfter = 0; ///< Then the storage breaks off, and stays down.
    std::atomic<bool> down = false;
    std::atomic<bool> damaging = false;
    std::atomic<bool> ignoringRanges = false;
    std::atomic<std::size_t> weightsSent = 0;
    std::atomic<int> tokensAtHub = 0;
    std::atomic<int> tokensAtStorage = 0;

    QByteArray contentOf(const httplib::Request& request) const {
        const QStringList parts = QString::fromStdString(request.path).split('/');
        const QString file = parts.value(2) + '/' + parts.value(5);
        const QString path =
            QFile::exists(scratch.path(file)) ? scratch.path(file) : smallModel(file);
        return QFileInfo(path).isFile() ? readFile(path) : QByteArray();
    }

    void store(const httplib::Request& request, httplib::Response& response) {
        tokensAtStorage += int(request.has_header("Authorization"));
        QByteArray content = contentOf(request);
        content.back() ^= damaging ? 1 : 0;
        if (down) {
            response.status = 503;
            return;
        }
        if (ignoringRanges) {
            const_cast<httplib::Request&>(request).ranges.clear();
        }
        response.set_content_provider(
            content.size(), "application/octet-stream",
            [this, content](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                if (dieAfter > 0 && weightsSent >= dieAfter) {
                    down = true;
                    return false;
                }
                length = std::min<std::size_t>(length, 1000);
                weightsSent += length;
                return sink.write(content.constData() + offset, length);
            });
    }

    void resolve(const httplib::Request& request, httplib::Response& response) {
        tokensAtHub += int(request.get_header_value("Authorization") == "Bearer secret");
        const QByteArray content = contentOf(request);
        const auto hex = [](const QByteArray& bytes, QCryptographicHash::Algorithm algorithm) {
            return '"' + QCryptographicHash::hash(bytes, algorithm).toHex().toStdString() + '"';
        };
        response.set_header("X-Repo-Commit", commit);
        if (request.path.starts_with("/old/")) {
            response.set_redirect("/org" + request.path.substr(4), 307);
        } else if (content.isEmpty()) {
            const bool gated = request.path.starts_with("/org/gated");
            response.status = gated ? 403 : 404;
            response.set_header("X-Error-Code", gated ? "GatedRepo" : "EntryNotFound");
        } else if (request.path.ends_with(".safetensors")) {
            response.set_header("X-Linked-Etag", hex(content, QCryptographicHash::Sha256));
            response.set_header("X-Linked-Size", std::to_string(content.size()));
            response.set_redirect(storage.url().toStdString() + request.path);
        } else {
            const QByteArray object = "blob " + QByteArray::number(content.size()) + '\0' + content;
            response.set_header("ETag", "W/" + hex(object, QCryptographicHash::Sha1));
            response.set_content(content.toStdString(), "application/octet-stream");
        }
    }

    LocalServer storage{[this](const auto& request, auto& response) { store(request, response); }};
    LocalServer hub{[this](const auto& request, auto& response) { resolve(request, response); }};
    Variable endpoint{"HF_ENDPOINT", hub.url() + '/'};
    Variable home{"HF_HOME", scratch.path("home")};
    Variable online{"HF_HUB_OFFLINE", "0"};
};

} // namespace

class HubTest : public QObject {
    Q_OBJECT

    static qint64 sizeOfLlava() { return QFileInfo(smallModel("llava/model.safetensors")).size(); }

private Q_SLOTS:
    void aModelLandsInTheStandardCacheAfterItsSizeIsTold() {
        FakeHub fake;
        fake.scratch.write("home/token", "secret\n");
        QTest::failOnWarning(QRegularExpression("QString::arg.*"));
        QString told;
        double reached = 0;
        const ModelFiles files = getModel(
            "org/llama2",
            {[&](const QString&, double fraction) { reached = std::max(reached, fraction); },
             {},
             [&](const QString& text) { told = fake.weightsSent == 0 ? text : "late"; }});
        VERIFY_CONTAINS(told, sizeText(files.bytes()));
        QCOMPARE(reached, 1.0);
        const QDir cache(fake.scratch.path("home/hub/models--org--llama2"));
        QCOMPARE(files.base, cache.filePath("snapshots/" + QString(40, 'c')));
        QCOMPARE(readFile(cache.filePath("refs/main")), QByteArray(40, 'c'));
        const QString shard = "/model-00002-of-00002.safetensors";
        QCOMPARE(readFile(files.base + shard), readFile(smallModel("llama2" + shard)));
        QCOMPARE(QFileInfo(QFile::symLinkTarget(files.base + shard)).dir().dirName(), "blobs");
        QVERIFY(fake.tokensAtHub > 5);
        QCOMPARE(fake.tokensAtStorage.load(), 0);

        const Variable offline("HF_HUB_OFFLINE", "1");
        QCOMPARE(getModel("org/llama2", {}).base, files.base);
        const std::vector<ListedModel> models = listModels();
        const auto listed = std::ranges::find(models, "org/llama2", &ListedModel::given);
        QVERIFY(listed != models.end() && listed->ready && !listed->sees && !models.front().ready);
        VERIFY_CONTAINS(errorOf([] { getModel("org/llava", {}); }), "HF_HUB_OFFLINE");
    }

    void aCutOffDownloadIsNamedAndResumes_data() {
        QTest::addColumn<bool>("ranges");
        QTest::newRow("from where it stopped") << true;
        QTest::newRow("from the start, if the server knows no ranges") << false;
    }
    void aCutOffDownloadIsNamedAndResumes() {
        QFETCH(bool, ranges);
        FakeHub fake;
        fake.dieAfter = 30'000;
        VERIFY_CONTAINS(errorOf([] { getModel("old/llava", {}); }), "goes on where it was cut off");
        QVERIFY(ModelFiles::find("old/llava").base.isEmpty());
        QCOMPARE(sizeUpModel("old/llava", {})->bytesToGet(), sizeOfLlava() - 30'000);
        fake.dieAfter = fake.weightsSent = 0;
        fake.down = false;
        fake.ignoringRanges = !ranges;
        QCOMPARE(readFile(getModel("old/llava", {}).base + "/model.safetensors"),
                 readFile(smallModel("llava/model.safetensors")));
        QCOMPARE(qint64(fake.weightsSent), sizeOfLlava() - (ranges ? 30'000 : 0));
    }

    void aDamagedDownloadNeverEntersTheCache() {
        FakeHub fake;
        fake.damaging = true;
        VERIFY_CONTAINS(errorOf([] { getModel("org/llava", {}); }), "wrong checksum");
        QCOMPARE(sizeUpModel("org/llava", {})->bytesToGet(), sizeOfLlava());
    }

    void whatCannotRunIsRefusedBeforeItsWeightsAreFetched() {
        FakeHub fake;
        fake.scratch.write("llava/config.json", "{\"model_type\": \"blip-2\"}");
        VERIFY_CONTAINS(errorOf([] { getModel("org/llava", {}); }), "unknown architecture");
        VERIFY_CONTAINS(errorOf([] { getModel("org/none", {}); }), "no such model");
        VERIFY_CONTAINS(errorOf([] { getModel("org/gated", {}); }), "gated");
        QCOMPARE(fake.weightsSent.load(), 0U);
    }

    void namesFromOutsideCannotLeaveTheCache() {
        FakeHub fake;
        fake.scratch.write("llama2/model.safetensors.index.json",
                           "{\"weight_map\": {\"a\": \"../../x\"}}");
        VERIFY_CONTAINS(errorOf([] { getModel("org/llama2", {}); }), "has no model.safetensors");
        fake.commit = "../../../x";
        VERIFY_CONTAINS(errorOf([] { getModel("org/llava", {}); }), "no commit");
        for (const char* name : {"org/..", "org/a/b", "org/a@../b", "llava", "org/a b"}) {
            VERIFY_CONTAINS(errorOf([&] { getModel(name, {}); }),
                            "neither a folder nor a hub name");
        }
    }

    void aCheckpointKeepsToTheCommitOfItsBase() {
        FakeHub fake;
        const ModelFiles created =
            createCheckpoint(fake.scratch.path("mine"), {"org/smolvlm", true, 1}, 4, {});
        QCOMPARE(created.checkpoint->base, "org/smolvlm@" + QString(40, 'c'));
        VERIFY_CONTAINS(created.kind(), "EAGLE-pool on org/smolvlm, untrained");
        QVERIFY(QDir(fake.scratch.path("home")).removeRecursively());
        QCOMPARE(getModel(created.given, {}).base, created.base);
    }
};

EAGLE_TEST(HubTest)
#include "hub_test.moc"
