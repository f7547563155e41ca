#pragma once

#include "app/workbench/document/jobs.h"
#include "app/workbench/document/tasks.h"
#include "core/services/model_list.h"
#include "core/workflows/models.h"

namespace eagle {

/// The models that this user can run, the one that they have chosen, and getting more.
class Models : public QObject {
    Q_OBJECT
public:
    /// They are kept in the user's settings.
    struct Settings {
        ModelChoice choice;
        int maxTokens = protocol::Sampling().maxTokens;
    };

    /// Dialogs open over `window`.
    Models(QWidget* window, Tasks& tasks, Jobs& jobs);

    QWidget* window() const { return window_; }
    Jobs& jobs() const { return jobs_; }
    /// It always holds the chosen model. It is read when it is first needed.
    const std::vector<ListedModel>& list();
    const ListedModel& chosen();
    void refresh();

    const Settings& settings() const { return settings_; }
    void setSettings(const Settings& settings);
    /// Also sets the form and the tokens a frame back to the model's own.
    void choose(const QString& model);

    /// Shows the size and asks, if there is anything to download. Then a job gets and checks the
    /// model, and it becomes the chosen one.
    void get(const QString& model);
    void create(const QString& folder, const ModelChoice& base, int adapterWidth);
    /// Whether a job is getting the chosen model.
    bool gettingChosen() const;

Q_SIGNALS:
    void changed();

private:
    void startAndChoose(const QString& title, const QStringList& options, const QString& model);

    QWidget* window_;
    Tasks& tasks_;
    Jobs& jobs_;
    Settings settings_;
    std::vector<ListedModel> list_;
};

} // namespace eagle
