#include "app/workbench/review/frames_dialog.h"

#include "core/domain/text.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QListWidget>

namespace eagle {

void showModelFrames(QWidget* parent, const Assistant::Reply& reply,
                     const std::function<void(Time)>& chosen) {
    const QSize size = reply.frames.front().size();
    const QSize small = size.scaled(128, 128, Qt::KeepAspectRatio);
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("modelFrames");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(
        fill(Text::tr("The model's frames, each %1 × %2 pixels"), size.width(), size.height()));
    auto* list = new QListWidget;
    list->setViewMode(QListView::IconMode);
    list->setMovement(QListView::Static);
    list->setResizeMode(QListView::Adjust);
    list->setIconSize(small);
    list->setGridSize(small + QSize(8, list->fontMetrics().height() + 12));
    list->setFrameShape(QFrame::NoFrame);
    list->setMinimumWidth(4 * list->gridSize().width() + 24);
    list->setMinimumHeight(std::min(4 * list->gridSize().height() + 8, 640));
    for (int index = 0; index < reply.frames.size(); ++index) {
        QIcon picture(QPixmap::fromImage(reply.frames[index]));
        picture.addPixmap(QPixmap::fromImage(reply.frames[index]), QIcon::Selected);
        new QListWidgetItem(picture, fill(Text::tr("%1 s"), decimal(reply.times[index], 2)), list);
    }
    auto* large = new QLabel;
    large->setAlignment(Qt::AlignCenter);
    auto* layout = new QHBoxLayout(dialog);
    layout->addWidget(list, 1);
    layout->addWidget(large);
    QObject::connect(
        list, &QListWidget::currentRowChanged, dialog, [large, frames = reply.frames](int row) {
            const QImage frame = frames.value(row);
            const bool fits = std::max(frame.width(), frame.height()) <= 640;
            large->setPixmap(QPixmap::fromImage(
                fits ? frame
                     : frame.scaled(640, 640, Qt::KeepAspectRatio, Qt::SmoothTransformation)));
        });
    list->setCurrentRow(0);
    QObject::connect(list, &QListWidget::clicked, dialog,
                     [chosen, times = reply.times](const QModelIndex& index) {
                         chosen(fromSeconds(times.at(index.row())));
                     });
    dialog->show();
}

} // namespace eagle
