#include "app/workbench/widgets/commands.h"

#include "app/workbench/widgets/icons.h"
#include "app/workbench/widgets/theme.h"
#include "core/domain/error.h"

#include <QApplication>
#include <QKeyEvent>
#include <QShortcut>
#include <QToolButton>

namespace eagle {

Commands::Commands(QWidget* window) : QObject(window), window_(window) {
    QApplication::instance()->installEventFilter(this);
}

Commands::~Commands() {
    for (const Entry& entry : entries_) {
        delete entry.refusal; // A shortcut's parent must be the window.
    }
}

void Commands::section(const QString& menu) {
    menu_ = std::ranges::find(menus_, menu, &decltype(menus_)::value_type::first) - menus_.begin();
    if (menu_ == menus_.size()) {
        menus_.emplace_back(menu, QList<QAction*>());
    } else if (!menus_[menu_].second.empty()) {
        menus_[menu_].second.emplace_back(new QAction(this))->setSeparator(true);
    }
}

void Commands::add(Spec spec) {
    QList<QKeySequence> keys;
    for (const QString& key : spec.keys.split(' ', Qt::SkipEmptyParts)) {
        keys << QKeySequence(key);
    }
    auto* action = new QAction(icon(spec.icon), spec.text, this);
    action->setObjectName(spec.id);
    action->setShortcuts(keys);
    action->setAutoRepeat(spec.repeats);
    action->setCheckable(spec.checked != nullptr);
    window_->addAction(action);
    menus_[menu_].second << action;

    const auto attempt = [this, run = spec.run, obstacle = spec.obstacle] {
        try {
            if (const QString reason = obstacle ? obstacle() : QString(); reason.isEmpty()) {
                run();
            } else {
                Q_EMIT refused(reason);
            }
        } catch (const Error& error) {
            Q_EMIT refused(error.text());
        }
        refresh();
    };
    connect(action, &QAction::triggered, this, attempt);
    // A disabled action ignores its key, so this one answers for it.
    auto* refusal = new QShortcut(window_);
    refusal->setKeys(keys);
    refusal->setEnabled(false);
    connect(refusal, &QShortcut::activated, this, attempt);
    entries_.push_back({std::move(spec), action, refusal, confinement_});
}

void Commands::enter(const QString& workspace) {
    workspace_ = workspace;
    refresh();
}

QAction* Commands::action(const QString& id) const {
    return findChild<QAction*>(id);
}

QToolButton* Commands::button(const QString& id, const QString& caption) const {
    auto* button = new QToolButton;
    button->setObjectName(id + "Button");
    if (!caption.isEmpty()) {
        action(id)->setIconText(caption);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
    button->setDefaultAction(action(id));
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

void Commands::refresh() {
    for (const auto& [spec, action, refusal, workspace] : entries_) {
        const bool here = workspace.isEmpty() || workspace == workspace_;
        const QString reason = !here ? fill(tr("This works in the %1 workspace."), workspace)
                               : spec.obstacle ? spec.obstacle()
                                               : QString();
        action->setEnabled(reason.isEmpty());
        refusal->setEnabled(here && !reason.isEmpty());
        if (spec.checked) {
            action->setChecked(spec.checked());
        }
        if (const QVariant shown = action->property("reason");
            !shown.isValid() || shown.toString() != reason) {
            action->setProperty("reason", reason);
            const QString title = spec.keys.isEmpty()
                                      ? spec.text
                                      : fill(QString("%1 (%2)"), spec.text, keysOf(*action));
            action->setToolTip(plainToolTip(reason.isEmpty() ? title : title + '\n' + reason));
        }
    }
}

bool Commands::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && watched->isWidgetType()) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool typing =
            static_cast<QWidget*>(watched)->testAttribute(Qt::WA_InputMethodEnabled);
        const bool bare = !(key->modifiers() & (Qt::ControlModifier | Qt::AltModifier)) &&
                          key->key() != Qt::Key_F1;
        if (typing && (bare || key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter)) {
            event->accept();
            return true;
        }
    }
    return false;
}

QString keysOf(const QAction& action) {
    QStringList keys;
    for (const QKeySequence& key : action.shortcuts()) {
        keys << key.toString(QKeySequence::NativeText)
                    .replace("Return", "Enter")
                    .replace("Backtab", "Tab");
    }
    keys.removeDuplicates();
    return keys.join(", ");
}

} // namespace eagle
