#include "app/workbench/data/figure_table.h"

#include "app/workbench/widgets/theme.h"
#include "core/domain/text.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>
#include <array>

namespace eagle {

class FigureModel : public QAbstractTableModel {
public:
    FigureModel(std::vector<FigureColumn> kinds, QObject* parent)
        : QAbstractTableModel(parent), columns(std::move(kinds)) {}

    void replace(std::vector<FigureRow> fresh) {
        beginResetModel();
        rows = std::move(fresh);
        endResetModel();
    }
    const FigureCell& at(const QModelIndex& index) const {
        return rows[index.row()].cells[index.column()];
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : int(rows.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : int(columns.size());
    }
    QVariant data(const QModelIndex& index, int role) const override {
        if (index.isValid() && role == Qt::ToolTipRole && at(index).link) {
            return plainToolTip(at(index).link->label + '\n' +
                                Text::tr("Click to open these clips in Review."));
        }
        return index.isValid() && role == Qt::DisplayRole ? at(index).text : QVariant();
    }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation == Qt::Vertical) {
            return {};
        }
        const FigureColumn& column = columns[section];
        if (role == Qt::TextAlignmentRole) {
            return int(
                Qt::AlignVCenter |
                (column.kind == FigureColumn::Kind::Number ? Qt::AlignRight : Qt::AlignLeft));
        }
        // The spaces bring a title in line with its cells.
        return role == Qt::DisplayRole   ? ' ' + column.title + ' '
               : role == Qt::ToolTipRole ? plainToolTip(column.meaning)
                                         : QVariant();
    }

    std::vector<FigureColumn> columns;
    std::vector<FigureRow> rows;
};

namespace {

constexpr int cellPadding = 6;
constexpr int mostRowsShown = 24;

QFont sumFont(QFont font) {
    font.setWeight(QFont::DemiBold);
    return font;
}

class FigureDelegate : public QStyledItemDelegate {
public:
    explicit FigureDelegate(FigureModel* model) : QStyledItemDelegate(model), model_(*model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const FigureCell& cell = model_.at(index);
        const Colours colours = Colours::of(option.palette);
        const bool sum = model_.rows[index.row()].sum;
        const bool pointed = cell.link && (option.state & QStyle::State_MouseOver);
        painter->save();
        if (sum) {
            painter->fillRect(option.rect, withAlpha(colours.muted, 28));
        }
        if (pointed) {
            painter->fillRect(option.rect, withAlpha(colours.accent, 50));
        }
        if (option.state & QStyle::State_HasFocus) {
            painter->setPen(colours.accent);
            painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
        }
        QFont font = sum ? sumFont(option.font) : option.font;
        font.setUnderline(pointed);
        painter->setFont(font);
        QRect rest = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
        if (cell.bar && *cell.bar > 0) {
            // The first row's number is the longest in a chart.
            const int room = rest.width() - cellPadding -
                             option.fontMetrics.horizontalAdvance(
                                 model_.at(index.siblingAtRow(0)).text.leftJustified(4, '0'));
            const int length = std::max(2, int(*cell.bar * room));
            painter->fillRect(QRect(rest.left(), rest.center().y() - 5, length, 12),
                              withAlpha(colours.accent, pointed ? 255 : 190));
            rest.adjust(length + cellPadding, 0, cellPadding, 0);
        }
        const FigureColumn::Kind kind = model_.columns[index.column()].kind;
        const QColor plain = kind == FigureColumn::Kind::Number ? option.palette.link().color()
                                                                : option.palette.text().color();
        painter->setPen(!cell.link ? colours.muted
                                   : std::array{plain, colours.warning,
                                                colours.bad}[static_cast<int>(cell.tone)]);
        painter->drawText(rest,
                          Qt::AlignVCenter |
                              (kind == FigureColumn::Kind::Number ? Qt::AlignRight : Qt::AlignLeft),
                          painter->fontMetrics().elidedText(cell.text.left(300).simplified(),
                                                            Qt::ElideRight, rest.width() + 1));
        painter->restore();
    }

private:
    const FigureModel& model_;
};

} // namespace

FigureTable::FigureTable(std::vector<FigureColumn> columns)
    : model_(new FigureModel(std::move(columns), this)) {
    setModel(model_);
    setItemDelegate(new FigureDelegate(model_));
    setShowGrid(false);
    setFrameShape(QFrame::NoFrame);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_Hover);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    horizontalHeader()->setHidden(std::ranges::all_of(
        model_->columns, [](const FigureColumn& column) { return column.title.isEmpty(); }));
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    for (int section = 0; const FigureColumn& column : model_->columns) {
        if (section == 0 || column.kind == FigureColumn::Kind::Bar) {
            horizontalHeader()->setSectionResizeMode(section, QHeaderView::Stretch);
        }
        ++section;
    }
    connect(this, &QTableView::clicked, this, &FigureTable::follow);
}

void FigureTable::setRows(std::vector<FigureRow> rows) {
    if (rows == model_->rows) {
        return;
    }
    const QModelIndex current = currentIndex();
    model_->replace(std::move(rows));
    setCurrentIndex(
        model_->index(std::max(0, std::min(current.row(), int(model_->rows.size()) - 1)),
                      std::max(0, current.column())));
    const QFontMetrics widest(sumFont(font()));
    int needed = 0;
    for (int section = 0; section < std::ssize(model_->columns); ++section) {
        int width = fontMetrics().horizontalAdvance("0000000000");
        if (horizontalHeader()->sectionResizeMode(section) == QHeaderView::Fixed) {
            width = fontMetrics().horizontalAdvance(model_->columns[section].title);
            for (const FigureRow& row : model_->rows) {
                width = std::max(width, widest.horizontalAdvance(row.cells[section].text));
            }
            width += 2 * cellPadding + 2;
            setColumnWidth(section, width);
        }
        needed += width;
    }
    setMinimumWidth(needed);
    setFixedHeight((horizontalHeader()->isHidden() ? 0 : horizontalHeader()->sizeHint().height()) +
                   std::min(int(model_->rows.size()), mostRowsShown) *
                       verticalHeader()->defaultSectionSize());
}

void FigureTable::follow(const QModelIndex& index) {
    if (const auto link = index.isValid() ? model_->at(index).link : std::nullopt) {
        Q_EMIT followed(*link);
    }
}

void FigureTable::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space
        ? follow(currentIndex())
        : QTableView::keyPressEvent(event);
}

void FigureTable::mouseMoveEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->position().toPoint());
    viewport()->setCursor(index.isValid() && model_->at(index).link ? Qt::PointingHandCursor
                                                                    : Qt::ArrowCursor);
    QTableView::mouseMoveEvent(event);
}

} // namespace eagle
