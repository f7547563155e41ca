#pragma once

#include "tests/support/local_server.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace eagle::test {

/// An actions table in whose clip N the one action is "open box N", from 2 to 5 s.
inline QByteArray boxesTable(int clips) {
    QString table = "video,start,end,text\n";
    for (int clip = 0; clip < clips; ++clip) {
        table += fill(QString("v,%1,%2,open box %3\n"), 16 * clip + 2, 16 * clip + 5, clip);
    }
    return table.toUtf8();
}

/// A chat endpoint that writes two pairs about a clip of `boxesTable`, unless `misbehave` answers.
class ChatServer {
public:
    struct Call {
        const httplib::Request& request;
        httplib::Response& response;
        QJsonObject body;
        int clip = 0;
        int attempt = 0; ///< From 1, for this clip.

        /// Each of these returns true.
        bool send(int status, const QByteArray& content) const {
            response.status = status;
            response.set_content(content.toStdString(), "application/json");
            return true;
        }
        bool fail(int status, const QString& message, const QString& code = {},
                  const QString& param = {}) const {
            return send(status,
                        QJsonDocument(QJsonObject{{"error", QJsonObject{{"message", message},
                                                                        {"code", code},
                                                                        {"param", param}}}})
                            .toJson());
        }
        bool say(const QJsonValue& content, const QString& ending = "stop",
                 const QJsonValue& refusal = {}) const {
            const QJsonObject message{
                {"role", "assistant"}, {"content", content}, {"refusal", refusal}};
            return send(
                200, QJsonDocument(QJsonObject{{"choices",
                                                QJsonArray{QJsonObject{{"message", message},
                                                                       {"finish_reason", ending}}}},
                                               {"usage", QJsonObject{{"prompt_tokens", 1000},
                                                                     {"completion_tokens", 100}}}})
                         .toJson());
        }
        QString message() const { return body["messages"][1]["content"].toString(); }
        /// The second pair's time is wrong.
        QString pairs() const {
            return fill(
                QString(
                    R"({"pairs": [{"type": "description", "question": "What is shown, take %1?", "answer": "A box is opened."},
                {"type": "event_localization", "question": "When is the box opened, take %1?", "answer": "They open the box from 3.5 to 6.5 seconds."}]})"),
                attempt);
        }
    };

    explicit ChatServer(std::function<bool(const Call&)> misbehave = {})
        : misbehave_(std::move(misbehave)) {}

    QString url() const { return server_.url() + "/v1"; }
    /// By clip.
    std::map<int, int> attempts() const {
        const std::scoped_lock lock(mutex_);
        return attempts_;
    }
    std::atomic<int> requests = 0;

private:
    void handle(const httplib::Request& request, httplib::Response& response) {
        static const QRegularExpression current("Current: <[^>]*> \"open box (\\d+)");
        Call call{request, response, QJsonDocument::fromJson(request.body.c_str()).object()};
        call.clip = current.match(call.message()).captured(1).toInt();
        {
            const std::scoped_lock lock(mutex_);
            call.attempt = ++attempts_[call.clip];
        }
        ++requests;
        if (!misbehave_ || !misbehave_(call)) {
            call.say(call.pairs());
        }
    }

    std::function<bool(const Call&)> misbehave_;
    mutable std::mutex mutex_;
    std::map<int, int> attempts_;
    LocalServer server_{[this](const auto& request, auto& response) { handle(request, response); }};
};

} // namespace eagle::test
