#include "app/workbench/data/data_dialogs.h"
#include "app/workbench/widgets/form_dialog.h"
#include "core/domain/names.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QTableView>

namespace eagle {
namespace {

class VideoRows : public QAbstractTableModel {
public:
    VideoRows(std::vector<VideoEntry> videos, QObject* parent)
        : QAbstractTableModel(parent), videos_(std::move(videos)) {}

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : int(videos_.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : int(titles_.size());
    }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? titles_[section]
                                                                        : QVariant();
    }
    QVariant data(const QModelIndex& index, int role) const override {
        if (role != Qt::DisplayRole) {
            return {};
        }
        const Video& video = videos_[index.row()].video;
        if (index.column() == 2) {
            return video.splitIsDrawn ? fill(Text::tr("%1 (drawn)"), nameOf(video.split))
                                      : nameOf(video.split);
        }
        return index.column() < 2 ? (index.column() == 0 ? video.name : video.source)
                                  : (index.column() == 3 ? video.participant : video.place);
    }

private:
    std::vector<VideoEntry> videos_;
    QStringList titles_{Text::tr("Video"), Text::tr("Source"), Text::tr("Split"),
                        Text::tr("Participant"), Text::tr("Place")};
};

/// Takes a name that is typed or chosen. Left empty, it changes nothing.
QComboBox* nameBox(const char* objectName, QStringList known) {
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->lineEdit()->setPlaceholderText(Text::tr("Leave as it is"));
    known.removeAll("");
    box->addItems(QStringList{"", Text::tr("(none)")} + known);
    return box;
}

std::optional<QString> nameIn(const QComboBox& box) {
    const QString name = box.currentText().simplified();
    return name.isEmpty() ? std::nullopt
                          : std::optional(name == box.itemText(1) ? QString() : name);
}

} // namespace

void askAssignment(QWidget* parent, const std::vector<VideoEntry>& videos,
                   const std::function<void(const Selection&, const Assignment&)>& confirmed) {
    auto* dialog =
        new FormDialog(parent, Text::tr("Set a split, participant or place"), Text::tr("Set"));
    dialog->setMinimumWidth(720);
    auto* rows = new QSortFilterProxyModel(dialog);
    rows->setSourceModel(new VideoRows(videos, dialog));
    rows->setFilterKeyColumn(-1);
    rows->setFilterCaseSensitivity(Qt::CaseInsensitive);
    auto* find = new QLineEdit;
    find->setPlaceholderText(Text::tr("Find and select videos by any column"));
    find->setClearButtonEnabled(true);
    auto* table = new QTableView;
    table->setAccessibleName(Text::tr("Videos"));
    table->setModel(rows);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setMinimumHeight(260);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 5);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table->horizontalHeader()->setSectionsClickable(false);
    table->horizontalHeader()->setHighlightSections(false);
    auto* split = new QComboBox;
    split->setObjectName("split");
    split->addItems({Text::tr("Leave as it is"), Text::tr("(none)"), nameOf(Split::Train),
                     nameOf(Split::Validation), nameOf(Split::Test)});
    QComboBox* participant = nameBox("participant", valuesAmong(videos, &Video::participant));
    QComboBox* place = nameBox("place", valuesAmong(videos, &Video::place));
    dialog->addRow({}, find);
    dialog->addRow({}, table);
    dialog->addRow(Text::tr("Split"), split);
    dialog->addRow(Text::tr("Participant"), participant);
    dialog->addRow(Text::tr("Place"), place);
    dialog->explain(Text::tr("Select videos with a click, Shift or Ctrl. No draw changes a split "
                             "that is set here."));
    const auto selected = [table, rows] {
        QStringList names;
        for (const QItemSelectionRange& range : table->selectionModel()->selection()) {
            for (int row = range.top(); row <= range.bottom(); ++row) {
                names << rows->index(row, 0).data().toString();
            }
        }
        names.removeDuplicates();
        return names;
    };
    QObject::connect(find, &QLineEdit::textChanged, table, [=](const QString& text) {
        table->clearSelection();
        rows->setFilterFixedString(text.trimmed());
        if (!text.trimmed().isEmpty()) {
            table->selectAll();
        }
    });
    QObject::connect(table->selectionModel(), &QItemSelectionModel::selectionChanged, table, [=] {
        dialog->setConfirmation(fill(Text::tr("Set for %1 selected"), selected().size()));
    });
    dialog->ask([=] {
        const Assignment assignment{split->currentIndex() == 0 ? std::nullopt
                                                               : std::optional(static_cast<Split>(
                                                                     split->currentIndex() - 1)),
                                    nameIn(*participant), nameIn(*place)};
        const Selection selection{.videos = selected()};
        if (selection.videos.empty()) {
            throw Error(Text::tr("Select at least one video."));
        }
        if (!assignment.split && !assignment.participant && !assignment.place) {
            throw Error(Text::tr("Choose a split, a participant or a place for them."));
        }
        confirmed(selection, assignment);
    });
}

} // namespace eagle
