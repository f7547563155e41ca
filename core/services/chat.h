#pragma once

// OpenAI's chat completions, as values: what to send, and what a reply means.

#include "core/services/endpoint.h"
#include "core/services/http.h"

#include <chrono>

namespace eagle {

struct ChatRequest {
    QString system;
    QString message;
    /// The reply's JSON schema, as text because a model writes the fields in its order. The prompt
    /// must describe it too: not every server shows it to the model.
    QString schema;
    int maxTokens = 0;
    std::optional<double> temperature;
};

struct TokenCount {
    std::int64_t in = 0;
    std::int64_t out = 0;

    std::int64_t total() const { return in + out; }
    TokenCount operator+(TokenCount other) const { return {in + other.in, out + other.out}; }
    TokenCount operator-(TokenCount other) const { return {in - other.in, out - other.out}; }
};

struct ChatReply {
    QString text; ///< It counts only if there is no flaw.
    QString flaw; ///< A sentence.
    bool cutOff = false;
    bool hopeless = false; ///< Asking again would not help, or has been tried.
    QString raw;           ///< As it came, but for the key.
    std::optional<TokenCount> tokens;
};

/// The form of request that a server takes. It starts as the richest, and is learnt from refusals.
class ChatDialect {
public:
    explicit ChatDialect(const Endpoint& endpoint);

    QByteArray body(const ChatRequest& request) const;
    /// Gives up what a server's error complains of. False if it names nothing that could go.
    bool yieldTo(const QString& complaint, const ChatRequest& request);

    bool operator==(const ChatDialect&) const = default;

private:
    enum class Format { Schema, Json, None };

    QString model_;
    QString systemRole_ = "system";
    bool completionTokens_ = false;
    bool limitSwapped_ = false;
    bool temperature_ = true;
    Format format_ = Format::Schema;
};

/// What to do about a server's answer.
struct ChatVerdict {
    enum class Kind {
        Reply,   ///< The model has spoken, well or not.
        Invalid, ///< The server does not take this request.
        Failed,  ///< It may work a moment later.
        Busy,    ///< The service asks everybody to wait.
        Fatal,   ///< No request will work until the user acts.
    };

    Kind kind = Kind::Reply;
    ChatReply reply;
    QString complaint;                             ///< The error's message and parameter.
    std::optional<std::chrono::milliseconds> wait; ///< Before the next request, if the server says.
};
ChatVerdict verdictOn(const HttpReply& head, const QString& body);

/// A success's body.
ChatReply chatReplyIn(const QString& body);

} // namespace eagle
