#pragma once

#include "core/services/http.h"
#include "core/services/hub.h"

#include <QFile>

struct evp_md_ctx_st;

namespace eagle {

/// One file on its way into the cache. It holds the lock that Hugging Face's own client takes, and
/// keeps what has arrived under a name of its own, so that a later run can go on from there.
class Blob {
public:
    /// Waits for whoever else is getting it.
    Blob(const HubName& name, HubFile file, Progress progress);

    static bool isChecksum(const QString& etag);
    static std::int64_t bytesHeld(const HubName& name, const HubFile& file);

    std::int64_t received() const { return partial_.size(); }
    /// Gets the rest, checks the whole and puts it in place. Gives the reply if it is a refusal.
    std::optional<HttpReply> get(const QUrl& url, const QString& token);

private:
    void hashWhatIsThere();
    void append(const HttpReply& reply, QByteArrayView part, bool first);
    void finish();

    HubFile file_;
    Progress progress_;
    QString path_;
    QFile lock_;
    QFile partial_;
    std::shared_ptr<evp_md_ctx_st> hash_;
};

} // namespace eagle
