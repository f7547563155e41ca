#include "core/services/http.h"

#include <curl/curl.h>

namespace eagle {
namespace {

struct Transfer {
    CURL* handle;
    std::function<void(const HttpReply&, QByteArrayView)> take;
    std::function<void()> watch;
    HttpReply reply;
    std::exception_ptr thrown;

    /// Exceptions must not pass through libcurl.
    bool attempt(const std::function<void()>& work) {
        try {
            work();
        } catch (...) {
            thrown = std::current_exception();
        }
        return !thrown;
    }

    static std::size_t onHeader(char* bytes, std::size_t, std::size_t count, Transfer* self) {
        const QString line = QString::fromLatin1(bytes, qsizetype(count)).trimmed();
        if (line.startsWith("HTTP/")) {
            self->reply = {line.section(' ', 1, 1).toInt()};
        } else {
            self->reply.headers[line.section(':', 0, 0).toLower()] = line.section(':', 1).trimmed();
        }
        return count;
    }

    static std::size_t onBody(char* bytes, std::size_t, std::size_t count, Transfer* self) {
        const auto handOn = [&] { self->take(self->reply, {bytes, qsizetype(count)}); };
        return self->attempt(handOn) ? count : 0;
    }

    static int onTick(Transfer* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
        return self->attempt(self->watch) ? 0 : 1;
    }

    template <typename Value>
    void set(CURLoption option, Value value) const {
        curl_easy_setopt(handle, option, value);
    }

    HttpReply perform(const QUrl& url) {
        set(CURLOPT_URL, url.toEncoded().constData());
        set(CURLOPT_PROTOCOLS_STR, "http,https");
        set(CURLOPT_USERAGENT, "eagle-workbench");
        set(CURLOPT_ACCEPT_ENCODING, "identity");
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_CONNECTTIMEOUT, 20L);
        if (const QByteArray authorities = qgetenv("SSL_CERT_FILE"); !authorities.isEmpty()) {
            set(CURLOPT_CAINFO, authorities.constData());
        }
        set(CURLOPT_HEADERFUNCTION, &Transfer::onHeader);
        set(CURLOPT_WRITEFUNCTION, &Transfer::onBody);
        set(CURLOPT_XFERINFOFUNCTION, &Transfer::onTick);
        set(CURLOPT_NOPROGRESS, 0L);
        for (const CURLoption data :
             {CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_XFERINFODATA}) {
            set(data, this);
        }
        const CURLcode result = curl_easy_perform(handle);
        if (thrown) {
            std::rethrow_exception(thrown);
        }
        if (result != CURLE_OK) {
            throw NetworkError(fill(Text::tr("The connection to %1 failed: %2."), url.host(),
                                    QString(curl_easy_strerror(result))));
        }
        return reply;
    }
};

} // namespace

HttpReply exchange(const HttpRequest& request, const Progress& progress) {
    const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(),
                                                                     curl_easy_cleanup);
    Transfer transfer{handle.get(),
                      [&](const HttpReply& reply, QByteArrayView part) {
                          if (reply.status / 100 == 2) {
                              request.onBody(reply, part);
                          }
                      },
                      [&] { progress.check(); }};
    transfer.set(CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
    transfer.set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    transfer.set(CURLOPT_LOW_SPEED_TIME, 120L);
    transfer.set(CURLOPT_BUFFERSIZE, 1L << 19);
    transfer.set(request.onBody ? CURLOPT_FOLLOWLOCATION : CURLOPT_NOBODY, 1L);
    transfer.set(CURLOPT_MAXREDIRS, 8L);
    if (!request.token.isEmpty()) {
        transfer.set(CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        transfer.set(CURLOPT_XOAUTH2_BEARER, request.token.toUtf8().constData());
    }
    if (request.from > 0) {
        transfer.set(CURLOPT_RANGE, (QByteArray::number(qint64(request.from)) + '-').constData());
    }
    return transfer.perform(request.url);
}

HttpConnection::HttpConnection() : handle_(curl_easy_init(), curl_easy_cleanup) {}

std::pair<HttpReply, QByteArray> HttpConnection::post(const Post& post) {
    QByteArray body;
    const auto take = [&](const HttpReply&, QByteArrayView part) {
        if (body.append(part).size() > 16'000'000) {
            throw Error(fill(Text::tr("%1 sent a reply of more than 16 MB."), post.url.host()));
        }
    };
    // Without "Expect:", libcurl would wait for leave to send a long body.
    const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(
        curl_slist_append(nullptr, "Expect:"), curl_slist_free_all);
    for (const QString& header : post.headers) {
        curl_slist_append(headers.get(), header.toUtf8().constData());
    }
    curl_easy_reset(handle_.get());
    Transfer transfer{handle_.get(), take, post.watch};
    transfer.set(CURLOPT_HTTPHEADER, headers.get());
    transfer.set(CURLOPT_POSTFIELDS, post.body.constData());
    transfer.set(CURLOPT_POSTFIELDSIZE_LARGE, curl_off_t(post.body.size()));
    transfer.set(CURLOPT_TCP_KEEPALIVE, 1L);
    if (post.direct) {
        transfer.set(CURLOPT_NOPROXY, "*");
    }
    HttpReply reply = transfer.perform(post.url);
    return {std::move(reply), body};
}

} // namespace eagle
