#pragma once

#include "app/workbench/shell/project_tasks.h"

#include <QMainWindow>

class QStackedWidget;

namespace eagle {

class Banner;
class Commands;
class DataPage;
class Drawer;
class Jobs;
class Models;
class ReviewPage;
class ReviewState;

/// The window: menus, the welcome page or one open project's workspaces, and where messages go.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow();
    ~MainWindow() override;

    /// Opens the project among `paths`, if there is one, and imports the rest. With no project open
    /// or given, it creates one in `defaultFolder`.
    void openPaths(const QStringList& paths);
    /// Creates the demo in `defaultFolder` first, unless it is there.
    void openDemo();
    void tell(const Message& message);

    /// Null with no project open.
    ReviewState* state() const { return state_.get(); }
    const Tasks& tasks() const { return *tasks_; }
    const Jobs& jobs() const { return *jobs_; }
    /// Where projects go that the user has not placed.
    static QDir defaultFolder();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// A page that the rail leads to.
    struct Workspace {
        const char* command;
        QString title;
        const char* icon;
        QWidget* page;
        QWidget* bannerArea;
        std::function<void()> leave;
        QList<QAction*> tools; ///< Its own part of the tool bar.
    };

    /// False, with a message, if it cannot be opened; what was open then stays.
    bool openProject(const QString& path);
    /// Builds everything that depends on the project, or on there being none.
    void setDocument(std::unique_ptr<Document> document);
    void tearDown();
    void addFileCommands();
    void addWorkspaces();
    void addDataCommands();
    void addModelCommands();
    void addViewCommands();
    void buildBars();
    void enter(QWidget* workspace);
    void showPage();
    void importPaths(const QStringList& paths, bool askFirst);
    void chooseRelinkFolder();
    /// After the handler that is running has returned, since it may belong to what gets rebuilt.
    void later(const std::function<void()>& work);

    QStackedWidget* pages_;
    Banner* banner_;
    QToolBar* toolBar_;
    QToolBar* rail_;
    std::vector<Workspace> workspaces_;
    QWidget* workspace_ = nullptr; ///< The chosen one's page.

    bool closeRefused_ = false;

    std::unique_ptr<Document> document_;
    std::unique_ptr<ReviewState> state_;
    std::unique_ptr<Commands> commands_;
    std::unique_ptr<Tasks> tasks_;
    std::unique_ptr<Jobs> jobs_;
    std::unique_ptr<Models> models_;
    std::unique_ptr<Drawer> drawer_;
    std::unique_ptr<ProjectTasks> projectTasks_;
    std::unique_ptr<QWidget> welcome_;
    std::unique_ptr<ReviewPage> review_;
    std::unique_ptr<DataPage> data_;
    std::unique_ptr<QWidget> taskBar_;
};

} // namespace eagle
