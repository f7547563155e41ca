#include "app/workbench/review/review_state.h"
#include "app/workbench/shell/dialogs.h"
#include "app/workbench/shell/scope_box.h"
#include "app/workbench/widgets/form_dialog.h"
#include "app/workbench/widgets/icons.h"
#include "core/formats/registry.h"
#include "core/platform/system.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>

namespace eagle {
namespace {

/// Beside the project, and never the name of a file that is there, which may be the user's own
/// table.
QString freePlace(const QString& project, const Format& format) {
    const QFileInfo info(project);
    const QString stem = info.dir().filePath(info.completeBaseName() + '-' + format.name);
    const QString suffix = format.forTrainers ? "" : ".csv";
    QString place = stem + suffix;
    for (int copy = 2; !format.forTrainers && QFileInfo::exists(place); ++copy) {
        place = fill(QString("%1-%2%3"), stem, copy, suffix);
    }
    return place;
}

} // namespace

void askExportOptions(QWidget* parent, const ReviewState& state,
                      const std::function<void(const ExportRequest&)>& confirmed) {
    auto* dialog = new FormDialog(parent, Text::tr("Export"), Text::tr("Export"));
    auto* format = new QComboBox;
    format->setObjectName("format");
    for (const Format& each : formats()) {
        if (each.exports) {
            format->addItem(each.title, each.name);
        }
    }
    auto* scope = new ScopeBox(state);
    auto* place = new QLineEdit;
    place->setObjectName("place");
    auto* clips = new QComboBox;
    for (const auto& [caption, height] :
         {std::pair(Text::tr("At full size"), ExportRequest().maxHeight),
          {Text::tr("At most 720 pixels high"), 720},
          {Text::tr("At most 360 pixels high"), 360},
          {Text::tr("None: only data.json"), 0}}) {
        clips->addItem(caption, height);
    }
    auto* everyFrame = new QCheckBox(Text::tr("A row for every frame, not only for keys"));
    dialog->addRow(Text::tr("Format"), format);
    dialog->addRow(Text::tr("From"), scope);
    dialog->addRow(Text::tr("To"), place);
    dialog->addRow(Text::tr("Clips"), clips);
    dialog->addRow(Text::tr("Tracks"), everyFrame);

    const auto chosen = [format] {
        return formatNamed(format->currentData().toString(), &Format::exports);
    };
    const auto follow = [=, project = state.document().path()] {
        place->setText(freePlace(project, chosen()));
        clips->setEnabled(chosen().forTrainers);
        everyFrame->setEnabled(chosen().name == u"tracks");
        dialog->explain(
            chosen().forTrainers
                ? Text::tr("A folder with data.json and videos/. It takes the pairs that are "
                           "accepted, fresh and passing, and replaces an earlier export there.")
                : Text::tr("One table with every row, whatever its status. End the name in .csv, "
                           ".tsv or .jsonl.") +
                      (chosen().imports ? ' ' + Text::tr("You can edit it and import it again.")
                                        : ""));
    };
    follow();
    QObject::connect(format, &QComboBox::currentIndexChanged, dialog, follow);
    QAction* browse = place->addAction(icon("folder2-open"), QLineEdit::TrailingPosition);
    QObject::connect(browse, &QAction::triggered, dialog, [=] {
        const QString picked =
            chosen().forTrainers
                ? QFileDialog::getExistingDirectory(dialog, Text::tr("A new or empty folder"),
                                                    QFileInfo(place->text()).path())
                : QFileDialog::getSaveFileName(dialog, {}, place->text(),
                                               Text::tr("Tables (*.csv *.tsv *.jsonl)"));
        place->setText(picked.isEmpty() ? place->text() : picked);
    });
    dialog->ask([=, folder = QFileInfo(state.document().path()).dir()] {
        const int height = clips->currentData().toInt();
        const QString typed = place->text().trimmed();
        ExportRequest request{chosen().name,
                              typed.isEmpty() ? typed
                                              : folder.absoluteFilePath(withHomeExpanded(typed)),
                              {},
                              everyFrame->isChecked(),
                              height > 0,
                              height};
        request.selection = scope->selection();
        confirmed(request);
    });
}

} // namespace eagle
