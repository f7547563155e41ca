#include "app/workbench/models/model_dialogs.h"

#include "app/workbench/widgets/form_dialog.h"
#include "app/workbench/widgets/icons.h"
#include "app/workbench/widgets/theme.h"
#include "core/platform/system.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTreeWidget>

namespace eagle {
namespace {

QComboBox* choiceOf(const QList<std::pair<QString, QString>>& captions, const QString& current) {
    auto* box = new QComboBox;
    for (const auto& [value, caption] : captions) {
        box->addItem(caption, value);
    }
    box->setCurrentIndex(std::max(0, box->findData(current)));
    return box;
}

QSpinBox* numberOf(int value, int least, int most) {
    auto* box = new QSpinBox;
    box->setRange(least, most);
    box->setValue(value);
    return box;
}

/// How a clip becomes tokens.
struct LayoutFields {
    QComboBox* form;
    QSpinBox* tokens;

    LayoutFields(FormDialog& dialog, const ModelChoice& choice)
        : form(choiceOf({{"concat", Text::tr("Concatenated, as in EAGLE")},
                         {"pool", Text::tr("Averaged, as in EAGLE-pool")}},
                        choice.pooled.value_or(false) ? "pool" : "concat")),
          tokens(numberOf(choice.tokensPerFrame, 0, 2048)) {
        tokens->setSpecialValueText(Text::tr("The model's own"));
        dialog.addRow(Text::tr("Frames"), form);
        dialog.addRow(Text::tr("Tokens a frame"), tokens);
    }

    ModelChoice choice(const QString& model) const {
        return {model,
                form->isEnabled() && form->currentIndex() == 1 ? std::optional(true) : std::nullopt,
                tokens->isEnabled() ? tokens->value() : 0};
    }
};

QTreeWidget* tableOf(const std::vector<ListedModel>& list, const QString& chosen) {
    auto* table = new QTreeWidget;
    table->setObjectName("modelList");
    table->setHeaderLabels(
        {Text::tr("Model"), Text::tr("What it is"), Text::tr("On this machine")});
    table->setRootIsDecorated(false);
    table->setMinimumSize(800, 220);
    table->header()->setStretchLastSection(false);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->header()->setSectionResizeMode(1, QHeaderView::Stretch);
    const Colours colours = Colours::of(table->palette());
    for (const ListedModel& model : list) {
        auto* row = new QTreeWidgetItem(table, {model.name.left(60), model.kind,
                                                model.ready   ? sizeText(model.bytes)
                                                : model.begun ? Text::tr("In part")
                                                              : Text::tr("No")});
        row->setIcon(0, icon(model.ready ? "check-circle-fill" : "circle",
                             model.ready ? colours.good : colours.muted));
        row->setToolTip(0, plainToolTip(model.given));
        row->setToolTip(1, plainToolTip(model.kind));
        row->setSizeHint(1, {0, table->fontMetrics().height() + 8});
        if (model.given == chosen) {
            table->setCurrentItem(row);
        }
    }
    return table;
}

void askForName(Models& models) {
    auto* dialog = new FormDialog(models.window(), Text::tr("Add a model"), Text::tr("Add"));
    auto* name = new QLineEdit;
    name->setPlaceholderText(Text::tr("ORG/NAME on the Hugging Face hub, or a folder"));
    QObject::connect(name->addAction(icon("folder2-open"), QLineEdit::TrailingPosition),
                     &QAction::triggered, dialog, [=] {
                         const QString folder = QFileDialog::getExistingDirectory(
                             dialog, Text::tr("A model's folder"));
                         name->setText(folder.isEmpty() ? name->text() : folder);
                     });
    dialog->addRow(Text::tr("Model"), name);
    dialog->explain(
        Text::tr("SmolVLM2, Qwen3-VL, LLaVA-1.5, Llama or Qwen in safetensors, or an EAGLE "
                 "checkpoint. You see the size before a download starts."));
    dialog->ask([name, &models] { models.get(ModelFiles::find(name->text().trimmed()).given); });
}

} // namespace

void askForCheckpoint(Models& models) {
    auto* dialog =
        new FormDialog(models.window(), Text::tr("New EAGLE checkpoint"), Text::tr("Create"));
    QList<std::pair<QString, QString>> bases;
    for (const ListedModel& model : models.list()) {
        if (model.ready && model.sees && !model.isCheckpoint) {
            bases.emplace_back(model.given, model.name);
        }
    }
    QComboBox* base = choiceOf(bases, models.chosen().given);
    QSpinBox* width = numberOf(usualAdapterWidth, 1, 4096);
    auto* folder = new QLineEdit(QDir::home().filePath("eagle-models/my-eagle"));
    dialog->addRow(Text::tr("Base"), base);
    const LayoutFields layout(*dialog, {});
    dialog->addRow(Text::tr("Adapters' width"), width);
    dialog->addRow(Text::tr("New folder"), folder);
    dialog->explain(
        Text::tr("A small file with the base's projector and new adapters, which change "
                 "nothing until they are trained. The paper's own weights are not public."));
    dialog->ask([=, &models] {
        if (base->count() == 0) {
            throw Error(Text::tr("Download a base first."));
        }
        const QString place =
            QDir::home().absoluteFilePath(withHomeExpanded(folder->text().trimmed()));
        models.create(QDir::cleanPath(place), layout.choice(base->currentData().toString()),
                      width->value());
    });
}

void showModelList(Models& models) {
    models.refresh();
    const std::vector<ListedModel> list = models.list();
    const Models::Settings now = models.settings();
    auto* dialog = new FormDialog(models.window(), Text::tr("Models"), Text::tr("Use this model"));
    QTreeWidget* table = tableOf(list, now.choice.model);
    const auto selected = [=] { return list.at(table->currentIndex().row()); };
    auto* buttons = new QWidget;
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins(0, 0, 0, 8);
    const auto addButton = [&](const QString& caption, const std::function<void()>& act) {
        auto* button = new QPushButton(caption);
        button->setAutoDefault(false);
        row->addWidget(button);
        QObject::connect(button, &QPushButton::clicked, dialog, [dialog, act] {
            dialog->reject();
            act();
        });
        return button;
    };
    addButton(Text::tr("Add by name or folder…"), [&models] { askForName(models); });
    addButton(Text::tr("New EAGLE checkpoint…"), [&models] { askForCheckpoint(models); });
    QPushButton* forget = addButton(Text::tr("Take off the list"), [selected, &models] {
        rememberModel(selected().given, false);
        if (selected().given == models.chosen().given) {
            models.choose(defaultModel);
        }
        showModelList(models);
    });
    row->addStretch();
    dialog->addRow({}, table);
    dialog->addRow({}, buttons);
    const LayoutFields layout(*dialog, now.choice);
    QSpinBox* maxTokens = numberOf(now.maxTokens, 1, 32768);
    maxTokens->setSuffix(Text::tr(" tokens"));
    QComboBox* precision = choiceOf({{"auto", Text::tr("Automatic")},
                                     {"fp32", Text::tr("fp32: exact and slow")},
                                     {"bf16", "bf16"},
                                     {"int8", Text::tr("int8: half the memory")}},
                                    now.choice.precision);
    QComboBox* device = choiceOf({{"auto", Text::tr("Automatic: a GPU if there is one")},
                                  {"cpu", Text::tr("CPU")},
                                  {"cuda", Text::tr("GPU")}},
                                 now.choice.device);
    dialog->addRow(Text::tr("Longest answer"), maxTokens);
    dialog->addRow(Text::tr("Precision"), precision);
    dialog->addRow(Text::tr("Device"), device);

    const auto follow = [=] {
        const ListedModel model = selected();
        dialog->explain(model.note.isEmpty() ? model.given : model.note);
        dialog->setConfirmation(model.ready ? Text::tr("Use this model") : Text::tr("Download…"));
        forget->setEnabled(model.remembered);
        layout.form->setEnabled(model.sees && !model.isCheckpoint);
        layout.tokens->setEnabled(layout.form->isEnabled());
    };
    follow();
    QObject::connect(table, &QTreeWidget::currentItemChanged, dialog, follow);
    QObject::connect(table, &QTreeWidget::itemDoubleClicked, dialog, &QDialog::accept);
    dialog->ask([=, &models] {
        ModelChoice choice = layout.choice(ModelFiles::find(selected().given).given);
        choice.precision = precision->currentData().toString();
        choice.device = device->currentData().toString();
        models.setSettings({choice, maxTokens->value()});
        if (!selected().ready) {
            models.get(choice.model);
        }
    });
}

} // namespace eagle
