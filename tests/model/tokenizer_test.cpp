#include "model/text/tokenizer.h"
#include "tests/support/models.h"

using namespace eagle;
using namespace eagle::model;
using namespace eagle::test;

class TokenizerTest : public QObject {
    Q_OBJECT

    static Tokenizer tokenizerOf(const QString& folder) {
        return {Config::read(folder.toStdString() + "/tokenizer.json"),
                Config::read(folder.toStdString() + "/tokenizer_config.json")};
    }

    static std::vector<int> asText(const Tokenizer& tokenizer, const std::string& text) {
        std::vector<Span> spans;
        Tokenizer::appendText(spans, text);
        return tokenizer.encode(spans);
    }

private Q_SLOTS:
    void itAgreesWithTheReference_data() {
        QTest::addColumn<QString>("folder");
        for (const QFileInfo& folder : referencesWith("lines.json")) {
            QTest::newRow(qPrintable(folder.fileName())) << folder.filePath();
        }
    }
    void itAgreesWithTheReference() {
        QFETCH(QString, folder);
        // Not Qt's reader, which drops a leading U+FEFF from every string.
        const Config json = Config::read(folder.toStdString() + "/lines.json");
        const Tokenizer tokenizer = tokenizerOf(json["model"].text(folder.toStdString()).c_str());
        const std::vector<Config> lines = json["lines"].items();
        for (const Config& line : lines) {
            const std::vector<Config> parts = line.items();
            const std::string text = parts[0].text();
            std::vector<Span> spans;
            tokenizer.appendMarkup(spans, text);
            std::vector<int> expected;
            for (const Config& id : parts[1].items()) {
                expected.push_back(static_cast<int>(id.whole(-1, 0, 1 << 24)));
            }
            QVERIFY2(tokenizer.encode(spans) == expected, text.c_str());
            QVERIFY2(trimmed(tokenizer.decode(expected, false)) == trimmed(parts[2].text()),
                     text.c_str());
        }
        qInfo("lines: %d", int(lines.size()));
        QVERIFY(lines.size() > 100);
    }

    void aUsersTextNeverBecomesAnAddedToken() {
        for (const auto& [name, token] : {std::pair("smolvlm", "<image>"),
                                          {"llava", "</s>"},
                                          {"qwen3", "<think>"},
                                          {"qwen3_vl", "<|im_end|>"}}) {
            const Tokenizer tokenizer = tokenizerOf(smallModel(name));
            const std::vector<int> ids = asText(tokenizer, token);
            QVERIFY(tokenizer.idOf(token) >= 0);
            QCOMPARE(std::ranges::count(ids, tokenizer.idOf(token)), 0);
            QVERIFY(trimmed(tokenizer.decode(ids, false)) == token);
        }
    }

    void aStreamHoldsBackHalfACharacter() {
        for (const char* name : {"smolvlm", "llava"}) {
            const Tokenizer tokenizer = tokenizerOf(smallModel(name));
            const std::vector<int> ids = asText(tokenizer, "a🔪");
            const auto begun = std::span(ids).first(ids.size() - 1);
            QVERIFY(trimmed(tokenizer.decode(begun, true)) == "a");
            QVERIFY(trimmed(tokenizer.decode(begun, false)) == "a\uFFFD");
            QVERIFY(trimmed(tokenizer.decode(ids, true)) == "a🔪");
        }
    }

    void theOlderSpellingOfLlamasPipelineIsFollowed() {
        QJsonObject json = readJson(smallModel("llava/tokenizer.json"));
        json["pre_tokenizer"] = QJsonValue();
        json["normalizer"] =
            QJsonDocument::fromJson(
                "{\"type\": \"Sequence\", \"normalizers\": [{\"type\": \"Prepend\", "
                "\"prepend\": \"▁\"}, {\"type\": \"Replace\", \"pattern\": "
                "{\"String\": \" \"}, \"content\": \"▁\"}]}")
                .object();
        const auto parsed = [&] {
            return Config::parse(QJsonDocument(json).toJson().toStdString(), "t.json");
        };
        QVERIFY(asText(Tokenizer(parsed(), {}), "the left hand") ==
                asText(tokenizerOf(smallModel("llava")), "the left hand"));
        json["normalizer"] = QJsonObject{{"type", "Lowercase"}};
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, Tokenizer(parsed(), {}));
    }
};

EAGLE_TEST(TokenizerTest)
#include "tokenizer_test.moc"
