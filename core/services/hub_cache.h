#pragma once

// Hugging Face's cache on the disk, as its own clients lay it out and share it.

#include <QDir>

#include <optional>

namespace eagle {

/// "ORG/NAME", or "ORG/NAME@REVISION".
struct HubName {
    QString repository;
    QString revision = "main";

    static std::optional<HubName> parse(const QString& text);
    QString text() const { return revision == u"main" ? repository : repository + '@' + revision; }
    /// Its part of the cache: blobs/, snapshots/ and refs/.
    QDir folder() const;
};

/// By HF_HUB_CACHE, HUGGINGFACE_HUB_CACHE, HF_HOME or XDG_CACHE_HOME.
QDir hubCacheFolder();
/// By HF_TOKEN, HUGGING_FACE_HUB_TOKEN, or the file that `hf auth login` writes. May be empty.
QString hubToken();

/// Whether text from a server or a file is safe as one part of a path.
bool isPlainFileName(const QString& text);
bool isCommit(const QString& text);

/// The safetensors files that a model's folder should hold. Empty if it does not say.
QStringList weightFilesOf(const QDir& model);
/// The snapshot's folder, if the cache holds all that the engine needs.
std::optional<QString> cachedSnapshot(const HubName& name);
/// The ending of a blob that has not wholly arrived.
constexpr const char* partialSuffix = ".eagle-partial";
bool isPartlyDownloaded(const HubName& name);
/// Every model that has a part in the cache.
std::vector<HubName> cachedNames();

} // namespace eagle
