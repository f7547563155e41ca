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

} // namespace eagle
