#include "app/workbench/models/models.h"

#include "app/workbench/widgets/form_dialog.h"

#include <QSettings>

namespace eagle {

Models::Models(QWidget* window, Tasks& tasks, Jobs& jobs)
    : window_(window), tasks_(tasks), jobs_(jobs) {
    const QSettings saved;
    ModelChoice& choice = settings_.choice;
    choice.model = saved.value("model/name", choice.model).toString();
    choice.pooled = saved.value("model/pooled").toBool() ? std::optional(true) : std::nullopt;
    choice.tokensPerFrame = saved.value("model/tokensPerFrame").toInt();
    choice.precision = saved.value("model/precision", choice.precision).toString();
    choice.device = saved.value("model/device", choice.device).toString();
    settings_.maxTokens = saved.value("model/maxTokens", settings_.maxTokens).toInt();
    connect(&jobs_, &Jobs::ended, this, &Models::refresh);
}

const std::vector<ListedModel>& Models::list() {
    if (list_.empty()) {
        list_ = listModels(settings_.choice.model);
        // Until the user has chosen, one that is here beats one that is not.
        const auto here = std::ranges::find_if(
            list_, [](const ListedModel& each) { return each.ready && each.sees; });
        if (here != list_.end() && !QSettings().contains("model/name")) {
            settings_.choice.model = here->given;
        }
    }
    return list_;
}

const ListedModel& Models::chosen() {
    list();
    return *std::ranges::find(list_, settings_.choice.model, &ListedModel::given);
}

void Models::refresh() {
    list_.clear();
    Q_EMIT changed();
}

void Models::setSettings(const Settings& settings) {
    settings_ = settings;
    QSettings saved;
    saved.setValue("model/name", settings.choice.model);
    saved.setValue("model/pooled", settings.choice.pooled.value_or(false));
    saved.setValue("model/tokensPerFrame", settings.choice.tokensPerFrame);
    saved.setValue("model/precision", settings.choice.precision);
    saved.setValue("model/device", settings.choice.device);
    saved.setValue("model/maxTokens", settings.maxTokens);
    refresh();
}

void Models::choose(const QString& model) {
    if (const ModelChoice& now = settings_.choice; model != now.model) {
        setSettings({{.model = model, .precision = now.precision, .device = now.device},
                     settings_.maxTokens});
    }
}

void Models::startAndChoose(const QString& title, const QStringList& options,
                            const QString& model) {
    jobs_.start({.title = title,
                 .arguments = QStringList{"models"} + options,
                 .onProject = false,
                 .then = [this, model](Message&) { choose(model); }});
}

void Models::get(const QString& model) {
    tasks_.start(tr("Asking the hub"), [this, model](const Progress& progress) -> Tasks::Sequel {
        const std::optional<Download> download = sizeUpModel(model, progress);
        const ModelFiles files = ModelFiles::find(model);
        const auto start = [this, files](const QString& title) {
            startAndChoose(fill(title, files.name), {"--get=" + files.given}, files.given);
        };
        if (!download) {
            return [start] { start(tr("Check %1")); };
        }
        return [this, start, download, rest = download->bytesToGet()] {
            auto* dialog = new FormDialog(window_, tr("Download a model"), tr("Download"));
            dialog->addFact(tr("Model"), download->name.repository);
            dialog->addFact(tr("Size"), rest == download->size()
                                            ? sizeText(rest)
                                            : fill(tr("%1, of which %2 are still to come"),
                                                   sizeText(download->size()), sizeText(rest)));
            dialog->addFact(tr("Into"), hubCacheFolder().path());
            dialog->explain(tr("It runs as a job, which you can stop and resume. The model's own "
                               "licence, on its page at the hub, covers its use."));
            dialog->ask([start] { start(tr("Download %1")); });
        };
    });
}

void Models::create(const QString& folder, const ModelChoice& base, int adapterWidth) {
    startAndChoose(
        fill(tr("Create the checkpoint %1"), QFileInfo(folder).fileName()),
        QStringList{"--create=" + folder, "--adapter-width=" + QString::number(adapterWidth)} +
            base.arguments(),
        folder);
}

bool Models::gettingChosen() const {
    return std::ranges::any_of(jobs_.all(), [this](const Job& job) {
        return job.state == Job::State::Running &&
               job.arguments.contains("--get=" + settings_.choice.model);
    });
}

} // namespace eagle
