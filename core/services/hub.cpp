#include "core/services/hub.h"

#include "core/domain/time.h"
#include "core/platform/staged_output.h"
#include "core/services/hub_blob.h"

#include <QRegularExpression>
#include <QStorageInfo>

#include <thread>

namespace eagle {
namespace {

constexpr int attempts = 4;

QUrl addressOf(const HubName& name, const QString& revision, const QString& file) {
    static const QRegularExpression lastSlashes("/+$");
    const QString endpoint = qEnvironmentVariable("HF_ENDPOINT").remove(lastSlashes);
    return fill(QString("%1/%2/resolve/%3/%4"),
                endpoint.isEmpty() ? "https://huggingface.co" : endpoint, name.repository, revision,
                file);
}

[[noreturn]] void refuse(const HubName& name, const HttpReply& reply) {
    if (reply.status == 429 || reply.status == 408 || reply.status >= 500) {
        throw NetworkError(fill(Text::tr("The hub is busy or down (HTTP %1)."), reply.status));
    }
    if (reply.header("x-error-code") == u"GatedRepo") {
        throw Error(
            fill(Text::tr("“%1” is gated."), name.text()), {},
            Text::tr("Accept its terms on its page, and set HF_TOKEN to a token of yours."));
    }
    throw Error(fill(Text::tr("“%1” is no folder, and the hub has no such model or does not give "
                              "it out (HTTP %2)."),
                     name.text(), reply.status),
                {}, Text::tr("Check the name. For a private model, set HF_TOKEN."));
}

/// Tries again while the network fails, as long as `done` grows now and then.
void persist(const Progress& progress, const std::function<std::int64_t()>& done,
             const std::function<void()>& work) {
    for (int failures = 0;;) {
        const std::int64_t before = done();
        try {
            work();
            return;
        } catch (const NetworkError& error) {
            failures = done() > before ? 0 : failures + 1;
            if (failures == attempts) {
                throw Error(
                    error.notice().what, {},
                    Text::tr("Try again later: the download goes on where it was cut off."));
            }
        }
        for (int pause = 0; pause < 5 << failures; ++pause) {
            progress.check();
            std::this_thread::sleep_for(50ms);
        }
    }
}

class Repository {
public:
    Repository(HubName name, QString commit, const Progress& progress)
        : name_(std::move(name)), commit_(std::move(commit)), progress_(progress) {}

    const QString& commit() const { return commit_; }

    /// Nothing if there is no such file. The first answer fixes the commit for all later ones.
    std::optional<HubFile> find(const QString& file) {
        HttpReply reply;
        persist(progress_, [] { return 0; }, [&] { reply = head(file); });
        if (reply.status == 404 && !commit_.isEmpty()) {
            return {};
        }
        const auto linked = [&](const char* link, const char* plain) {
            return reply.header(reply.headers.contains(link) ? link : plain);
        };
        if (reply.status >= 400) {
            refuse(name_, reply);
        }
        commit_ = commit_.isEmpty() ? reply.header("x-repo-commit") : commit_;
        bool sized = false;
        HubFile found{file, linked("x-linked-etag", "etag").remove("W/").remove('"'),
                      linked("x-linked-size", "content-length").toLongLong(&sized)};
        if (!isCommit(commit_) || !Blob::isChecksum(found.etag) || !sized || found.size < 0) {
            throw Error(fill(Text::tr("The hub gave no commit, size or checksum for %1."), file),
                        {}, Text::tr("Check HF_ENDPOINT and the proxy."));
        }
        return found;
    }

    void get(const HubFile& file, const Progress& progress) const {
        Blob blob(name_, file, progress);
        persist(
            progress, [&] { return blob.received(); },
            [&] {
                // The hub's address each time, because the signed one that it leads to expires.
                if (const auto reply = blob.get(addressOf(name_, commit_, file.name), hubToken())) {
                    refuse(name_, *reply);
                }
            });
        const QString link = name_.folder().filePath("snapshots/" + commit_ + '/' + file.name);
        QFileInfo(link).dir().mkpath(".");
        if (!QFile::exists(link)) {
            QFile::remove(link);
            if (!QFile::link("../../blobs/" + file.etag, link)) {
                throw Error(Text::tr("The cache needs a file system with symbolic links."), {link},
                            Text::tr("Set HF_HUB_CACHE to a folder on one."));
            }
        }
    }

private:
    HttpReply head(const QString& file) const {
        QUrl url = addressOf(name_, commit_.isEmpty() ? name_.revision : commit_, file);
        for (int hops = 0;; ++hops) {
            const HttpReply reply = exchange({url, hubToken()}, progress_);
            if (reply.status >= 500 || reply.status == 429) {
                refuse(name_, reply);
            }
            // A renamed model leads on within the hub. A redirect to the storage says all there is.
            const QUrl next = url.resolved(reply.header("location"));
            if (reply.status / 100 != 3 || next.scheme() != url.scheme() ||
                next.authority() != url.authority() || hops == 8) {
                return reply;
            }
            url = next;
        }
    }

    HubName name_;
    QString commit_;
    const Progress& progress_;
};

} // namespace

std::int64_t Download::size() const {
    std::int64_t bytes = 0;
    for (const HubFile& file : weights) {
        bytes += file.size;
    }
    return bytes;
}

std::int64_t Download::bytesToGet() const {
    std::int64_t bytes = size();
    for (const HubFile& file : weights) {
        bytes -= Blob::bytesHeld(name, file);
    }
    return bytes;
}

Download planDownload(const HubName& name, const Progress& progress) {
    if (QStringList{"1", "on", "yes", "true"}.contains(
            qEnvironmentVariable("HF_HUB_OFFLINE").toLower())) {
        throw Error(fill(Text::tr("“%1” is not wholly in the cache, and HF_HUB_OFFLINE is set."),
                         name.text()),
                    {hubCacheFolder().path()});
    }
    const Progress looking = progress.part(0, 0, Text::tr("Asking the hub"));
    Repository repository(name, {}, looking);
    const auto lacks = [&](const QString& file) {
        return Error(fill(Text::tr("“%1” has no %2."), name.text(), file), {},
                     Text::tr("The engine reads transformers' checkpoints in safetensors."));
    };
    // tokenizer.json comes last, because the cache counts as whole by it.
    for (const QString file : {"config.json", "model.safetensors.index.json",
                               "generation_config.json", "preprocessor_config.json",
                               "tokenizer_config.json", "chat_template.jinja", "tokenizer.json"}) {
        looking.report(0, 1);
        if (const auto found = repository.find(file)) {
            constexpr std::int64_t largest = 100'000'000;
            if (found->size > largest) {
                throw Error(
                    fill(Text::tr("The hub's %1 is larger than the limit of 100 MB."), file));
            }
            repository.get(*found, looking);
        } else if (file == u"tokenizer.json") {
            throw lacks(file);
        }
    }
    Download download{name, repository.commit()};
    const QStringList shards = weightFilesOf(download.snapshot());
    for (const QString& file : shards.empty() ? QStringList{"model.safetensors"} : shards) {
        const auto found = repository.find(file);
        if (!found) {
            throw lacks(file);
        }
        download.weights.push_back(*found);
    }
    return download;
}

void downloadWeights(const Download& download, const Progress& progress) {
    const QDir folder = download.name.folder();
    if (const qint64 room = QStorageInfo(folder).bytesAvailable();
        room >= 0 && room < download.bytesToGet()) {
        throw Error(fill(Text::tr("The model needs %1 more, and the disk has %2 free."),
                         sizeText(download.bytesToGet()), sizeText(room)),
                    {folder.path()},
                    Text::tr("Free some space, or set HF_HUB_CACHE to another folder."));
    }
    const Repository repository(download.name, download.commit, progress);
    const auto total = static_cast<double>(std::max<std::int64_t>(download.size(), 1));
    const QString stage = fill(Text::tr("Downloading %1"), sizeText(download.size()));
    double done = 0;
    for (const HubFile& file : download.weights) {
        const double before = std::exchange(done, done + static_cast<double>(file.size));
        repository.get(file, progress.part(before / total, done / total, stage));
    }
    if (!isCommit(download.name.revision)) {
        writeWhole(folder.filePath("refs/" + download.name.revision),
                   [&](QIODevice& out) { out.write(download.commit.toLatin1()); });
    }
}

} // namespace eagle
