#include "app/workbench/widgets/empty_state.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace eagle {

QWidget* emptyState(const QString& sentence, const QList<QAction*>& actions) {
    auto* panel = new QWidget;
    auto* label = new QLabel(sentence);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignCenter);
    label->setForegroundRole(QPalette::PlaceholderText);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (QAction* action : actions) {
        auto* button = new QPushButton(action->icon(), action->text());
        button->setFocusPolicy(Qt::NoFocus);
        button->setMinimumSize(button->sizeHint() + QSize(16, 8));
        QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto* layout = new QVBoxLayout(panel);
    layout->setSpacing(12);
    layout->addStretch(2);
    layout->addWidget(label);
    layout->addLayout(buttons);
    layout->addStretch(3);
    return panel;
}

} // namespace eagle
