#pragma once

#include "model/protocol/messages.h"

#include <condition_variable>
#include <cstdio>
#include <deque>
#include <map>
#include <mutex>

namespace eagle::model {

/// The engine's end of the pipes. A thread of its own reads requests, so that a cancellation
/// arrives during work. The program ends as soon as its input does: its owner is gone.
class Channel {
public:
    /// Takes over the standard output, so that nothing a library prints can break a message.
    Channel();

    /// Waits for a request. Up to `mostAsks` Asks that are waiting in a row come together.
    std::vector<protocol::Request> next(int mostAsks);
    bool isCancelled(int id) const;
    /// Done and Failed end the request. Any thread.
    void send(int id, protocol::Event::Body event);

private:
    void listen();

    std::FILE* output_;
    mutable std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<protocol::Request> waiting_;
    std::map<int, bool> cancelled_; ///< Of the requests that have not ended.
};

} // namespace eagle::model
