#include "core/instruct/staleness.h"
#include "core/platform/keys.h"
#include "core/workflows/generate.h"
#include "core/workflows/replies.h"
#include "core/workflows/review_edits.h"
#include "core/workflows/writing.h"
#include "tests/core/workflows/project_fixture.h"
#include "tests/support/chat_server.h"
#include "tests/support/models.h"

using namespace eagle;
using namespace eagle::test;

namespace {

using Call = ChatServer::Call;
using Redo = WritingRequest::Redo;

struct Writing : ProjectFixture {
    ChatServer server;
    WritingRequest request;

    explicit Writing(int clips, std::function<bool(const Call&)> misbehave = {})
        : server(std::move(misbehave)) {
        importText("actions.csv", boxesTable(clips));
        request = {.endpoint = Endpoint::at(server.url(), "writer"),
                   .prompt = findPrompt(*project, {}),
                   .parallel = 4};
    }
    WritingReport run(const Progress& progress = {}) const {
        return writePairs(*project, author, request, progress);
    }
};

} // namespace

class WritingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void pairsAreRepairedKeepTheirOriginAndAreNeverPaidForTwice() {
        Writing w(3);
        w.request.prices = {2, 10};
        const WritingReport report = w.run();
        QVERIFY(report.written == 6 && report.repaired == 3 && report.failing == 0 &&
                report.stop.isEmpty());
        COMPARE_NEAR(report.cost.value(), 3 * 0.003, 1e-12);
        const Pair pair = w.labels().pairs[3];
        QCOMPARE(pair.answer, "They open the box from 2.0 to 5.0 seconds.");
        QCOMPARE(pair.answerWas, "They open the box from 3.5 to 6.5 seconds.");
        QVERIFY(pair.writer == "writer" && stalePairs(w.labels()).empty());
        const Exchange origin = exchangesOf(*w.project, {.pairIds = {pair.name}}).at(0);
        QCOMPARE(origin.prompt, w.request.prompt.text);
        VERIFY_CONTAINS(origin.reply.message, "Current: <2.0,5.0> \"open box 1\"");
        VERIFY_CONTAINS(origin.reply.raw, "3.5 to 6.5");

        QCOMPARE(w.run().doneBefore, 3);
        const QList<Pair> before = w.labels().pairs;
        w.undo();
        QVERIFY(w.labels().pairs.empty());
        QCOMPARE(w.run().reused, 3);
        QVERIFY(w.labels().pairs == before);
        QCOMPARE(w.server.requests.load(), 3);
    }

    void aTrialAddsNothingAndIsWhatThePreviewShowed() {
        QByteArray sent;
        Writing w(3, [&](const Call& call) {
            sent = call.clip == 0 ? QByteArray::fromStdString(call.request.body) : sent;
            return false;
        });
        w.request.parallel = 1;
        QVERIFY(!estimateWriting(*w.project, w.request).measured);
        QCOMPARE(tryWriting(*w.project, w.author, w.request).pairs.size(), 2U);
        QCOMPARE(sent, previewWriting(*w.project, w.request).body);
        QVERIFY(sent.indexOf("\"answer\": {", sent.indexOf("\"question\": {")) > 0 &&
                sent.contains("\"question\": {") && w.labels().pairs.empty());
        const WritingEstimate estimate = estimateWriting(*w.project, w.request);
        QVERIFY(estimate.measured && estimate.waiting == 2 && estimate.reused == 1 &&
                estimate.tokens.out == 200);
        COMPARE_NEAR(estimate.tokens.in, 2000, 50);
        QCOMPARE(w.run().clips, 3);
        QCOMPARE(w.server.requests.load(), 3);
    }

    void passingFaultsAreRetriedAndLastingOnesListed() {
        const std::vector<std::function<bool(const Call&)>> faults{
            [](const Call& c) { return c.fail(500, "Oops"); },
            [](const Call& c) { return c.fail(408, "Slow"); },
            [](const Call& c) { return c.fail(409, "Clash"); },
            [](const Call& c) { return c.send(502, "<html>Bad gateway</html>"); },
            [](const Call& c) { return c.fail(200, "The provider failed"); },
            [](const Call& c) {
                c.response.set_header("x-should-retry", "true");
                return c.fail(400, "Again");
            },
            [](const Call& c) {
                c.response.set_content_provider(
                    1000, "application/json",
                    [](std::size_t, std::size_t, httplib::DataSink&) { return false; });
                return true;
            },
            [](const Call& c) { return c.send(200, "<html>Log in</html>"); },
            [](const Call& c) { return c.say(QJsonValue(), "stop", "I cannot help."); },
            [](const Call& c) { return c.say(c.pairs(), "length"); },
            [](const Call& c) { return c.say(QJsonValue(), "length"); },
            [](const Call& c) { return c.say(c.pairs(), "content_filter"); },
            [](const Call& c) { return c.say(c.pairs(), "tool_calls"); },
            [](const Call& c) { return c.say(c.pairs().chopped(9)); },
            [](const Call& c) { return c.say("Sorry, I can't do that."); },
            [](const Call& c) { return c.say(c.pairs().replace("\"A box is opened.\"", "7")); },
            [](const Call& c) { return c.say(R"({"pairs": []})"); }};
        const int kinds = int(faults.size());
        // Of each three clips, one is fine, one fails once, and one always.
        Writing w(3 * kinds, [&](const Call& call) {
            return (call.clip % 3 == 2 || call.clip % 3 == call.attempt) &&
                   faults[call.clip / 3](call);
        });
        w.request.parallel = 8;
        const WritingReport report = w.run();
        QCOMPARE(report.stop, "");
        QCOMPARE(std::ssize(report.failures), kinds);
        QCOMPARE(std::ssize(failedExchanges(*w.project, {})), kinds);
        const Labels labels = w.labels();
        for (const auto& [clip, attempts] : w.server.attempts()) {
            QCOMPARE(attempts, clip % 3 + 1);
            QCOMPARE(labels.pairsOf(clip).size(), clip % 3 == 2 ? 0U : 2U);
        }
    }

    void whatCannotWorkIsNotRetried() {
        Writing w(4, [](const Call& call) {
            call.response.set_header("x-should-retry", call.clip == 1 ? "false" : "");
            return (call.clip == 1 && call.fail(500, "No")) ||
                   (call.clip == 2 && call.fail(400, "Filtered", "content_filter")) ||
                   (call.clip == 3 &&
                    call.send(
                        400,
                        R"({"error": {"code": 400, "message": "It exceeds the context size"}})"));
        });
        QCOMPARE(w.run().failures.size(), 3U);
        QCOMPARE(w.server.requests.load(), 4);
    }

    void waitsAreReadInEachSpelling() {
        const auto waitOf = [](int status, const std::map<QString, QString>& headers) {
            return verdictOn({status, headers}, "{}").wait.value_or(-1ms).count();
        };
        QCOMPARE(waitOf(429, {{"retry-after-ms", "250"}, {"retry-after", "9"}}), 250);
        QCOMPARE(waitOf(429, {{"retry-after", "1.5"}}), 1500);
        QCOMPARE(waitOf(429, {{"retry-after", "soon"}}), -1);
        COMPARE_NEAR(waitOf(503, {{"retry-after", QLocale::c().toString(
                                                      QDateTime::currentDateTimeUtc().addSecs(60),
                                                      "ddd, dd MMM yyyy hh:mm:ss 'GMT'")}}),
                     55'000, 5000);
        QCOMPARE(waitOf(200, {{"x-ratelimit-remaining-requests", "0"},
                              {"x-ratelimit-reset-requests", "1s20ms"}}),
                 1020);
        QCOMPARE(waitOf(200, {{"x-ratelimit-remaining-requests", "7"},
                              {"x-ratelimit-reset-requests", "1s"}}),
                 -1);
    }

    void aBusyServiceIsWaitedForAndAskedLessAtOnce() {
        std::atomic<int> inside = 0;
        std::atomic<int> refused = 0;
        Writing w(60, [&](const Call& call) {
            if (call.clip == 0 && call.attempt == 1) {
                return call.fail(503, "Loading model");
            }
            const bool full = ++inside > 2;
            std::this_thread::sleep_for(full ? 0ms : 10ms);
            --inside;
            call.response.set_header("retry-after-ms", "20");
            return full && ++refused > 0 && call.fail(429, "Too many");
        });
        w.request.parallel = 8;
        QCOMPARE(w.run().clips, 60);
        QVERIFY2(refused > 0 && refused < 60, qPrintable(QString::number(refused)));
    }

    void aRunStopsAtOnce_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("reason");
        QTest::newRow("key") << 401 << "invalid_api_key" << "key is wrong";
        QTest::newRow("quota") << 429 << "insufficient_quota" << "quota";
        QTest::newRow("model") << 404 << "model_not_found" << "no such address or model";
        QTest::newRow("long wait") << 429 << "wait" << "wait of 3600 s";
        QTest::newRow("redirect") << 307 << "" << "redirects";
    }
    void aRunStopsAtOnce() {
        QFETCH(int, status);
        QFETCH(QString, code);
        QFETCH(QString, reason);
        Writing w(40, [&](const Call& call) {
            call.response.set_header("Retry-After", code == u"wait" ? "3600" : "0");
            call.response.set_header("Location", "/v1/elsewhere");
            return call.fail(status,
                             "Not with " + QString::fromStdString(
                                               call.request.get_header_value("Authorization")),
                             code);
        });
        w.request.endpoint->key = "sk-very-secret";
        const WritingReport report = w.run();
        VERIFY_CONTAINS(report.stop, reason);
        VERIFY_CONTAINS(report.stop, "Not with Bearer [key]");
        QVERIFY(w.server.requests <= 4 && report.waiting == 40 && report.failures.empty());
    }

    void aServerThatIsDownEndsTheRun() {
        Writing w(200, [](const Call& call) {
            call.response.set_header("retry-after-ms", "1");
            return call.fail(500, "Down");
        });
        VERIFY_CONTAINS(w.run().stop, "Down");
        QVERIFY(w.server.requests < 50);
    }

    void refusedParametersAreDroppedAndStayDropped() {
        Writing w(6, [](const Call& c) {
            const QString format = c.body["response_format"]["type"].toString();
            return (c.body.contains("max_tokens") &&
                    c.fail(400, "Use 'max_completion_tokens' instead.", "unsupported_parameter",
                           "max_tokens")) ||
                   (c.body.contains("temperature") && c.fail(400, "Only the default is supported.",
                                                             "unsupported_value", "temperature")) ||
                   (c.body["messages"][0]["role"] == "system" &&
                    c.fail(400, "'system' is not supported.", "unsupported_value",
                           "messages[0].role")) ||
                   (!format.isEmpty() &&
                    c.send(422, R"({"detail": "Unsupported fields: {'response_format'}"})")) ||
                   c.say("<think>Use {\"braces\"}.</think>Here you are:\n```json\n" + c.pairs() +
                         "\n```");
        });
        w.request.temperature = 0.2;
        w.request.parallel = 1;
        QCOMPARE(w.run().written, 12);
        QCOMPARE(w.server.requests.load(), 6 + 5);
    }

    void theCapIsNeverPassed() {
        Writing w(100);
        w.request.prices = {1, 1};
        w.request.costCap = 0.03;
        QVERIFY(estimateWriting(*w.project, w.request).overCap);
        const WritingReport report = w.run();
        VERIFY_CONTAINS(report.stop, "cap");
        QVERIFY(report.clips >= 15 && w.server.requests * 1100 <= 30'000 &&
                report.clips + report.waiting == 100);
        w.request.costCap.reset();
        QVERIFY(!estimateWriting(*w.project, w.request).tokenCap);
        w.request.endpoint =
            Endpoint::at("https://example.invalid/v1", "writer"); // Nothing is sent.
        QCOMPARE(estimateWriting(*w.project, w.request).tokenCap.value(), usualTokenCap);
    }

    void aStopKeepsTheRepliesThatAreUnderWay() {
        Writing w(40, [](const Call&) {
            std::this_thread::sleep_for(20ms);
            return false;
        });
        const WritingReport first = w.run(cancelledAt(0.3));
        QVERIFY(first.stop == "Stopped." && first.waiting > 0);
        QCOMPARE(w.run().clips, first.waiting);
        QCOMPARE(w.server.requests.load(), 40);
    }

    void reviewedPairsAreNeverOverwritten() {
        Writing w(3);
        generatePairs(*w.project, w.author, {.clips = {2}});
        const qsizetype templates = w.labels().pairs.size();
        w.run();
        const Pair kept = w.labels().pairs[0];
        w.apply(edits::judgePairs({kept}, PairStatus::Accepted));
        w.request.prompt = changePrompt(*w.project, w.author, "default", "Be brief.");
        QCOMPARE(w.request.prompt.version, 2);
        QCOMPARE(w.run().outdated, 3);
        w.request.redo = Redo::Outdated;
        QCOMPARE(w.run().replaced, 5);
        QCOMPARE(w.run().doneBefore, 3);
        QCOMPARE(w.labels().pairs.size(), templates + 7);
        QCOMPARE(w.labels().pairs[0].question, kept.question);
        VERIFY_CONTAINS(exchangesOf(*w.project, {.clips = {0}}).at(1).reply.message,
                        "Do not ask these again: \"" + kept.question);

        w.request.redo = Redo::Anyway;
        VERIFY_CONTAINS(errorOf([&] { w.run(); }), "Only one clip");
        w.request.selection = {.pairIds = {kept.name}};
        VERIFY_CONTAINS(errorOf([&] { w.run(); }), "never overwritten");
        const Pair one = w.labels().pairs[1];
        w.request.selection = {.pairIds = {one.name}};
        QCOMPARE(w.run().written, 1);
        QCOMPARE(w.labels().pairs[1].name, one.name);
        VERIFY_CONTAINS(w.labels().pairs[1].question, "take 3");
        w.request.selection = {.clips = {1}};
        QCOMPARE(w.run().replaced, 2);
    }

    void whatChangesWhileTheModelWritesCounts() {
        QString path;
        Writing w(1, [&](const Call&) {
            Project other(path);
            const Labels labels = loadVideo(other, "v");
            commitEdit(other, {"colleague"}, labels,
                       labels.pairs.empty()
                           ? edits::rewordAction(labels.actions[0], "open box 0 again")
                           : edits::judgePairs({labels.pairs[0]}, PairStatus::Rejected));
            return false;
        });
        path = w.path;
        w.run();
        QVERIFY(stalePairs(w.labels()).contains(w.labels().pairs[1].id));
        const Pair pair = w.labels().pairs[0];
        w.request.selection.pairIds = QStringList{pair.name};
        QCOMPARE(w.run().written, 0);
        QCOMPARE(w.labels().pairs[0].question, pair.question);
    }

    void aKeyGoesOnlyWhereItWasSet() {
        const Variable openAi("OPENAI_API_KEY", "sk-openai\n");
        const auto keyOf = [](const QString& base, const QString& variable = {}) {
            Endpoint endpoint = Endpoint::at(base, "m");
            endpoint.findKey(variable);
            return endpoint.key;
        };
        QCOMPARE(keyOf("https://API.openai.com/v1/"), "sk-openai");
        holdKey("http://127.0.0.1:81", "held");
        QCOMPARE(keyOf("http://127.0.0.1:81/x"), "held");
        for (const char* other : {"http://api.openai.com/v1", "https://api.openai.com.invalid/v1",
                                  "http://127.0.0.1:82/v1"}) {
            QCOMPARE(keyOf(other), "");
        }
        for (const QString& error : {errorOf([&] { keyOf("http://127.0.0.1", "sk-typed"); }),
                                     errorOf([&] { keyOf("http://me:sk-typed@127.0.0.1"); }),
                                     errorOf([&] { keyOf("http://127.0.0.1/v1?key=sk-typed"); })}) {
            QVERIFY(!error.isEmpty() && !error.contains("sk-typed"));
        }
    }

    void azuresOlderRouteGetsItsOwnHeader() {
        Writing w(1, [](const Call& c) {
            const bool right =
                c.request.target ==
                    "/openai/deployments/d/chat/completions?api-version=2024-10-21" &&
                c.request.get_header_value("api-key") == "azure-key" &&
                !c.request.has_header("Authorization") && c.body.contains("max_completion_tokens");
            return !right && c.fail(401, "No");
        });
        w.request.endpoint = Endpoint::at(
            w.server.url().chopped(3) + "/openai/deployments/d?api-version=2024-10-21", "m");
        w.request.endpoint->key = "azure-key";
        QCOMPARE(w.run().clips, 1);
    }

    void aLocalModelsNonsenseBecomesNoPair() {
        Writing w(1);
        w.request = {.local = {smallModel("qwen2")},
                     .prompt = {"short", 0, "Write."},
                     .pairs = 2,
                     .maxTokens = 4};
        const WritingReport report = w.run();
        QVERIFY2(report.failures.size() == 1 && w.labels().pairs.empty(),
                 qPrintable(report.summary()));
        const QString raw = failedExchanges(*w.project, {}).at(0).reply.raw;
        QCOMPARE(QJsonDocument::fromJson(raw.toUtf8())["answers"].toArray().size(), 2 * 3);
    }
};

EAGLE_TEST(WritingTest)
#include "writing_test.moc"
