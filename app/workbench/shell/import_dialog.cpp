#include "app/workbench/review/review_state.h"
#include "app/workbench/shell/dialogs.h"
#include "app/workbench/widgets/form_dialog.h"
#include "core/formats/spellings.h"
#include "core/workflows/frame_folders.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

namespace eagle {

void askImportOptions(QWidget* parent, const ReviewState& state, const ImportRequest& request,
                      const std::function<void(const ImportRequest&)>& confirmed) {
    auto* dialog = new FormDialog(parent, Text::tr("Import"), Text::tr("Import"));
    constexpr int listed = 8;
    QStringList names;
    for (const QString& path : request.paths.mid(0, listed)) {
        names << QFileInfo(path).fileName();
    }
    if (request.paths.size() > listed) {
        names << fill(Text::tr("and %1 more"), request.paths.size() - listed);
    }
    auto* files = new QLabel(names.join('\n'));
    files->setTextFormat(Qt::PlainText);
    auto* video = new QComboBox;
    video->setObjectName("videoId");
    video->setEditable(true);
    video->setInsertPolicy(QComboBox::NoInsert);
    // An editable list keeps Enter to itself.
    QObject::connect(video->lineEdit(), &QLineEdit::returnPressed, dialog, &FormDialog::accept);
    for (const VideoEntry& entry : state.document().overview().videos) {
        video->addItem(entry.video.name);
    }
    video->setCurrentIndex(-1);
    video->setEditText(request.video);
    video->lineEdit()->setPlaceholderText(Text::tr("Each file's own name"));
    auto* offset = new QLineEdit;
    offset->setObjectName("offset");
    offset->setPlaceholderText(Text::tr("0 seconds"));
    auto* fps = new QLineEdit;
    fps->setObjectName("fps");
    fps->setPlaceholderText(Text::tr("For folders of frames"));
    auto* split = new QComboBox;
    split->addItems({Text::tr("As the labels say"), Text::tr("Train"), Text::tr("Validation"),
                     Text::tr("Test")});
    dialog->addRow(Text::tr("Files"), files);
    dialog->addRow(Text::tr("Video id"), video);
    dialog->addRow(Text::tr("Starts at"), offset);
    dialog->addRow(Text::tr("Frames a second"), fps);
    dialog->addRow(Text::tr("Split"), split);
    dialog->explain(Text::tr(
        "Labels find their footage by video id. For an excerpt, give the id of the whole video and "
        "the time at which "
        "the excerpt starts in it. Several files under one id are its chapters, in the order "
        "above."));
    dialog->ask([=] {
        const QString start = offset->text().trimmed();
        const QString rate = fps->text().trimmed();
        confirmed({request.paths,
                   {},
                   video->currentText().trimmed(),
                   start.isEmpty() ? std::nullopt : std::optional(parseTime(start)),
                   split->currentIndex() > 0
                       ? std::optional(static_cast<Split>(split->currentIndex()))
                       : std::nullopt,
                   false,
                   rate.isEmpty() ? std::nullopt : std::optional(parseFrameRate(rate))});
    });
}

} // namespace eagle
