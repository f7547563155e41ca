#include "core/services/model_list.h"

#include "core/domain/error.h"
#include "core/platform/small_files.h"

#include <QSettings>

namespace eagle {
namespace {

QSettings modelSettings() {
    return QSettings("eagle", "models");
}

QJsonObject configOf(const ModelFiles& files) {
    return files.base.isEmpty() ? QJsonObject() : jsonIn(QDir(files.base).filePath("config.json"));
}

ListedModel listed(const QString& given, const QString& note, bool remembered) {
    try {
        const ModelFiles files = ModelFiles::find(given);
        const bool ready = !files.base.isEmpty();
        const bool sees = !ready || configOf(files).contains("vision_config");
        return {given,         files.name,
                files.kind(),  sees ? note : Text::tr("Reads text only, and cannot see a clip."),
                files.bytes(), ready,
                sees,          files.checkpoint.has_value(),
                remembered,    !ready && isPartlyDownloaded(*files.hub)};
    } catch (const Error& error) {
        return {given,     QFileInfo(given).fileName(), {}, error.text(), 0, false, true, false,
                remembered};
    }
}

} // namespace

std::vector<ListedModel> listModels(const QString& also) {
    std::vector<ListedModel> models;
    const auto add = [&](const QString& given, const QString& note, bool remembered) {
        if (std::ranges::count(models, given, &ListedModel::given) == 0) {
            models.push_back(listed(given, note, remembered));
        }
    };
    for (const auto& [name, note] :
         {std::pair(defaultModel, Text::tr("The default. Runs on any machine.")),
          {"HuggingFaceTB/SmolVLM2-256M-Video-Instruct",
           Text::tr("The smallest, for trying things out.")},
          {"Qwen/Qwen3-VL-2B-Instruct", Text::tr("Stronger, for a laptop with 16 GB.")},
          {"Qwen/Qwen3-VL-4B-Instruct", Text::tr("The strongest here, for a GPU.")},
          {"llava-hf/llava-1.5-7b-hf", Text::tr("The smaller sibling of the paper's base.")},
          {"llava-hf/llava-1.5-13b-hf",
           Text::tr("The paper's base, without the paper's training.")}}) {
        add(name, note, false);
    }
    for (const QString& given : modelSettings().value("added").toStringList()) {
        add(given, {}, true);
    }
    for (const HubName& name : cachedNames()) {
        const QString type =
            configOf({.base = cachedSnapshot(name).value_or("")})["model_type"].toString();
        if (protocol::familyOf(type.toStdString())) {
            add(name.text(), {}, false);
        }
    }
    add(also, {}, false);
    return models;
}

void rememberModel(const QString& given, bool listed) {
    QSettings settings = modelSettings();
    QStringList added = settings.value("added").toStringList();
    added.removeAll(given);
    settings.setValue("added", listed ? added << given : added);
}

} // namespace eagle
