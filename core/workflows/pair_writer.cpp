#include "core/workflows/pair_writer.h"

#include "core/instruct/templates.h"
#include "core/workflows/model_session.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace eagle {
namespace {

class EndpointWriter : public PairWriter {
public:
    explicit EndpointWriter(const WritingRequest& request)
        : request_(request), client_(*request.endpoint, request.parallel) {}

    // Twice the slots, so that none waits while replies are stored.
    std::size_t room() const override { return 2 * std::size_t(request_.parallel); }
    void send(std::int64_t tag, const Commission& commission) override {
        client_.send(tag, chatRequestOf(request_, commission));
    }
    std::vector<ChatClient::Result> receive() override { return client_.receive(); }
    void close() override { client_.close(); }
    QString failure() const override { return client_.failure(); }

    QJsonObject settings(const Commission& commission) const override {
        QJsonObject body =
            QJsonDocument::fromJson(client_.body(chatRequestOf(request_, commission))).object();
        body.remove("messages");
        body["response_format"] = body.value("response_format")["type"];
        return body;
    }
    QList<Draft> read(const QString& raw) const override {
        return draftsIn(chatReplyIn(raw).text, pairTypes());
    }

private:
    const WritingRequest& request_;
    ChatClient client_;
};

/// Small models seldom manage JSON, so each pair is a question of its own. The engine reads the
/// prompt and the labels once for all of them, and decodes them together.
class LocalWriter : public PairWriter {
public:
    LocalWriter(const WritingRequest& request, const Progress& progress)
        : request_(request), session_(request.local, ModelSession::Use::Writing, progress) {}

    std::size_t room() const override { return session_.opened().clipsAtOnce; }

    void send(std::int64_t tag, const Commission& commission) override {
        Asked asked{tag, commission.briefing};
        for (qsizetype index = 0; index < commission.briefing.types.size(); ++index) {
            asked.open << index;
        }
        ask(std::move(asked));
    }

    std::vector<ChatClient::Result> receive() override {
        std::vector<ChatClient::Result> results;
        if (closed_) {
            for (const auto& [id, asked] : std::exchange(asked_, {})) {
                results.push_back({asked.tag});
            }
            return results;
        }
        const auto event = session_.engine().receive();
        const auto found = event ? asked_.find(event->id) : asked_.end();
        if (!event || found == asked_.end()) {
            return results;
        }
        if (const auto* failed = std::get_if<protocol::Failed>(&event->body)) {
            throw Error(QString::fromStdString(failed->reason));
        }
        if (const auto* answer = std::get_if<protocol::Answer>(&event->body)) {
            take(found->second, *answer);
        } else if (const auto* refusal = std::get_if<protocol::Refusal>(&event->body)) {
            found->second.refusal = QString::fromStdString(refusal->reason);
        } else if (std::holds_alternative<protocol::Done>(event->body)) {
            Asked asked = std::move(asked_.extract(found).mapped());
            asked.open = std::exchange(asked.malformed, {});
            if (constexpr int mostRounds = 3; !asked.open.empty() && ++asked.round < mostRounds) {
                ask(std::move(asked));
            } else {
                const QString raw = QJsonDocument(QJsonObject{{"answers", asked.answers}})
                                        .toJson(QJsonDocument::Compact);
                results.push_back({asked.tag, ChatReply{.flaw = asked.refusal,
                                                        .hopeless = true,
                                                        .raw = raw,
                                                        .tokens = asked.tokens}});
            }
        }
        return results;
    }

    void close() override { closed_ = true; }

    QJsonObject settings(const Commission& /*commission*/) const override {
        QJsonObject all = session_.settings(sampling());
        for (const char* name : {"form", "tokens_per_frame", "ignore_eos", "seed"}) {
            all.remove(name);
        }
        return all;
    }

    QList<Draft> read(const QString& raw) const override {
        QList<Draft> drafts;
        for (const QJsonValue answer : QJsonDocument::fromJson(raw.toUtf8())["answers"].toArray()) {
            if (const auto draft = draftOf(answer)) {
                drafts << *draft;
            }
        }
        if (drafts.empty()) {
            throw Error(Text::tr("None of the model's replies is a question and an answer."));
        }
        return drafts;
    }

private:
    struct Asked {
        std::int64_t tag = 0;
        Briefing briefing;
        QList<qsizetype>
            open; ///< The places among its types of the questions that are with the engine.
        QList<qsizetype> malformed;
        int round = 0;
        QJsonArray answers;
        TokenCount tokens;
        QString refusal;
    };

    static std::optional<Draft> draftOf(const QJsonValue& answer) {
        try {
            return answer["cut_off"].toBool() ? std::nullopt
                                              : std::optional(draftIn(answer["text"].toString(),
                                                                      answer["type"].toString()));
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    protocol::Sampling sampling() const {
        return {.maxTokens = request_.maxTokens.value_or(256),
                .temperature = request_.temperature.value_or(0.4),
                .seed = QRandomGenerator::global()->generate()};
    }

    void ask(Asked asked) {
        QList<Conversation> questions;
        for (const qsizetype index : std::as_const(asked.open)) {
            questions << Conversation{asked.briefing.single(index, request_.prompt.text)};
        }
        protocol::Ask message = ModelSession::request({}, questions, sampling());
        message.system = (request_.prompt.text + "\n\n" + asked.briefing.labels).toStdString();
        asked_[session_.engine().send(message)] = std::move(asked);
    }

    static void take(Asked& asked, const protocol::Answer& answer) {
        const qsizetype index = asked.open.value(answer.question);
        const QJsonObject entry{{"type", asked.briefing.types[index]},
                                {"text", QString::fromStdString(answer.text)},
                                {"cut_off", answer.cutOff}};
        asked.answers << entry;
        asked.tokens = {std::max<std::int64_t>(asked.tokens.in, answer.promptTokens),
                        asked.tokens.out + std::ssize(answer.tokens)};
        if (!draftOf(entry)) {
            asked.malformed << index;
        }
    }

    const WritingRequest& request_;
    ModelSession session_;
    std::map<int, Asked> asked_;
    bool closed_ = false;
};

} // namespace

std::unique_ptr<PairWriter> PairWriter::open(const WritingRequest& request,
                                             const Progress& progress) {
    if (request.endpoint) {
        return std::make_unique<EndpointWriter>(request);
    }
    return std::make_unique<LocalWriter>(request, progress);
}

ChatRequest chatRequestOf(const WritingRequest& request, const Commission& commission) {
    // A reasoning model's thoughts count too, so a reply that was cut off gets more room.
    const int usual = std::max(4096, 300 * int(commission.briefing.types.size()))
                      << commission.cutOffs;
    return {request.prompt.text, commission.briefing.message(), commission.briefing.schema(),
            request.maxTokens.value_or(usual), request.temperature};
}

QString messageOf(const WritingRequest& request, const Commission& commission) {
    const Briefing& briefing = commission.briefing;
    if (request.endpoint) {
        return briefing.message();
    }
    QStringList parts{briefing.labels};
    for (qsizetype index = 0; index < briefing.types.size(); ++index) {
        parts << briefing.single(index, request.prompt.text);
    }
    return parts.join("\n\n");
}

} // namespace eagle
