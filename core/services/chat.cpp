#include "core/services/chat.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace eagle {
namespace {

using Milliseconds = std::chrono::milliseconds;
constexpr Milliseconds longestWait(120'000);

Milliseconds waitOf(double milliseconds) {
    return Milliseconds(std::int64_t(std::clamp(milliseconds, 0.0, 1e9)));
}

std::optional<Milliseconds> retryAfter(const HttpReply& head) {
    for (const auto& [name, unit] : {std::pair("retry-after-ms", 1), {"retry-after", 1000}}) {
        bool isNumber = false;
        if (const double value = head.header(name).toDouble(&isNumber); isNumber && value >= 0) {
            return waitOf(value * unit);
        }
    }
    const QDateTime date =
        QDateTime::fromString(head.header("retry-after").replace("GMT", "+0000"), Qt::RFC2822Date);
    return date.isValid()
               ? std::optional(waitOf(double(QDateTime::currentDateTimeUtc().msecsTo(date))))
               : std::nullopt;
}

/// OpenAI says with each reply what is left, and when there is more, as in "6m0s" or "20ms".
std::optional<Milliseconds> untilRefilled(const HttpReply& head) {
    static const QRegularExpression part(R"(([\d.]+)(ms|s|m|h))");
    static const std::map<QString, double> units{{"ms", 1}, {"s", 1e3}, {"m", 6e4}, {"h", 3.6e6}};
    std::optional<Milliseconds> wait;
    for (const QString limit : {"requests", "tokens"}) {
        if (head.header("x-ratelimit-remaining-" + limit) == u"0") {
            double total = 0;
            for (const auto& match : part.globalMatch(head.header("x-ratelimit-reset-" + limit))) {
                total += match.captured(1).toDouble() * units.at(match.captured(2));
            }
            wait = std::clamp(waitOf(total), wait.value_or(Milliseconds()), longestWait / 2);
        }
    }
    return wait;
}

QString excerpt(const QString& text) {
    const QString line = text.left(2000).simplified();
    return line.size() > 300 ? line.left(299) + "…" : line;
}

} // namespace

ChatDialect::ChatDialect(const Endpoint& endpoint)
    : model_(endpoint.model), completionTokens_(endpoint.isOpenAi() || endpoint.isAzure()) {}

QByteArray ChatDialect::body(const ChatRequest& request) const {
    using Json = nlohmann::ordered_json;
    Json body{{"model", model_.toStdString()},
              {"messages",
               {{{"role", systemRole_.toStdString()}, {"content", request.system.toStdString()}},
                {{"role", "user"}, {"content", request.message.toStdString()}}}},
              {completionTokens_ ? "max_completion_tokens" : "max_tokens", request.maxTokens}};
    if (request.temperature && temperature_) {
        body["temperature"] = *request.temperature;
    }
    if (format_ == Format::Schema) {
        body["response_format"] = {{"type", "json_schema"},
                                   {"json_schema",
                                    {{"name", "reply"},
                                     {"strict", true},
                                     {"schema", Json::parse(request.schema.toStdString())}}}};
    } else if (format_ == Format::Json) {
        body["response_format"] = {{"type", "json_object"}};
    }
    return QByteArray::fromStdString(body.dump(2));
}

bool ChatDialect::yieldTo(const QString& complaint, const ChatRequest& request) {
    const auto names = [&](const char* pattern) {
        return complaint.contains(
            QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
    };
    // A limit that is too high is named too, and the other field might then be ignored.
    if (!limitSwapped_ && names(completionTokens_ ? "max_completion_tokens" : "max_tokens") &&
        !names("too large|context|at most")) {
        completionTokens_ = !completionTokens_;
        limitSwapped_ = true;
    } else if (temperature_ && request.temperature && names("temperature")) {
        temperature_ = false;
    } else if (format_ != Format::None &&
               names("response_format|schema|json_object|structured output")) {
        format_ = format_ == Format::Schema ? Format::Json : Format::None;
    } else if (systemRole_ == u"system" && names("role") && names("system|messages\\[0\\]")) {
        systemRole_ = "developer";
    } else {
        return false;
    }
    return true;
}

ChatReply chatReplyIn(const QString& body) {
    const QJsonValue whole = QJsonDocument::fromJson(body.toUtf8()).object();
    const QJsonValue choice = whole["choices"][0];
    const QString ending = choice["finish_reason"].toString();
    const QString refusal = choice["message"]["refusal"].toString();
    ChatReply reply{.text = choice["message"]["content"].toString(),
                    .cutOff = ending == u"length",
                    .raw = body};
    if (const QJsonValue usage = whole["usage"]; usage["prompt_tokens"].toInt() > 0) {
        reply.tokens = {usage["prompt_tokens"].toInt(),
                        std::max(0, usage["completion_tokens"].toInt())};
    }
    if (!choice["message"].isObject()) {
        reply.flaw = fill(Text::tr("The server sent no chat completion: %1"), excerpt(body));
    } else if (!refusal.isEmpty()) {
        reply.flaw = fill(Text::tr("The model refused: %1"), excerpt(refusal));
    } else if (ending == u"content_filter") {
        reply.flaw = Text::tr("The service's content filter withheld the reply.");
    } else if (reply.cutOff) {
        reply.flaw = Text::tr("The reply was cut off at the limit of tokens.");
    } else if (ending == u"tool_calls" || ending == u"function_call" ||
               reply.text.trimmed().isEmpty()) {
        reply.flaw = Text::tr("The model gave no text.");
    }
    return reply;
}

ChatVerdict verdictOn(const HttpReply& head, const QString& body) {
    using Kind = ChatVerdict::Kind;
    const QJsonValue whole = QJsonDocument::fromJson(body.toUtf8()).object();
    // Servers put an error under "error", as an object or a string, or at the top.
    const QJsonValue error = whole["error"].isObject() ? whole["error"] : whole;
    const QString said = excerpt(error["message"].toString(whole["error"].toString(body)));
    const QStringList codes{error["code"].toString(), error["type"].toString()};
    const int status = head.status;
    if (status / 100 == 2 && (whole["choices"].isArray() || whole["error"].isUndefined())) {
        return {Kind::Reply, chatReplyIn(body), {}, untilRefilled(head)};
    }
    ChatVerdict verdict{Kind::Invalid,
                        {.hopeless = true, .raw = body},
                        said + ' ' + error["param"].toString(),
                        retryAfter(head)};
    QString lead = Text::tr("The server did not take the request");
    const auto fatal = [&](const QString& why) {
        verdict.kind = Kind::Fatal;
        lead = why;
    };
    const QString told = head.header("x-should-retry");
    if (status == 402 || codes.contains("insufficient_quota")) {
        fatal(Text::tr("The account's quota or credit is used up"));
    } else if (status == 401 || status == 403) {
        fatal(Text::tr("The key is wrong or missing, or may not use this model"));
    } else if (status == 404 || status == 405 || codes.contains("model_not_found")) {
        fatal(Text::tr("The endpoint has no such address or model"));
    } else if (status / 100 == 3) {
        fatal(Text::tr("The endpoint redirects, and requests go only to the address given"));
    } else if (verdict.wait > longestWait) {
        fatal(fill(Text::tr("The service asks for a wait of %1 s"), verdict.wait->count() / 1000));
    } else if (told != u"false" &&
               (status == 429 ||
                (status == 503 && said.contains("loading", Qt::CaseInsensitive)))) {
        verdict.kind = Kind::Busy;
        lead = Text::tr("The service stayed busy");
    } else if (told == u"true" || (told != u"false" && (status == 408 || status == 409 ||
                                                        status >= 500 || status / 100 == 2))) {
        verdict.kind = Kind::Failed;
        lead = Text::tr("The server failed");
    }
    verdict.reply.flaw = fill(QString("%1 (HTTP %2): %3"), lead, status, said);
    return verdict;
}

} // namespace eagle
