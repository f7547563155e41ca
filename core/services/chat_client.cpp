#include "core/services/chat_client.h"

#include "core/domain/time.h"

#include <QRandomGenerator>

namespace eagle {
namespace {

constexpr int retriesAfterFailure = 2;
constexpr int retriesWhileBusy = 8;
/// After so many requests without any reply, the fault is not the requests'.
constexpr int failuresThatEndARun = 8;
/// Counted from the server's last answer to anybody, since a server with one slot queues the rest.
constexpr auto silenceLimit = 600s;

/// From 0.5 s to 8 s, less up to a quarter.
std::chrono::milliseconds backOff(int retries) {
    const double full = std::min(500 << std::min(retries, 4), 8000);
    return std::chrono::milliseconds(int(full * (1 - QRandomGenerator::global()->bounded(0.25))));
}

} // namespace

ChatClient::ChatClient(Endpoint endpoint, int parallel)
    : endpoint_(std::move(endpoint)), parallel_(std::clamp(parallel, 1, mostParallel)),
      dialect_(endpoint_), window_(parallel_) {}

ChatClient::~ChatClient() {
    close();
    for (std::jthread& worker : workers_) {
        worker.request_stop();
    }
}

void ChatClient::send(std::int64_t tag, ChatRequest request) {
    const std::scoped_lock lock(mutex_);
    queue_.emplace_back(tag, std::move(request));
    if (std::ssize(workers_) < parallel_) {
        workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
    forWorkers_.notify_all();
}

std::vector<ChatClient::Result> ChatClient::receive() {
    std::unique_lock lock(mutex_);
    for (; closed_ && !queue_.empty(); queue_.pop_front()) {
        results_.push_back({queue_.front().first});
    }
    forCaller_.wait_for(lock, 100ms, [this] { return !results_.empty(); });
    return std::exchange(results_, {});
}

void ChatClient::close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    forWorkers_.notify_all();
}

QString ChatClient::failure() const {
    const std::scoped_lock lock(mutex_);
    return failure_;
}

QByteArray ChatClient::body(const ChatRequest& request) const {
    const std::scoped_lock lock(mutex_);
    return dialect_.body(request);
}

void ChatClient::work(const std::stop_token& stop) {
    HttpConnection connection;
    std::unique_lock lock(mutex_);
    while (true) {
        forWorkers_.wait(lock, [this] { return closed_ || !queue_.empty(); });
        if (closed_) {
            return;
        }
        const auto [tag, request] = std::move(queue_.front());
        queue_.pop_front();
        lock.unlock();
        std::optional<ChatReply> reply = complete(connection, request, stop);
        lock.lock();
        results_.push_back({tag, std::move(reply)});
        forCaller_.notify_one();
    }
}

bool ChatClient::takeSlot(std::unique_lock<std::mutex>& lock, Clock::time_point from) {
    while (!closed_) {
        const auto due = std::max({from, resume_, active_ > 0 && answered_ == 0 ? alone_ : from});
        if (Clock::now() < due) {
            forWorkers_.wait_until(lock, due);
        } else if (active_ >= int(window_)) {
            forWorkers_.wait(lock);
        } else {
            // A wrong key or parameter is refused within this time, once and not in every slot.
            alone_ = active_++ == 0 ? Clock::now() + (endpoint_.isOnThisMachine() ? 100ms : 1000ms)
                                    : alone_;
            return true;
        }
    }
    return false;
}

ChatVerdict ChatClient::post(HttpConnection& connection, const QByteArray& body,
                             const std::stop_token& stop) const {
    QStringList headers{"Content-Type: application/json"};
    if (!endpoint_.key.isEmpty()) {
        headers << (endpoint_.isAzure() ? "api-key: " : "Authorization: Bearer ") + endpoint_.key;
    }
    const auto watch = [&, sent = Clock::now()] {
        const std::scoped_lock lock(mutex_);
        if (stop.stop_requested() || Clock::now() > std::max(sent, heard_) + silenceLimit) {
            throw NetworkError(
                fill(Text::tr("%1 has not answered for 10 minutes."), endpoint_.url.host()));
        }
    };
    try {
        const auto [head, bytes] =
            connection.post({endpoint_.url, headers, body, endpoint_.isOnThisMachine(), watch});
        QString text = QString::fromUtf8(bytes);
        // Servers quote a key that they refuse. A short one, such as "none", is no secret but a
        // word.
        if (endpoint_.key.size() >= 8) {
            text.replace(endpoint_.key, "[key]")
                .replace(QString(endpoint_.key).replace('/', "\\/"), "[key]");
        }
        return verdictOn(head, text);
    } catch (const Error& error) {
        return {ChatVerdict::Kind::Failed, {.flaw = error.text(), .hopeless = true}};
    }
}

ChatReply ChatClient::settle(const ChatVerdict& verdict) {
    if (verdict.kind == ChatVerdict::Kind::Reply) {
        ++answered_;
        failedInARow_ = 0;
        window_ = std::min<double>(parallel_, window_ + 1 / window_);
    } else if (verdict.kind != ChatVerdict::Kind::Invalid || answered_ == 0) {
        ++failedInARow_;
    }
    if (failure_.isEmpty() &&
        (verdict.kind == ChatVerdict::Kind::Fatal || failedInARow_ >= failuresThatEndARun)) {
        failure_ = verdict.reply.flaw;
        closed_ = true;
    }
    return verdict.reply;
}

std::optional<ChatReply> ChatClient::complete(HttpConnection& connection,
                                              const ChatRequest& request,
                                              const std::stop_token& stop) {
    using Kind = ChatVerdict::Kind;
    int failed = 0;
    int busy = 0;
    std::unique_lock lock(mutex_);
    for (Clock::time_point from; takeSlot(lock, from);) {
        const ChatDialect used = dialect_;
        lock.unlock();
        const ChatVerdict verdict = post(connection, used.body(request), stop);
        lock.lock();
        --active_;
        forWorkers_.notify_all();
        const auto now = Clock::now();
        heard_ = verdict.reply.raw.isEmpty() ? heard_ : now;
        if (verdict.kind == Kind::Invalid &&
            (used != dialect_ || dialect_.yieldTo(verdict.complaint, request))) {
            continue;
        }
        if (verdict.kind == Kind::Failed && failed < retriesAfterFailure) {
            from = now + verdict.wait.value_or(backOff(failed));
            ++failed;
        } else if (verdict.kind == Kind::Busy && busy < retriesWhileBusy) {
            window_ = std::max(1.0, std::min<double>(window_ - 1, active_));
            from = now + verdict.wait.value_or(backOff(busy));
            resume_ = std::max(resume_, now + verdict.wait.value_or(0ms));
            ++busy;
        } else {
            resume_ = std::max(
                resume_, now + (verdict.kind == Kind::Reply ? verdict.wait.value_or(0ms) : 0ms));
            ChatReply reply = settle(verdict);
            return verdict.kind == Kind::Fatal ? std::nullopt : std::optional(std::move(reply));
        }
    }
    return std::nullopt;
}

} // namespace eagle
