#include "core/services/hub_cache.h"

#include "core/platform/small_files.h"
#include "core/platform/system.h"

#include <QRegularExpression>

#include <set>

namespace eagle {
namespace {

QString firstSet(std::initializer_list<const char*> variables, const QString& otherwise) {
    for (const char* variable : variables) {
        if (const QString value = qEnvironmentVariable(variable); !value.isEmpty()) {
            return withHomeExpanded(value);
        }
    }
    return otherwise;
}

QString hubHome() {
    return firstSet({"HF_HOME"},
                    firstSet({"XDG_CACHE_HOME"}, QDir::homePath() + "/.cache") + "/huggingface");
}

} // namespace

std::optional<HubName> HubName::parse(const QString& text) {
    const HubName name{text.section('@', 0, 0), text.contains('@') ? text.section('@', 1) : "main"};
    const QStringList parts = name.repository.split('/');
    return parts.size() == 2 && std::ranges::all_of(parts, isPlainFileName) &&
                   !name.repository.contains("--") && isPlainFileName(name.revision)
               ? std::optional(name)
               : std::nullopt;
}

QDir HubName::folder() const {
    return hubCacheFolder().filePath("models--" + QString(repository).replace('/', "--"));
}

QDir hubCacheFolder() {
    return QDir(firstSet({"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"}, hubHome() + "/hub"))
        .absolutePath();
}

QString hubToken() {
    const QString token = firstSet({"HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"}, {});
    return (token.isEmpty()
                ? QString(startOfFile(firstSet({"HF_TOKEN_PATH"}, hubHome() + "/token")))
                : token)
        .simplified();
}

bool isPlainFileName(const QString& text) {
    static const QRegularExpression plain("\\A[A-Za-z0-9_][A-Za-z0-9_.-]{0,199}\\z");
    return plain.match(text).hasMatch();
}

bool isCommit(const QString& text) {
    static const QRegularExpression commit("\\A[0-9a-f]{40}\\z");
    return commit.match(text).hasMatch();
}

QStringList weightFilesOf(const QDir& model) {
    if (model.exists("model.safetensors")) {
        return {"model.safetensors"};
    }
    std::set<QString> shards;
    const QJsonObject index = jsonIn(model.filePath("model.safetensors.index.json"));
    for (const auto shard : index["weight_map"].toObject()) {
        shards.insert(shard.toString());
    }
    return std::ranges::all_of(shards, isPlainFileName) ? QStringList(shards.begin(), shards.end())
                                                        : QStringList();
}

std::optional<QString> cachedSnapshot(const HubName& name) {
    const QString commit =
        isCommit(name.revision)
            ? name.revision
            : startOfFile(name.folder().filePath("refs/" + name.revision)).trimmed();
    const QDir snapshot(name.folder().filePath("snapshots/" + commit));
    const QStringList weights = isCommit(commit) ? weightFilesOf(snapshot) : QStringList();
    const auto there = [&](const QString& file) { return snapshot.exists(file); };
    return !weights.empty() && std::ranges::all_of(
                                   weights + QStringList{"config.json", "tokenizer.json"}, there)
               ? std::optional(snapshot.path())
               : std::nullopt;
}

bool isPartlyDownloaded(const HubName& name) {
    return !QDir(name.folder().filePath("blobs")).entryList({'*' + QString(partialSuffix)}).empty();
}

std::vector<HubName> cachedNames() {
    std::vector<HubName> names;
    for (const QString& folder :
         hubCacheFolder().entryList({"models--*"}, QDir::Dirs, QDir::Name)) {
        if (const auto name = HubName::parse(folder.mid(8).replace("--", "/"))) {
            names.push_back(*name);
        }
    }
    return names;
}

} // namespace eagle
