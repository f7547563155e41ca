#include "core/services/http.h"

#include <curl/curl.h>

namespace eagle {
namespace {

struct Transfer {
    const HttpRequest& request;
    const Progress& progress;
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
        const auto handOn = [&] { self->request.onBody(self->reply, {bytes, qsizetype(count)}); };
        return self->reply.status / 100 != 2 || self->attempt(handOn) ? count : 0;
    }

    static int onTick(Transfer* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
        return self->attempt([&] { self->progress.check(); }) ? 0 : 1;
    }
};

} // namespace

HttpReply exchange(const HttpRequest& request, const Progress& progress) {
    const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(),
                                                                     curl_easy_cleanup);
    const auto set = [&](CURLoption option, auto value) {
        curl_easy_setopt(handle.get(), option, value);
    };
    Transfer transfer{request, progress};
    set(CURLOPT_URL, request.url.toEncoded().constData());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
    set(CURLOPT_USERAGENT, "eagle-workbench");
    set(CURLOPT_ACCEPT_ENCODING, "identity");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT, 20L);
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, 120L);
    set(CURLOPT_BUFFERSIZE, 1L << 19);
    set(request.onBody ? CURLOPT_FOLLOWLOCATION : CURLOPT_NOBODY, 1L);
    set(CURLOPT_MAXREDIRS, 8L);
    if (const QByteArray authorities = qgetenv("SSL_CERT_FILE"); !authorities.isEmpty()) {
        set(CURLOPT_CAINFO, authorities.constData());
    }
    if (!request.token.isEmpty()) {
        set(CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        set(CURLOPT_XOAUTH2_BEARER, request.token.toUtf8().constData());
    }
    if (request.from > 0) {
        set(CURLOPT_RANGE, (QByteArray::number(qint64(request.from)) + '-').constData());
    }
    set(CURLOPT_HEADERFUNCTION, &Transfer::onHeader);
    set(CURLOPT_WRITEFUNCTION, &Transfer::onBody);
    set(CURLOPT_XFERINFOFUNCTION, &Transfer::onTick);
    set(CURLOPT_NOPROGRESS, 0L);
    for (const CURLoption data : {CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_XFERINFODATA}) {
        set(data, &transfer);
    }
    const CURLcode result = curl_easy_perform(handle.get());
    if (transfer.thrown) {
        std::rethrow_exception(transfer.thrown);
    }
    if (result != CURLE_OK) {
        throw NetworkError(fill(Text::tr("The connection to %1 failed: %2."), request.url.host(),
                                QString(curl_easy_strerror(result))));
    }
    return transfer.reply;
}

} // namespace eagle
