// How the engine answers, and what it does with bad input.

#include "tests/model/engine_driver.h"

#include <csignal>

using namespace eagle;
using namespace eagle::test;

class ServingTest : public QObject {
    Q_OBJECT

    /// Replaces text in a file, or in a safetensors file's header.
    static void change(const Scratch& scratch, const QString& file, const QString& from,
                       const QString& to) {
        const QByteArray bytes = readFile(scratch.path(file));
        const qsizetype start = file.endsWith(".safetensors") ? 8 : 0;
        qint64 length = bytes.size();
        std::memcpy(&length, bytes.constData(), start);
        QByteArray text =
            QString(bytes.mid(start, length)).replace(QRegularExpression(from), to).toUtf8();
        const qint64 changed = text.size();
        scratch.write(file, text.prepend(reinterpret_cast<const char*>(&changed), start) +
                                bytes.mid(start + length));
    }

private Q_SLOTS:
    void aBadCheckpointIsNamedOnOpening_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* file, const char* from, const char* to, const char* words) {
            QTest::newRow(words) << file << from << to << words;
        };
        row("config.json", "\"llava\"", "\"blip-2\"", "\"blip-2\" is an unknown architecture");
        row("config.json", "\"llama\"", "\"mistral\"", "text_config.model_type \"mistral\"");
        row("config.json", "size\": 40", "size\": 48",
            "gate_proj.weight is [40, 32] and should be [48, 32]");
        row("config.json", "layers\": 2", "layers\": 3",
            "text.layers.2.input_layernorm.weight is missing");
        row("config.json", "layers\": 2", "layers\": 1", "has no place in it");
        row("config.json", "layers\": 2", "layers\": 99999999", "is not from 1 to 512");
        row("config.json", "\"hidden_size\": 32", "\"hidden_size\": \"x\"",
            "is not a whole number");
        row("config.json", "rope_type\": \"default", "rope_type\": \"yarn",
            "\"yarn\" is not supported");
        row("config.json", "}\\s*$", "", "config.json is damaged or cut off");
        row("tokenizer.json", "\"BPE\"", "\"Unigram\"", "\"Unigram\" is not supported");
        row("model.safetensors", "linear_2.bias", "linear_3.bias",
            "projector.linear_2.bias is missing");
        row("model.safetensors", "F16", "I16", "is I16, not F32, BF16 or F16");
        row("model.safetensors", "offsets\":\\[0,", "offsets\":[0,999",
            "model.safetensors is cut off");
        row("model.safetensors", "offsets\":\\[0,", "offsets\":[2,", "another number of bytes");
    }
    void aBadCheckpointIsNamedOnOpening() {
        QFETCH(QString, file);
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, words);
        const Scratch scratch;
        const QString model = copyOfModel(scratch, "llava");
        change(scratch, "llava/" + file, from, to);
        VERIFY_CONTAINS(errorOf([&] { const EngineDriver driver(model); }), words);
    }

    void missingFilesAreNamed() {
        const Scratch scratch;
        const QString model = copyOfModel(scratch, "llama2");
        const auto problem = [&] { return errorOf([&] { const EngineDriver driver(model); }); };
        QVERIFY(QFile::remove(model + "/model-00002-of-00002.safetensors"));
        VERIFY_CONTAINS(problem(), "model-00002-of-00002.safetensors cannot be read");
        QVERIFY(QFile::remove(model + "/model.safetensors.index.json"));
        VERIFY_CONTAINS(problem(), "safetensors only");
        QVERIFY(QFile::remove(model + "/config.json"));
        VERIFY_CONTAINS(problem(), "no config.json");
    }

    void otherSpellingsOfACheckpointLoadTheSame() {
        const Scratch scratch;
        const Recorded recorded(copyOfModel(scratch, "llava"));
        const QString tensors = "llava/model.safetensors";
        change(scratch, tensors, "\"(model\\.)?language_model\\.(model\\.)?(?!lm_head)",
               "\"model.language_model.");
        change(scratch, tensors, "\"(language_model\\.)?lm_head", "\"lm_head");
        change(scratch, tensors, "\"(model\\.)?vision_tower\\.(vision_model\\.)?",
               "\"model.vision_tower.vision_model.");
        change(scratch, "llava/config.json", "\"rope_parameters\": {[^}]*}",
               "\"rope_scaling\": null");
        change(scratch, "llava/config.json", "\"(hidden_act|head_dim|rms_norm_eps)\": [^,]*,", "");
        QVERIFY(largestDifference(EngineDriver(recorded.model).ask(recorded.ask)[0].logits,
                                  recorded.logits[0]) < 1e-4);
    }

    void aModelThatDoesNotFitIsNarrowedOrRefused() {
        // The 13B's shapes, on a card of 24 GB.
        const Scratch scratch;
        protocol::Open open{.base = copyOfModel(scratch, "llava").toStdString(),
                            .device = "cpu",
                            .withoutTensors = true};
        change(scratch, "llava/config.json", "\"text_config\": {(?:[^{}]|{[^}]*})*}",
               "\"text_config\": {\"hidden_size\": 5120, \"intermediate_size\": 13824, "
               "\"num_hidden_layers\": 40, \"num_attention_heads\": 40}");
        open.anySize = true;
        open.precision = "int8";
        Engine unlimited;
        COMPARE_NEAR(double(openModel(unlimited, open, {}).bytes), 12.85e9, 0.1e9);

        const Variable memory("EAGLE_MEMORY", "1500");
        Engine engine;
        open.anySize = false;
        open.precision = "auto";
        VERIFY_CONTAINS(errorOf([&] { openModel(engine, open, {}); }),
                        "even in int8, and 1.5 GB is free");
        change(scratch, "llava/config.json", "layers\": 40", "layers\": 1");
        QCOMPARE(openModel(engine, open, {}).precision, "int8");
    }

    void littleMemoryChangesNoAnswer() {
        Recorded recorded(smallModel("smolvlm"));
        protocol::Ask ask = recorded.unforced();
        ask.sampling.maxTokens = 30;
        for (int i = 0; i < 120; ++i) {
            ask.questions.push_back({{"Question " + std::to_string(i * i) + "?"}});
        }
        const std::vector<Answered> roomy = EngineDriver(recorded.model).ask(ask);
        const Variable memory("EAGLE_MEMORY", "3");
        const std::vector<Answered> tight = EngineDriver(recorded.model).ask(ask);
        QVERIFY(std::ranges::equal(roomy, tight, {}, &Answered::logits, &Answered::logits));
        QVERIFY(roomy[5].tokens != roomy[6].tokens);
    }

    void aKeptClipIsKnownByItsPixels() {
        const Scratch scratch;
        const Recorded recorded(copyOfModel(scratch, "smolvlm"));
        EngineDriver driver(recorded.model);
        const auto readsTheClip = [&] {
            bool read = false;
            const Progress watching(
                [&](const QString& stage, double) { read = read || stage.startsWith("Reading"); },
                {});
            driver.engine.await(driver.engine.send(recorded.ask), watching);
            return read;
        };
        QVERIFY(readsTheClip());
        QVERIFY(!readsTheClip());
        QByteArray frames = readFile(scratch.path("smolvlm/frames"));
        frames.back() ^= 1;
        scratch.write("smolvlm/frames", frames);
        QVERIFY(readsTheClip());
    }

    void aFollowUpIsAnsweredAsIfFromScratch() {
        const Recorded recorded(smallModel("qwen3_vl"));
        EngineDriver driver(recorded.model);
        std::vector<std::string> turns;
        for (int turn = 0; turn < 8; ++turn) {
            turns.resize(turn == 5 ? 2 : turns.size());
            turns.push_back("And " + std::to_string(turn) + "?");
            protocol::Ask ask = recorded.ask;
            ask.sampling.maxTokens = 3;
            ask.questions = {{turns, {40, 41, 42}}};
            const Answered alone = driver.ask(ask).front();
            ask.questions.push_back({{"Another?"}});
            QVERIFY(driver.ask(ask).front().logits == alone.logits);
            turns.push_back(alone.text);
        }
    }

    void onlyTheQuestionsThatDoNotFitAreRefused() {
        const Recorded recorded(smallModel("smolvlm"));
        protocol::Ask ask = recorded.unforced();
        ask.sampling.maxTokens = 5000;
        ask.questions = {{{std::string(2000, '7')}},
                         {{std::string(800, '7')}},
                         {{" "}},
                         {{std::string(1 << 20, 'x')}},
                         {{"<image><end_of_utterance>"}}};
        const std::vector<Answered> answers = EngineDriver(recorded.model).ask(ask);
        VERIFY_CONTAINS(answers[0].refusal.c_str(), "past the model's context of 1024");
        QVERIFY(answers[1].cutOff);
        QCOMPARE(answers[1].promptTokens + int(answers[1].tokens.size()), 1024);
        VERIFY_CONTAINS(answers[2].refusal.c_str(), "empty");
        VERIFY_CONTAINS(answers[3].refusal.c_str(), "far past");
        QVERIFY(answers[4].promptTokens > answers[1].promptTokens - 800 + 12);
    }

    void anAnswerEndsAtItsStopAndStreamsUpToThere() {
        const Recorded recorded(smallModel("smolvlm"));
        const QJsonArray added =
            readJson(smallModel("smolvlm/tokenizer.json"))["added_tokens"].toArray();
        protocol::Ask ask = recorded.ask;
        ask.questions = {{{"Hm?"}, {40, 41, added.last()["id"].toInt(), 42}}};
        ask.sampling = {};
        ask.stream = true;
        EngineDriver driver(recorded.model);
        QStringList seen;
        driver.engine.await(driver.engine.send(ask), {}, [&](const auto& event) {
            const auto& answer = std::get<protocol::Answer>(event);
            seen << QString::fromStdString(answer.text) +
                        (answer.finished && !answer.cutOff ? "." : "");
        });
        QCOMPARE(seen.join(' '), "I IJ IJ.");
    }

    void samplingIsSeededAndIndependentOfTheBatch() {
        protocol::Ask ask = Recorded(smallModel("qwen2")).unforced();
        ask.sampling = {20, true, 1.0, 1};
        EngineDriver driver(smallModel("qwen2"));
        const std::vector<int> together = driver.ask(ask).back().tokens;
        ask.questions = {ask.questions.back()};
        QVERIFY(driver.ask(ask).front().tokens == together);
        ask.sampling.seed = 2;
        QVERIFY(driver.ask(ask).front().tokens != together);
    }

    void untrainedAdaptersChangeNothing() {
        const Scratch scratch;
        for (const QString name : {"llava", "smolvlm", "qwen3_vl"}) {
            const Recorded recorded(smallModel(name));
            const ModelFiles created =
                createCheckpoint(scratch.path(name), {recorded.model}, 8, {});
            VERIFY_CONTAINS(created.kind(), "untrained");
            EngineDriver base(recorded.model);
            EngineDriver adapted(created.given);
            QVERIFY(adapted.opened.parameters > base.opened.parameters);
            QVERIFY(adapted.ask(recorded.ask)[1].logits == base.ask(recorded.ask)[1].logits);
        }
        VERIFY_CONTAINS(
            errorOf([&] { createCheckpoint(scratch.path("llava"), {smallModel("llava")}, 8, {}); }),
            "new or empty");
        VERIFY_CONTAINS(
            errorOf([&] { EngineDriver(smallModel("eagle")).open({smallModel("eagle"), true}); }),
            "cannot be changed");
    }

    void aCancelledQuestionLeavesTheEngineWarm() {
        const Recorded recorded(smallModel("llava"));
        EngineDriver driver(recorded.model);
        protocol::Ask ask = recorded.unforced();
        ask.sampling.maxTokens = 700;
        ask.stream = true;
        const std::stop_source stop;
        const int id = driver.engine.send(ask);
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 driver.engine.await(id, {{}, stop.get_token()},
                                                     [&](const auto&) { stop.request_stop(); }));
        QVERIFY(largestDifference(driver.ask(recorded.ask)[0].logits, recorded.logits[0]) < 1e-4);
    }

    void aDeadEngineSaysHowItDied() {
        EngineDriver driver(smallModel("llava"));
        kill(enginesOf(QCoreApplication::applicationPid()).front(), SIGKILL);
        VERIFY_CONTAINS(errorOf([&] { driver.ask(Recorded(smallModel("llava")).ask); }),
                        "was killed");
        QVERIFY(!driver.engine.alive());
    }
};

EAGLE_TEST(ServingTest)
#include "serving_test.moc"
