#pragma once

#include "core/domain/error.h"
#include "core/domain/progress.h"

#include <QUrl>

namespace eagle {

struct HttpReply {
    int status = 0;
    std::map<QString, QString> headers; ///< Names in lower case.

    QString header(const QString& name) const {
        return headers.contains(name) ? headers.at(name) : "";
    }
};

struct HttpRequest {
    QUrl url;
    QString token;         ///< A bearer token. It never follows a redirect to another host or port.
    std::int64_t from = 0; ///< Asks for the bytes from here on.
    /// Gets the body of a successful reply in parts, and redirects are followed. Without it the
    /// request is a HEAD, and they are not.
    std::function<void(const HttpReply& reply, QByteArrayView part)> onBody;
};

/// No reply came, or it broke off. Trying again may help.
class NetworkError : public Error {
public:
    using Error::Error;
};

/// One exchange over HTTP or HTTPS, through the proxy that the usual variables name. Any thread.
HttpReply exchange(const HttpRequest& request, const Progress& progress);

/// Posts one request after another, and keeps the connection between them. One thread at a time.
class HttpConnection {
public:
    struct Post {
        QUrl url;
        QStringList headers;
        QByteArray body;
        bool direct = false;         ///< Past any proxy.
        std::function<void()> watch; ///< Called about every second. It throws to break off.
    };

    HttpConnection();
    /// Gives the reply, whatever its status, and its body of at most 16 MB. It follows no redirect.
    std::pair<HttpReply, QByteArray> post(const Post& post);

private:
    std::unique_ptr<void, void (*)(void*)> handle_;
};

} // namespace eagle
