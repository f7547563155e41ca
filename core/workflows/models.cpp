#include "core/workflows/models.h"

#include "core/domain/error.h"
#include "core/platform/staged_output.h"
#include "core/services/model_list.h"

namespace eagle {
namespace {

struct Inspected {
    ModelFiles files;
    protocol::Opened opened;
};

Inspected inspect(Engine& engine, const ModelChoice& choice, ModelFiles files,
                  const Progress& progress) {
    const auto opening = [&] {
        protocol::Open open = choice.opening(files);
        open.device = "cpu";
        open.anySize = true;
        return open;
    };
    ensureDownloaded(engine, files, opening(), progress);
    return {files, openModel(engine, opening(), progress)};
}

} // namespace

protocol::Open ModelChoice::opening(const ModelFiles& files) const {
    protocol::Open open{.base = files.base.toStdString(),
                        .layout = {pooled.value_or(false), tokensPerFrame},
                        .precision = precision.toStdString(),
                        .device = device.toStdString()};
    if (const auto& checkpoint = files.checkpoint) {
        const protocol::Layout own = checkpoint->layout;
        if (pooled.value_or(own.pooled) != own.pooled ||
            (tokensPerFrame > 0 && tokensPerFrame != own.tokensPerFrame)) {
            throw Error(fill(Text::tr("This checkpoint has the form “%1” and %2 tokens a frame, "
                                      "which cannot be changed."),
                             QString(own.pooled ? "pool" : "concat"), own.tokensPerFrame),
                        {files.given});
        }
        open.layout = own;
        open.adapters = QDir(files.given).filePath(Checkpoint::tensorsFile).toStdString();
        open.adapterWidth = checkpoint->adapterWidth;
    }
    return open;
}

QStringList ModelChoice::arguments() const {
    QStringList options{"--model=" + model};
    if (pooled) {
        options << (*pooled ? "--form=pool" : "--form=concat");
    }
    if (tokensPerFrame > 0) {
        options << "--tokens-per-frame=" + QString::number(tokensPerFrame);
    }
    return options;
}

protocol::Opened openModel(Engine& engine, const protocol::Open& opening,
                           const Progress& progress) {
    const Progress checking = progress.part(0, 0, Text::tr("Checking the model"));
    checking.report(0, 1);
    protocol::Opened opened;
    engine.await(engine.send(opening), checking,
                 [&](const auto& event) { opened = std::get<protocol::Opened>(event); });
    return opened;
}

void ensureDownloaded(Engine& engine, ModelFiles& files, protocol::Open opening,
                      const Progress& progress) {
    if (!files.base.isEmpty()) {
        return;
    }
    const Download download = planDownload(*files.hub, progress);
    opening.base = download.snapshot().toStdString();
    opening.withoutTensors = true;
    openModel(engine, opening, progress);
    const std::int64_t rest = download.bytesToGet();
    const QString amount =
        rest == download.size()
            ? sizeText(rest)
            : fill(Text::tr("the last %1 of %2"), sizeText(rest), sizeText(download.size()));
    progress.tell(fill(Text::tr("Downloading %1 (%2) into %3."), files.hub->text(), amount,
                       hubCacheFolder().path()));
    downloadWeights(download, progress);
    files.base = download.snapshot();
}

std::optional<Download> sizeUpModel(const QString& model, const Progress& progress) {
    const ModelFiles files = ModelFiles::find(model);
    return files.base.isEmpty() ? std::optional(planDownload(*files.hub, progress)) : std::nullopt;
}

ModelFiles getModel(const QString& model, const Progress& progress) {
    const ModelFiles found = ModelFiles::find(model);
    Engine engine;
    ModelFiles files = inspect(engine, {model}, found, progress).files;
    rememberModel(files.given);
    return files;
}

ModelFiles createCheckpoint(const QString& folder, const ModelChoice& base, int adapterWidth,
                            const Progress& progress) {
    const QFileInfo place(folder);
    if (folder.isEmpty() ||
        (place.exists() && !(place.isDir() && QDir(folder).isEmpty(QDir::AllEntries | QDir::Hidden |
                                                                   QDir::NoDotAndDotDot)))) {
        throw Error(Text::tr("A checkpoint needs a new or empty folder."), {folder});
    }
    const ModelFiles found = ModelFiles::find(base.model);
    if (found.checkpoint) {
        throw Error(Text::tr("This is an EAGLE checkpoint itself."), {found.given},
                    Text::tr("Choose a base model."));
    }
    Engine engine;
    const auto [files, opened] = inspect(engine, base, found, progress);
    StagedFolder staged(folder);
    engine.await(engine.send(protocol::Create{staged.path(Checkpoint::tensorsFile).toStdString(),
                                              adapterWidth}),
                 progress);
    const QString pinned = files.hub
                               ? files.hub->repository + '@' + QFileInfo(files.base).fileName()
                               : QDir(files.base).canonicalPath();
    Checkpoint{pinned, opened.layout, adapterWidth}.write(staged.path());
    staged.commit();
    ModelFiles created = ModelFiles::find(place.absoluteFilePath());
    rememberModel(created.given);
    return created;
}

} // namespace eagle
