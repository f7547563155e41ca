// MainWindow's own commands.

#include "app/workbench/data/data_dialogs.h"
#include "app/workbench/data/data_page.h"
#include "app/workbench/models/model_dialogs.h"
#include "app/workbench/review/review_page.h"
#include "app/workbench/shell/dialogs.h"
#include "app/workbench/shell/drawer.h"
#include "app/workbench/shell/main_window.h"
#include "app/workbench/widgets/theme.h"
#include "app/workbench/writing/writing_commands.h"
#include "core/formats/registry.h"
#include "core/media/video_index.h"

#include <QApplication>

#include <QFileDialog>
#include <QSettings>

namespace eagle {

void MainWindow::addFileCommands() {
    Commands& commands = *commands_;
    const auto needsProject = [this] { return document_ ? QString() : tr("No project is open."); };
    const auto needsVideo = [this] {
        return state_ && state_->labels().video.id ? QString()
                                                   : tr("Import videos or labels first.");
    };
    const auto needsRest = [this] {
        return tasks_->busy() ? tr("Wait for the running task, or cancel it.") : QString();
    };
    const auto lastFolder = [] {
        return QFileInfo(QSettings().value("lastProject", QDir::home().filePath("x")).toString())
            .path();
    };
    const QString projects = tr("EAGLE projects (*.eagle)");
    const auto import = [this](const QStringList& paths) {
        if (!paths.value(0).isEmpty()) {
            QSettings().setValue("importFolder", QFileInfo(paths.front()).path());
            later([this, paths] { importPaths(paths, true); });
        }
    };

    commands.section(tr("&File"));
    commands.add({"new", tr("New project…"), "Ctrl+N", "file-earmark-plus",
                  [=, this] {
                      QString path = QFileDialog::getSaveFileName(
                          this, tr("New project"), lastFolder(), projects, nullptr,
                          QFileDialog::DontConfirmOverwrite);
                      if (!path.isEmpty()) {
                          path += path.endsWith(".eagle") ? "" : ".eagle";
                          Project::create(path);
                          later([this, path] { openProject(path); });
                      }
                  },
                  needsRest});
    commands.add({"open", tr("Open a project…"), "Ctrl+O", "folder2-open",
                  [=, this] {
                      if (const QString path = QFileDialog::getOpenFileName(
                              this, tr("Open a project"), lastFolder(), projects);
                          !path.isEmpty()) {
                          later([this, path] { openProject(path); });
                      }
                  },
                  needsRest});
    commands.add({"demo",
                  tr("Open the demo"),
                  {},
                  "play-fill",
                  [this] { later([this] { openDemo(); }); },
                  needsRest});

    commands.section(tr("&File"));
    commands.add({"import", tr("Import files…"), "Ctrl+I", "box-arrow-in-down", [this, import] {
                      const QString filter =
                          fill(tr("Videos and labels (*.%1);;All files (*)"),
                               (videoSuffixes() + labelSuffixes() + recipeSuffixes()).join(" *."));
                      import(QFileDialog::getOpenFileNames(
                          this, tr("Import"), QSettings().value("importFolder").toString(), filter,
                          nullptr, QFileDialog::HideNameFilterDetails));
                  }});
    commands.add(
        {"importFolder", tr("Import a folder…"), "Ctrl+Shift+I", "folder2-open", [this, import] {
             import({QFileDialog::getExistingDirectory(
                 this, tr("Import a folder"), QSettings().value("importFolder").toString())});
         }});
    commands.add({"relink",
                  tr("Relink moved videos…"),
                  {},
                  "link-45deg",
                  [this] { chooseRelinkFolder(); },
                  needsProject});
    commands.add({"clipRules",
                  tr("Clip lengths…"),
                  {},
                  {},
                  [this] {
                      askClipRules(
                          this, document_->overview().rules,
                          [this](const ClipRules& rules) { projectTasks_->setRules(rules); });
                  },
                  needsProject});

    commands.section(tr("&File"));
    commands.add({"generate", tr("Generate pairs for this video"), "Ctrl+G", "chat-square-text",
                  [this] { projectTasks_->generate({.videos = {state_->labels().video.name}}); },
                  needsVideo});
    commands.add({"generateAll",
                  tr("Generate pairs for all videos"),
                  "Ctrl+Shift+G",
                  {},
                  [this] { projectTasks_->generate({}); },
                  needsVideo});
    commands.add({"templates",
                  tr("Generate pairs by templates…"),
                  {},
                  {},
                  [this] {
                      askTemplateScope(this, *state_, [this](const Selection& selection) {
                          projectTasks_->generate(selection);
                      });
                  },
                  needsVideo});
    commands.add({"check",
                  tr("Check all pairs"),
                  {},
                  {},
                  [this] { projectTasks_->check(false); },
                  needsVideo});
    commands.add({"repairAll",
                  tr("Check and repair all pairs"),
                  {},
                  {},
                  [this] { projectTasks_->check(true); },
                  needsVideo});
    commands.add({"synonyms",
                  tr("Synonyms…"),
                  {},
                  {},
                  [this] {
                      askSynonyms(this, state_->labels().vocabulary, [this](const QString& text) {
                          projectTasks_->setSynonyms(text);
                      });
                  },
                  needsVideo});
    commands.add({"export", tr("Export…"), "Ctrl+E", "box-arrow-up",
                  [this] {
                      review_->finishEditing();
                      askExportOptions(this, *state_, [this](const ExportRequest& request) {
                          projectTasks_->exportTo(request);
                      });
                  },
                  needsVideo});

    commands.section(tr("&File"));
    commands.add({"quit", tr("Quit"), "Ctrl+Q", {}, [this] { close(); }});

    commands.section(tr("&Edit"));
    commands.add({"undo",
                  tr("Undo"),
                  "Ctrl+Z",
                  "arrow-counterclockwise",
                  [this] { document_->undo(); },
                  needsProject,
                  {},
                  true});
    commands.add({"redo",
                  tr("Redo"),
                  "Ctrl+Shift+Z Ctrl+Y",
                  "arrow-clockwise",
                  [this] { document_->redo(); },
                  needsProject,
                  {},
                  true});
    commands.section(tr("&View"));
}

void MainWindow::addDataCommands() {
    const auto needsVideos = [this] {
        return document_->overview().videos.empty() ? tr("Import videos or labels first.")
                                                    : QString();
    };
    commands_->section(tr("&Data"));
    commands_->add({"drawSplits",
                    tr("Draw splits…"),
                    {},
                    "pie-chart",
                    [this] {
                        askSplitRules(this, document_->overview().videos,
                                      std::bind_front(&ProjectTasks::split, projectTasks_.get()));
                    },
                    needsVideos});
    commands_->add({"assignVideos",
                    tr("Set a split, participant or place by hand…"),
                    {},
                    "people",
                    [this] {
                        askAssignment(this, document_->overview().videos,
                                      std::bind_front(&ProjectTasks::assign, projectTasks_.get()));
                    },
                    needsVideos});
    commands_->confineTo(tr("Data"));
    commands_->add({"sample",
                    tr("Sample clips…"),
                    {},
                    "dice-5",
                    [this] {
                        askQuotas(this, data_->census(),
                                  std::bind_front(&ProjectTasks::sample, projectTasks_.get()));
                    },
                    [this] {
                        return data_->census().empty() ? tr("The clips are still being counted.")
                                                       : QString();
                    }});
    commands_->confineTo({});
}

void MainWindow::addModelCommands() {
    commands_->section(tr("M&odels"));
    commands_->add({"models", tr("List of models…"), "Ctrl+Shift+M", "sliders",
                    [this] { showModelList(*models_); }});
    if (state_) {
        addWritingCommands(*commands_, *state_, *models_);
        commands_->section(tr("M&odels"));
    }
    commands_->add({"infer", tr("Answer the pairs' questions…"), "Ctrl+R", "robot",
                    [this] {
                        review_->finishEditing();
                        models_->refresh();
                        models_->chosen().ready ? askInferOptions(*models_, *state_)
                                                : showModelList(*models_);
                    },
                    [this] {
                        return state_ && state_->labels().video.id
                                   ? QString()
                                   : tr("Import videos or labels first.");
                    }});
}

void MainWindow::addViewCommands() {
    const auto light = [] { return Colours::isLight(QApplication::palette()); };
    commands_->section(tr("&View"));
    commands_->add({"light",
                    tr("Light theme"),
                    {},
                    "sun",
                    [light] {
                        QSettings().setValue("lightTheme", !light());
                        applyTheme(light() ? Theme::Dark : Theme::Light);
                    },
                    {},
                    light});
    commands_->add({"drawer", tr("Show or hide jobs and messages"), "Ctrl+J", {}, [this] {
                        drawer_->setVisible(drawer_->isHidden());
                    }});
    commands_->section(tr("&Help"));
    commands_->add(
        {"keys", tr("List the keys"), "F1", "keyboard", [this] { showKeyList(this, *commands_); }});
}

} // namespace eagle
