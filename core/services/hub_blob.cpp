#include "core/services/hub_blob.h"

#include "core/domain/time.h"

#include <openssl/evp.h>
#include <sys/file.h>
#include <thread>
#include <unistd.h>

#include <QRegularExpression>

namespace eagle {
namespace {

QString blobPath(const HubName& name, const HubFile& file) {
    return name.folder().filePath("blobs/" + file.etag);
}

void requireWritten(bool done, const QFile& file) {
    if (!done) {
        throw Error(fill(Text::tr("It could not be written: %1."), file.errorString()),
                    {file.fileName()},
                    Text::tr("Free some space, or set HF_HUB_CACHE to another folder."));
    }
}

void openToChange(QFile& file) {
    QFileInfo(file).dir().mkpath(".");
    requireWritten(file.open(QIODevice::ReadWrite | QIODevice::Unbuffered), file);
}

} // namespace

bool Blob::isChecksum(const QString& etag) {
    static const QRegularExpression hex("\\A([0-9a-f]{40}|[0-9a-f]{64})\\z");
    return hex.match(etag).hasMatch();
}

std::int64_t Blob::bytesHeld(const HubName& name, const HubFile& file) {
    const QString path = blobPath(name, file);
    return QFileInfo(path).size() == file.size
               ? file.size
               : std::min<std::int64_t>(QFileInfo(path + partialSuffix).size(), file.size);
}

Blob::Blob(const HubName& name, HubFile file, Progress progress)
    : file_(std::move(file)), progress_(std::move(progress)), path_(blobPath(name, file_)),
      lock_(hubCacheFolder().filePath(".locks/" + name.folder().dirName() + '/' + file_.etag +
                                      ".lock")),
      partial_(path_ + partialSuffix), hash_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
    openToChange(lock_);
    while (flock(lock_.handle(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        progress_.report(double(bytesHeld(name, file_)), double(file_.size));
        std::this_thread::sleep_for(100ms);
    }
    if (!QFile::exists(path_) || QFileInfo(path_).size() != file_.size) {
        openToChange(partial_);
        hashWhatIsThere();
    }
}

void Blob::hashWhatIsThere() {
    const bool ofGit = file_.etag.size() == 40;
    EVP_DigestInit(hash_.get(), ofGit ? EVP_sha1() : EVP_sha256());
    QByteArray part =
        ofGit ? "blob " + QByteArray::number(qint64(file_.size)) + '\0' : QByteArray();
    partial_.seek(0);
    do {
        EVP_DigestUpdate(hash_.get(), part.constData(), part.size());
        progress_.check();
        part = partial_.read(1 << 20);
    } while (!part.isEmpty());
}

void Blob::append(const HttpReply& reply, QByteArrayView part, bool first) {
    // A server that ignores the range sends everything again.
    if (first && reply.status != 206) {
        requireWritten(partial_.resize(0), partial_);
        hashWhatIsThere();
    }
    if (partial_.pos() + part.size() > file_.size) {
        partial_.remove();
        throw Error(fill(Text::tr("The hub sent more of %1 than it announced."), file_.name));
    }
    requireWritten(partial_.write(part.data(), part.size()) == part.size(), partial_);
    EVP_DigestUpdate(hash_.get(), part.data(), part.size());
    progress_.report(double(partial_.pos()), double(file_.size));
}

std::optional<HttpReply> Blob::get(const QUrl& url, const QString& token) {
    if (!partial_.isOpen()) {
        return {};
    }
    if (received() < file_.size) {
        bool first = true;
        const auto onBody = [&](const HttpReply& reply, QByteArrayView part) {
            append(reply, part, std::exchange(first, false));
        };
        const auto cutOff = [&] {
            return NetworkError(fill(Text::tr("The download of %1 was cut off after %2 of %3."),
                                     file_.name, sizeText(received()), sizeText(file_.size)));
        };
        try {
            if (HttpReply reply = exchange({url, token, received(), onBody}, progress_);
                reply.status / 100 != 2) {
                return reply;
            }
        } catch (const NetworkError&) {
            if (received() == 0) {
                throw;
            }
        }
        if (received() < file_.size) {
            throw cutOff();
        }
    }
    finish();
    return {};
}

void Blob::finish() {
    QByteArray digest(EVP_MD_CTX_get_size(hash_.get()), '\0');
    EVP_DigestFinal(hash_.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr);
    if (digest.toHex() != file_.etag) {
        partial_.remove();
        throw Error(
            fill(Text::tr("%1 arrived with the wrong checksum, and was thrown away."), file_.name),
            {}, Text::tr("Try again."));
    }
    QFile::remove(path_);
    requireWritten(fsync(partial_.handle()) == 0 && partial_.rename(path_), partial_);
}

} // namespace eagle
