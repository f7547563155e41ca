#pragma once

#include "core/domain/progress.h"
#include "model/protocol/messages.h"

#include <QProcess>

namespace eagle {

/// One `eagle-engine` process, which ends with this object. It needs no event loop, but must stay
/// on one thread, and that must be the main one or a QThread. If the process dies, every call
/// throws an Error that says why.
class Engine {
public:
    using Handler = std::function<void(const protocol::Event::Body&)>;

    Engine();
    ~Engine();
    Q_DISABLE_COPY_MOVE(Engine)

    bool alive();
    /// Gives the request's id.
    int send(protocol::Request::Body request);
    /// The next event of any request, or nothing after a moment.
    std::optional<protocol::Event> receive();
    /// Hands on a request's events until it is done, and reports how far it is. Throws Error if it
    /// fails. Other requests' events are dropped. On a cancellation it tells the engine to stop.
    void await(int id, const Progress& progress, const Handler& handle = {});

private:
    void write(const protocol::Request& request);
    [[noreturn]] void explainDeath();

    QProcess process_;
    QByteArray lastWords_;
    int lastId_ = 0;
};

} // namespace eagle
