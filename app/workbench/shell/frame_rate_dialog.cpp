#include "app/workbench/shell/dialogs.h"
#include "app/workbench/widgets/form_dialog.h"
#include "core/workflows/frame_folders.h"

#include <QLineEdit>

namespace eagle {

void askFrameRate(QWidget* parent, const QStringList& folders,
                  const std::function<void(double)>& confirmed) {
    auto* dialog = new FormDialog(parent, Text::tr("Frame rate"), Text::tr("Import"));
    const QString first = videoNameOf(folders.front());
    dialog->addFact(
        Text::tr("Folder"),
        folders.size() == 1 ? first : fill(Text::tr("%1 and %2 more"), first, folders.size() - 1));
    auto* rate = new QLineEdit;
    rate->setObjectName("fps");
    rate->setPlaceholderText(Text::tr("Such as 30, or 30000/1001"));
    dialog->addRow(Text::tr("Frames a second"), rate);
    dialog->explain(Text::tr("Numbered pictures do not say how fast they were taken, and every "
                             "label's time depends on it. Give the rate at which they were cut "
                             "from the video."));
    dialog->ask([=] { confirmed(parseFrameRate(rate->text().trimmed())); });
    rate->setFocus();
}

} // namespace eagle
