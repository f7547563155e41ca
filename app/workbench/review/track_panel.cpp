#include "app/workbench/review/side_panels.h"
#include "app/workbench/widgets/commands.h"
#include "app/workbench/widgets/empty_state.h"
#include "app/workbench/widgets/icons.h"
#include "app/workbench/widgets/theme.h"
#include "core/tracks/interpolation.h"

#include <QBoxLayout>
#include <QToolButton>
#include <QTreeWidget>

namespace eagle {
namespace {

void listTracks(QTreeWidget& tree, const ReviewState& state) {
    const Colours colours = Colours::of(tree.palette());
    const Labels& labels = state.labels();
    while (tree.topLevelItemCount() > labels.tracks.size()) {
        delete tree.takeTopLevelItem(tree.topLevelItemCount() - 1);
    }
    std::vector<std::pair<bool, const Track*>> order;
    for (const Track& track : labels.tracks) {
        order.emplace_back(presenceIn(track, state.clipRange(), labels.footage).empty(), &track);
    }
    std::ranges::sort(order);
    tree.setCurrentItem(nullptr);
    int row = 0;
    for (const auto& [elsewhere, track] : order) {
        QTreeWidgetItem* item =
            row < tree.topLevelItemCount() ? tree.topLevelItem(row) : new QTreeWidgetItem(&tree);
        item->setData(0, Qt::UserRole, qint64(track->id.value));
        item->setIcon(0, icon(track->locked   ? "lock-fill"
                              : track->hidden ? "eye-slash-fill"
                                              : "square-fill",
                              colourOf(*track)));
        item->setText(0, track->label.simplified());
        item->setText(1, track->name);
        item->setText(2, track->waiting.empty() ? QString::number(track->keys.size())
                                                : fill(Text::tr("%1 wait"), track->waiting.size()));
        item->setForeground(0, elsewhere ? colours.muted : tree.palette().text().color());
        item->setSizeHint(0, {0, tree.fontMetrics().height() + 6});
        if (track == state.track()) {
            tree.setCurrentItem(item);
        }
        ++row;
    }
}

} // namespace

QWidget* trackPanel(ReviewState& state, const Commands& commands) {
    auto* panel = new QWidget;
    QTreeWidget* tree = panelTable({Text::tr("Label"), Text::tr("Id"), Text::tr("Keys")}, 64);
    tree->setAccessibleName(Text::tr("Tracks"));
    tree->setIconSize({12, 12});
    QWidget* empty =
        emptyState(Text::tr("This video has no tracks yet."), {commands.action("newTrack")});
    auto* buttons = new QHBoxLayout;
    for (const char* id : {"rename", "lock", "hide", "split", "merge", "swap", "deleteTrack"}) {
        buttons->addWidget(commands.button(id));
    }
    buttons->addStretch();
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->addWidget(tree, 1);
    layout->addWidget(empty, 1);
    layout->addLayout(buttons);

    QObject::connect(tree, &QTreeWidget::itemClicked, panel, [&state](const QTreeWidgetItem* item) {
        state.select(TrackId{item->data(0, Qt::UserRole).toLongLong()});
    });
    QObject::connect(tree, &QTreeWidget::itemDoubleClicked, panel, [&state] {
        if (const Track* track = state.track(); track && !track->keys.empty()) {
            state.player().seek(track->keys.front().time);
        }
    });
    QObject::connect(&state, &ReviewState::changed, panel,
                     whenVisible(panel, [&state, tree, empty] {
                         listTracks(*tree, state);
                         tree->setVisible(!state.labels().tracks.empty());
                         empty->setVisible(state.labels().tracks.empty());
                     }));
    return panel;
}

} // namespace eagle
