#pragma once

#include "core/services/chat.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace eagle {

/// Sends requests to one endpoint, several at once. It retries what a moment may mend, and slows
/// down when the service asks. Call it from one thread. Destroying it breaks off what is under way.
class ChatClient {
public:
    static constexpr int mostParallel = 256;

    ChatClient(Endpoint endpoint, int parallel);
    ~ChatClient();
    Q_DISABLE_COPY_MOVE(ChatClient)

    struct Result {
        std::int64_t tag = 0;
        std::optional<ChatReply> reply; ///< Nothing if the request was withdrawn.
    };

    /// Each request gets one result, under its tag.
    void send(std::int64_t tag, ChatRequest request);
    /// Those that have come. It waits a moment for one.
    std::vector<Result> receive();
    /// Sends nothing more. The replies that are under way still come.
    void close();
    /// Why it has closed by itself, or nothing.
    QString failure() const;
    /// As it would be sent now.
    QByteArray body(const ChatRequest& request) const;

private:
    using Clock = std::chrono::steady_clock;

    void work(const std::stop_token& stop);
    std::optional<ChatReply> complete(HttpConnection& connection, const ChatRequest& request,
                                      const std::stop_token& stop);
    /// Waits until one more request may go, and not before `from`. False once it is closed.
    bool takeSlot(std::unique_lock<std::mutex>& lock, Clock::time_point from);
    ChatVerdict post(HttpConnection& connection, const QByteArray& body,
                     const std::stop_token& stop) const;

    ChatReply settle(const ChatVerdict& verdict);

    const Endpoint endpoint_;
    const int parallel_;
    mutable std::mutex mutex_; ///< Guards all below.
    std::condition_variable forWorkers_;
    std::condition_variable forCaller_;
    std::deque<std::pair<std::int64_t, ChatRequest>> queue_;
    std::vector<Result> results_;
    ChatDialect dialect_;
    bool closed_ = false;
    QString failure_;
    int active_ = 0;
    double
        window_; ///< How many may be active: one fewer for each refusal, one more for each round.
    int answered_ = 0; ///< Requests that the model has replied to.
    int failedInARow_ = 0;
    Clock::time_point resume_; ///< Nothing is sent before this.
    Clock::time_point alone_;  ///< Until then, or its reply, the first request goes alone.

    Clock::time_point heard_; ///< The latest answer to any request.
    std::vector<std::jthread> workers_;
};

} // namespace eagle
