#include "app/cli/model_options.h"
#include "core/services/model_list.h"

namespace eagle::cli {
namespace {

Reply modelReply(const ModelFiles& files) {
    return {fill(files.checkpoint ? Text::tr("%1 is ready (%2 with its base). %3.")
                                  : Text::tr("%1 is ready (%2). %3."),
                 files.given, sizeText(files.bytes()), files.kind()),
            {{"model", files.given},
             {"kind", files.kind()},
             {"bytes", qint64(files.bytes())},
             {"folder", files.base}}};
}

Reply allModels() {
    QStringList lines;
    QJsonArray models;
    for (const ListedModel& model : listModels()) {
        QStringList facts{model.ready   ? sizeText(model.bytes) + '.'
                          : model.begun ? Text::tr("Partly downloaded.")
                                        : Text::tr("Not here."),
                          model.kind.isEmpty() ? "" : model.kind + '.', model.note};
        lines << model.given + "\n  " + facts.join(' ').simplified();
        models << QJsonObject{{"model", model.given}, {"kind", model.kind},
                              {"note", model.note},   {"ready", model.ready},
                              {"sees", model.sees},   {"bytes", qint64(model.bytes)}};
    }
    return {lines.join('\n'), {{"models", models}}};
}

Reply models(const Call& call) {
    if (std::ranges::count_if(std::array{"--get", "--size", "--create", "--forget"},
                              [&](const char* option) { return call.has(option); }) > 1) {
        throw UsageError(Text::tr("Give only one of --get, --size, --create and --forget."));
    }
    if (call.has("--create")) {
        return modelReply(createCheckpoint(
            call.text("--create"), modelChoiceOf(call),
            call.positive("--adapter-width").value_or(usualAdapterWidth), call.progress));
    }
    for (const char* option : {"--model", "--form", "--tokens-per-frame", "--adapter-width"}) {
        if (call.has(option)) {
            throw UsageError(Text::tr("It goes with --create."), {option});
        }
    }
    if (call.has("--get")) {
        return modelReply(getModel(call.text("--get"), call.progress));
    }
    if (call.has("--size")) {
        const auto download = sizeUpModel(call.text("--size"), call.progress);
        const qint64 bytes =
            download ? download->size() : ModelFiles::find(call.text("--size")).bytes();
        const qint64 rest = download ? download->bytesToGet() : 0;
        return {fill(Text::tr("Its weights are %1. Still to download: %2."), sizeText(bytes),
                     sizeText(rest)),
                {{"bytes", bytes}, {"bytes_to_get", rest}}};
    }
    if (call.has("--forget")) {
        rememberModel(call.text("--forget"), false);
        rememberModel(QDir::cleanPath(QFileInfo(call.text("--forget")).absoluteFilePath()), false);
    }
    return allModels();
}

} // namespace

Verb modelsVerb() {
    Parameters parameters = withModel(
        {{"--size", Parameter::Optional, "M", "Say how much there is to download"},
         {"--get", Parameter::Optional, "M",
          "Download a hub model or take a folder, check it, and list it"},
         {"--forget", Parameter::Optional, "M", "Take it off the list, and leave its files"},
         {"--create", Parameter::Optional, "FOLDER",
          "Make an untrained EAGLE checkpoint on --model"},
         {"--adapter-width", Parameter::Optional, "N", "For --create; 64 by default"}});
    parameters.push_back(backgroundParameter);
    return {"models", "List, download and create models", parameters, models};
}

} // namespace eagle::cli
