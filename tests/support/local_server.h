#pragma once

#include "core/domain/text.h"

#include <httplib.h>

namespace eagle::test {

class LocalServer {
public:
    explicit LocalServer(const httplib::Server::Handler& handle) {
        server_.Get(".*", handle).Post(".*", handle);
        server_.set_keep_alive_timeout(1);
        port_ = server_.bind_to_any_port("127.0.0.1");
        thread_ = std::jthread([this] { server_.listen_after_bind(); });
        while (!server_.is_running()) {
            std::this_thread::yield();
        }
    }
    ~LocalServer() { server_.stop(); }
    Q_DISABLE_COPY_MOVE(LocalServer)

    QString url() const { return fill(QString("http://127.0.0.1:%1"), port_); }

private:
    httplib::Server server_;
    int port_ = 0;
    std::jthread thread_;
};

} // namespace eagle::test
