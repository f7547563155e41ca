#include "app/workbench/review/side_panels.h"
#include "app/workbench/widgets/theme.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QTreeWidget>

namespace eagle {
namespace {

std::optional<StepRecord> chosenStep(const QTreeWidget& tree, const Document& document) {
    const auto& steps = document.overview().steps;
    const StepId id{tree.currentItem() ? tree.currentItem()->data(0, Qt::UserRole).toLongLong()
                                       : 0};
    const auto found = std::ranges::find(steps, id, &StepRecord::id);
    return found == steps.end() ? std::nullopt : std::optional(*found);
}

void listSteps(QTreeWidget& tree, const Document& document) {
    const auto chosen = chosenStep(tree, document);
    tree.clear();
    for (const StepRecord& step : document.overview().steps) {
        const QString when = step.made.date() == QDate::currentDate()
                                 ? step.made.toString("HH:mm")
                                 : QLocale().toString(step.made.date(), "d MMM");
        auto* item = new QTreeWidgetItem(&tree, {step.name.simplified(), step.author, when});
        item->setData(0, Qt::UserRole, qint64(step.id.value));
        item->setToolTip(0, plainToolTip(step.name));
        item->setSizeHint(0, {0, tree.fontMetrics().height() + 6});
        QFont font = tree.font();
        font.setStrikeOut(step.undone);
        item->setFont(0, font);
        for (int column = step.undone ? 0 : 1; column < 3; ++column) {
            item->setForeground(column, Colours::of(tree.palette()).muted);
        }
        if (chosen && chosen->id == step.id) {
            tree.setCurrentItem(item);
        }
    }
}

} // namespace

QWidget* historyPanel(Document& document) {
    auto* panel = new QWidget;
    QTreeWidget* tree = panelTable({Text::tr("Step"), Text::tr("By"), Text::tr("When")}, 52);
    tree->setObjectName("history");
    auto* turn = new QPushButton;
    turn->setObjectName("turnStep");
    turn->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->addWidget(tree);
    layout->addWidget(turn);

    const auto caption = [&document, tree, turn] {
        const auto step = chosenStep(*tree, document);
        turn->setEnabled(step.has_value());
        turn->setText(!step          ? Text::tr("Select a step to undo it")
                      : step->undone ? Text::tr("Redo this step")
                                     : Text::tr("Undo this step"));
    };
    QObject::connect(tree, &QTreeWidget::currentItemChanged, turn, caption);
    QObject::connect(turn, &QPushButton::clicked, panel, [&document, tree] {
        if (const auto step = chosenStep(*tree, document)) {
            step->undone ? document.redo(step) : document.undo(step);
        }
    });
    QObject::connect(&document, &Document::overviewChanged, panel,
                     whenVisible(panel, [&document, tree, caption] {
                         listSteps(*tree, document);
                         caption();
                     }));
    return panel;
}

} // namespace eagle
