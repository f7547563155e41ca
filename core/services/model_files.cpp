#include "core/services/model_files.h"

#include "core/domain/error.h"
#include "core/media/video_index.h"
#include "core/platform/small_files.h"
#include "core/platform/system.h"

#include <QCryptographicHash>

namespace eagle {
namespace {

constexpr int checkpointFormat = 1;

bool isPath(const QString& text) {
    return text.startsWith('/') || text.startsWith('.');
}

QStringList filesOf(const ModelFiles& model) {
    QStringList files;
    for (const QString& file : model.base.isEmpty() ? QStringList() : weightFilesOf(model.base)) {
        files << QDir(model.base).filePath(file);
    }
    if (model.checkpoint) {
        files << QDir(model.given).filePath(Checkpoint::tensorsFile);
    }
    return files;
}

} // namespace

std::optional<Checkpoint> Checkpoint::in(const QDir& folder) {
    const QString path = folder.filePath("eagle.json");
    if (!QFile::exists(path)) {
        return {};
    }
    const QJsonObject json = jsonIn(path);
    if (json["format"].toInt() > checkpointFormat) {
        throw Error(Text::tr("A newer EAGLE Workbench wrote this checkpoint."), {path},
                    Text::tr("Update to use it."));
    }
    const QString base = json["base"].toString();
    const QString form = json["form"].toString();
    Checkpoint checkpoint{
        isPath(base) ? QDir::cleanPath(QDir(folder.canonicalPath()).filePath(base)) : base,
        {form == u"pool", json["tokens_per_frame"].toInt()},
        json["adapter_width"].toInt(),
        json["steps"].toInteger()};
    if (json["format"] != checkpointFormat || (!isPath(base) && !HubName::parse(base)) ||
        (form != u"pool" && form != u"concat") || checkpoint.layout.tokensPerFrame < 1 ||
        checkpoint.adapterWidth < 1) {
        throw Error(Text::tr("This is damaged. It must be a JSON object with format, base, form, "
                             "tokens_per_frame and adapter_width."),
                    {path});
    }
    return checkpoint;
}

void Checkpoint::write(const QDir& folder) const {
    const QString relative = QDir(folder.canonicalPath()).relativeFilePath(base);
    writeJson(folder.filePath("eagle.json"), {{"format", checkpointFormat},
                                              {"base", !isPath(base)      ? base
                                                       : isPath(relative) ? relative
                                                                          : "./" + relative},
                                              {"form", layout.pooled ? "pool" : "concat"},
                                              {"tokens_per_frame", layout.tokensPerFrame},
                                              {"adapter_width", adapterWidth},
                                              {"steps", qint64(steps)}});
}

ModelFiles ModelFiles::find(const QString& model) {
    const QFileInfo folder(withHomeExpanded(model));
    ModelFiles files{model, model};
    if (folder.isDir()) {
        files.given = QDir::cleanPath(folder.absoluteFilePath());
        files.name = QFileInfo(files.given).fileName();
        files.checkpoint = Checkpoint::in(files.given);
    }
    const QString base = files.checkpoint ? files.checkpoint->base : files.given;
    if (isPath(base) && QFileInfo(base).isDir()) {
        files.base = base;
        return files;
    }
    files.hub = HubName::parse(base);
    if (!files.hub) {
        const std::vector<HubName> cached = cachedNames();
        const auto meant = std::ranges::find(
            cached, model, [](const HubName& name) { return name.repository.section('/', 1); });
        throw files.checkpoint
            ? Error(fill(Text::tr("Its base is no longer at %1."), base), {files.given},
                    Text::tr("Move it back, or correct “base” in eagle.json."))
            : Error(fill(Text::tr("“%1” is neither a folder nor a hub name such as %2."), model,
                         meant == cached.end() ? defaultModel : meant->repository));
    }
    files.base = cachedSnapshot(*files.hub).value_or("");
    return files;
}

QString ModelFiles::baseName() const {
    return hub ? hub->repository : QFileInfo(base).fileName();
}

QString ModelFiles::kind() const {
    if (!checkpoint) {
        return Text::tr("Base model, not trained as EAGLE");
    }
    const QString form = checkpoint->layout.pooled ? "EAGLE-pool" : "EAGLE";
    return checkpoint->steps > 0
               ? fill(Text::tr("%1 on %2, trained for %3 steps"), form, baseName(),
                      checkpoint->steps)
               : fill(Text::tr("%1 on %2, untrained: it answers as its base does"), form,
                      baseName());
}

std::int64_t ModelFiles::bytes() const {
    std::int64_t total = 0;
    for (const QString& file : filesOf(*this)) {
        total += QFileInfo(file).size();
    }
    return total;
}

QString ModelFiles::fingerprint() const {
    QCryptographicHash hash(QCryptographicHash::Sha1);
    for (const QString& file : filesOf(*this) + QStringList{QDir(base).filePath("config.json")}) {
        // Densely, because fine-tuning may have changed only some of the tensors.
        hash.addData(fingerprintOf(file, 1024).toLatin1());
    }
    return hash.result().toHex().left(16);
}

} // namespace eagle
