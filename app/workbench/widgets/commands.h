#pragma once

#include <QAction>
#include <QObject>

#include <functional>
#include <vector>

class QShortcut;
class QToolButton;

namespace eagle {

/// The one registry of what a user can do. It feeds menus, buttons, keys and the list of keys.
/// Keys without Ctrl or Alt never fire while a text box has the focus.
class Commands : public QObject {
    Q_OBJECT
public:
    struct Spec {
        QString id;
        QString text;
        QString keys; ///< Separated by spaces, such as "D Left".
        QString icon;
        std::function<void()> run;
        /// Why it cannot be done now; empty if it can. The reason is shown as its tool tip, and
        /// when its key is pressed.
        std::function<QString()> obstacle;
        std::function<bool()> checked;
        bool repeats = false; ///< Whether holding its key repeats it.
    };

    explicit Commands(QWidget* window);
    ~Commands() override;

    /// Commands added from here on go to this menu, after a separator if it has some already.
    void section(const QString& menu);
    void add(Spec spec);
    /// Commands added from here on work only in the workspace of this title, or with none, in all.
    /// Elsewhere their keys are free.
    void confineTo(const QString& workspace) { confinement_ = workspace; }
    void enter(const QString& workspace);

    QAction* action(const QString& id) const;
    /// A button for it that leaves the keyboard's focus where it is.
    QToolButton* button(const QString& id, const QString& caption = {}) const;
    /// By title, in the order in which they were started.
    const std::vector<std::pair<QString, QList<QAction*>>>& menus() const { return menus_; }

    /// Asks every command again whether it can be done. Call it when anything has changed.
    void refresh();

Q_SIGNALS:
    void refused(const QString& reason);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Entry {
        Spec spec;
        QAction* action = nullptr;
        QShortcut* refusal = nullptr;
        QString workspace;
    };

    QWidget* window_;
    std::vector<Entry> entries_;
    std::vector<std::pair<QString, QList<QAction*>>> menus_;
    std::size_t menu_ = 0;
    QString confinement_;
    QString workspace_;
};

/// An action's keys as people read them: "D, Left".
QString keysOf(const QAction& action);

} // namespace eagle
