#include "app/workbench/review/side_panels.h"

#include <QEvent>
#include <QHeaderView>
#include <QTreeWidget>

namespace eagle {
namespace {

class ShowWatcher : public QObject {
public:
    ShowWatcher(QWidget* panel, std::function<void()> fill)
        : QObject(panel), fill_(std::move(fill)) {
        panel->installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Show || event->type() == QEvent::PaletteChange) {
            fill_();
        }
        return false;
    }

private:
    std::function<void()> fill_;
};

} // namespace

QTreeWidget* panelTable(const QStringList& headings, int columnWidth) {
    auto* tree = new QTreeWidget;
    tree->setHeaderLabels(headings);
    tree->header()->setStretchLastSection(false);
    tree->header()->setDefaultSectionSize(columnWidth);
    tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    tree->setRootIsDecorated(false);
    tree->setUniformRowHeights(true);
    tree->setFocusPolicy(Qt::NoFocus);
    tree->setFrameShape(QFrame::NoFrame);
    return tree;
}

std::function<void()> whenVisible(QWidget* panel, std::function<void()> fill) {
    new ShowWatcher(panel, fill);
    return [panel, fill = std::move(fill)] {
        if (panel->isVisible()) {
            fill();
        }
    };
}

} // namespace eagle
