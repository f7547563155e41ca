#include "model/engine/channel.h"

#include <iostream>
#include <thread>
#include <unistd.h>

namespace eagle::model {

Channel::Channel() : output_(fdopen(dup(STDOUT_FILENO), "w")) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::thread([this] { listen(); }).detach();
}

void Channel::listen() {
    std::ios::sync_with_stdio(false);
    for (std::string line; std::getline(std::cin, line);) {
        try {
            protocol::Request request = protocol::decodeRequest(line);
            const std::scoped_lock lock(mutex_);
            if (!std::holds_alternative<protocol::Cancel>(request.body)) {
                cancelled_[request.id] = false;
                waiting_.push_back(std::move(request));
                arrived_.notify_one();
            } else if (cancelled_.contains(request.id)) {
                cancelled_[request.id] = true;
            }
        } catch (const std::exception& error) {
            std::cerr << error.what() << '\n';
            _exit(1);
        }
    }
    _exit(0);
}

std::vector<protocol::Request> Channel::next(int mostAsks) {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, [&] { return !waiting_.empty(); });
    const auto isAsk = [](const protocol::Request& request) {
        return std::holds_alternative<protocol::Ask>(request.body);
    };
    std::vector<protocol::Request> requests;
    do {
        requests.push_back(std::move(waiting_.front()));
        waiting_.pop_front();
    } while (!waiting_.empty() && isAsk(requests.back()) && isAsk(waiting_.front()) &&
             std::ssize(requests) < mostAsks);
    return requests;
}

bool Channel::isCancelled(int id) const {
    const std::scoped_lock lock(mutex_);
    return !cancelled_.contains(id) || cancelled_.at(id);
}

void Channel::send(int id, protocol::Event::Body event) {
    if (std::holds_alternative<protocol::Done>(event) ||
        std::holds_alternative<protocol::Failed>(event)) {
        const std::scoped_lock lock(mutex_);
        if (cancelled_.erase(id) == 0) {
            return;
        }
    }
    // Not under the lock: an owner that is busy writing reads nothing until it has been listened
    // to.
    const std::string line = protocol::encode(protocol::Event{id, std::move(event)});
    std::fwrite(line.data(), 1, line.size(), output_);
    std::fflush(output_);
}

} // namespace eagle::model
