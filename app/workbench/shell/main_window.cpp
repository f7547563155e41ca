#include "app/workbench/shell/main_window.h"

#include "app/workbench/data/data_page.h"
#include "app/workbench/models/models.h"
#include "app/workbench/review/canvas.h"
#include "app/workbench/review/review_page.h"
#include "app/workbench/shell/banner.h"
#include "app/workbench/shell/drawer.h"
#include "app/workbench/shell/task_bar.h"
#include "app/workbench/widgets/empty_state.h"
#include "app/workbench/widgets/theme.h"
#include "core/domain/names.h"
#include "core/workflows/review_edits.h"

#include <QCloseEvent>
#include <QDialog>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

namespace eagle {

MainWindow::MainWindow()
    : pages_(new QStackedWidget), banner_(new Banner(this)), toolBar_(addToolBar(tr("Tools"))),
      rail_(new QToolBar(tr("Workspaces"))) {
    setCentralWidget(pages_);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    toolBar_->setMovable(false);
    toolBar_->setIconSize({16, 16});
    rail_->setMovable(false);
    addToolBar(Qt::LeftToolBarArea, rail_);
    statusBar()->setSizeGripEnabled(false);
    if (!restoreGeometry(QSettings().value("geometry").toByteArray())) {
        const QSize roomy(1760, 1000);
        resize(screen()->availableSize().boundedTo(roomy));
        setWindowState(size() == roomy ? Qt::WindowNoState : Qt::WindowMaximized);
    }
    setDocument(nullptr);
}

MainWindow::~MainWindow() {
    tearDown();
}

void MainWindow::tearDown() {
    if (review_) {
        review_->finishEditing();
    }
    banner_->hide();
    drawer_.reset();
    taskBar_.reset();
    tasks_.reset();
    projectTasks_.reset();
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    qDeleteAll(menuBar()->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    qDeleteAll(toolBar_->actions());
    qDeleteAll(rail_->actions());
    workspaces_.clear();
    workspace_ = nullptr;
    data_.reset();
    review_.reset();
    welcome_.reset();
    models_.reset();
    jobs_.reset();
    commands_.reset();
    state_.reset();
    document_.reset();
}

void MainWindow::setDocument(std::unique_ptr<Document> document) {
    tearDown();
    document_ = std::move(document);
    commands_ = std::make_unique<Commands>(this);
    tasks_ = std::make_unique<Tasks>();
    jobs_ = std::make_unique<Jobs>(document_ ? document_->path() : QString());
    models_ = std::make_unique<Models>(this, *tasks_, *jobs_);
    drawer_ = std::make_unique<Drawer>(*jobs_);
    addDockWidget(Qt::BottomDockWidgetArea, drawer_.get());
    resizeDocks({drawer_.get()}, {88}, Qt::Vertical);
    drawer_->hide();
    statusBar()->addPermanentWidget(drawer_->indicator());
    drawer_->indicator()->hide();
    connect(jobs_.get(), &Jobs::message, this, &MainWindow::tell);
    taskBar_.reset(taskBar(*tasks_));
    statusBar()->addPermanentWidget(taskBar_.get());
    taskBar_->hide();
    connect(tasks_.get(), &Tasks::message, this, &MainWindow::tell);
    connect(tasks_.get(), &Tasks::busyChanged, this, [this] {
        closeRefused_ = false;
        commands_->refresh();
    });
    connect(commands_.get(), &Commands::refused, this,
            [this](const QString& reason) { tell({Message::Kind::Refusal, reason}); });
    addFileCommands();
    if (document_) {
        state_ = std::make_unique<ReviewState>(*document_);
        projectTasks_ = std::make_unique<ProjectTasks>(*document_, *tasks_, *jobs_);
        addWorkspaces();
        connect(commands_->action("escape"), &QAction::triggered, banner_, &QWidget::hide);
        connect(document_.get(), &Document::message, this, &MainWindow::tell);
        connect(document_.get(), &Document::overviewChanged, this, &MainWindow::showPage);
        connect(state_.get(), &ReviewState::clipChanged, this, &MainWindow::showPage);
        connect(&state_->player(), &Player::failed, this, [this](const Notice& notice) {
            // A frame is named only when the file itself is there.
            tell(notice.place.frame
                     ? Message{Message::Kind::Failure, notice.text()}
                     : Message{Message::Kind::Failure, notice.text(), {}, tr("Relink…"), [this] {
                                   chooseRelinkFolder();
                               }});
        });
    }
    addModelCommands();
    addViewCommands();
    welcome_.reset(
        document_
            ? emptyState(tr("This project is empty. Drop videos, label files or folders here."),
                         {commands_->action("import"), commands_->action("importFolder")})
            : emptyState(
                  tr("Drop first-person videos and their labels here, or start with the demo."),
                  {commands_->action("demo"), commands_->action("open"), commands_->action("new"),
                   commands_->action("import")}));
    pages_->addWidget(welcome_.get());
    buildBars();
    showPage();
}

void MainWindow::addWorkspaces() {
    addDataCommands();
    commands_->confineTo(tr("Review"));
    review_ = std::make_unique<ReviewPage>(*state_, *commands_, *tasks_, *models_);
    commands_->confineTo({});
    data_ = std::make_unique<DataPage>(*document_);
    connect(data_.get(), &DataPage::clipsChosen, this,
            [this](const QString& label, const ClipSet& clips, const PairFilter& pairs) {
                review_->showClips(label, clips, pairs);
                enter(review_.get());
            });
    connect(data_.get(), &DataPage::counted, commands_.get(), &Commands::refresh);
    workspaces_ = {{"dataWorkspace", tr("Data"), "bar-chart", data_.get(), data_.get(), [] {}},
                   {"reviewWorkspace", tr("Review"), "play-btn", review_.get(),
                    review_->findChild<Canvas*>(), [this] { review_->leave(); }}};
    workspace_ = review_.get();
    pages_->addWidget(workspace_); // The first page to be added is shown at once.
    commands_->section(tr("&View"));
    for (int number = 1; const Workspace& workspace : workspaces_) {
        if (workspace.page != workspace_) {
            pages_->addWidget(workspace.page);
        }
        commands_->add({workspace.command, fill(tr("%1 workspace"), workspace.title),
                        fill(QString("Ctrl+%1"), number++), workspace.icon,
                        [this, page = workspace.page] { enter(page); },
                        [this] {
                            return pages_->currentWidget() == welcome_.get()
                                       ? tr("Import videos or labels first.")
                                       : QString();
                        },
                        [this, page = workspace.page] { return page == workspace_; }});
    }
}

void MainWindow::buildBars() {
    for (const auto& [title, actions] : commands_->menus()) {
        if (!actions.empty()) {
            QMenu* menu = menuBar()->addMenu(title);
            menu->setToolTipsVisible(true);
            menu->addActions(actions);
        }
    }
    const auto add = [this](const char* id, const QString& caption = {}) {
        QToolButton* button = commands_->button(id, caption);
        button->setIconSize(toolBar_->iconSize());
        return toolBar_->addWidget(button);
    };
    const auto toolsOf = [this](QWidget* page) -> QList<QAction*>& {
        return std::ranges::find(workspaces_, page, &Workspace::page)->tools;
    };
    toolBar_->setVisible(document_ != nullptr);
    if (!document_) {
        return;
    }
    add("import", tr("Import"));
    toolsOf(data_.get()) = {add("drawSplits", tr("Draw splits")),
                            add("assignVideos", tr("Set by hand")), add("sample", tr("Sample"))};
    auto* generate = new QToolButton;
    generate->setText(tr("Generate pairs"));
    generate->setIcon(commands_->action("generate")->icon());
    generate->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    generate->setPopupMode(QToolButton::InstantPopup);
    generate->setFocusPolicy(Qt::NoFocus);
    generate->addActions({commands_->action("templates"), commands_->action("write")});
    toolBar_->addWidget(generate);
    add("infer", tr("Answer pairs"));
    add("export", tr("Export"));
    toolBar_->addSeparator();
    add("undo");
    add("redo");
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    toolBar_->addWidget(gap);
    for (const ClipState state :
         {ClipState::ToDo, ClipState::TracksChecked, ClipState::Done, ClipState::Unusable}) {
        toolsOf(review_.get()) << add(qPrintable(nameOf(state)), titleOf(state));
    }
    toolsOf(review_.get()) << toolBar_->addSeparator();
    toolsOf(review_.get()) << add("nextUnfinished", tr("Next unfinished"));
    add("keys");
    for (const Workspace& workspace : workspaces_) {
        QToolButton* button = commands_->button(workspace.command, workspace.title);
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setFont(smaller(font()));
        button->setIconSize({20, 20});
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        button->setMinimumHeight(48);
        rail_->addWidget(button);
    }
}

void MainWindow::enter(QWidget* workspace) {
    if (QWidget* left = std::exchange(workspace_, workspace); left != workspace) {
        std::ranges::find(workspaces_, left, &Workspace::page)->leave();
    }
    showPage();
}

void MainWindow::showPage() {
    const bool working =
        document_ && (!document_->overview().loaded || !document_->overview().videos.empty());
    rail_->setVisible(working);
    if (QWidget* page = working ? workspace_ : welcome_.get();
        pages_->currentWidget() != page || !focusWidget()) {
        pages_->setCurrentWidget(page);
        page->setFocus();
    }
    for (const Workspace& workspace : workspaces_) {
        for (QAction* tool : workspace.tools) {
            tool->setVisible(workspace.page == workspace_);
        }
        if (workspace.page == workspace_) {
            banner_->floatOver(workspace.bannerArea);
            commands_->enter(workspace.title);
        }
    }
    QStringList title{tr("EAGLE Workbench")};
    if (document_) {
        title.prepend(QFileInfo(document_->path()).fileName());
    }
    if (state_ && state_->labels().video.id && workspace_ == review_.get()) {
        title.prepend(fill(tr("%1, clip %2"), state_->labels().video.name, state_->clip().clip));
    }
    setWindowTitle(title.join(" – ").replace("[*]", "[*][*]"));
    commands_->refresh();
}

void MainWindow::tell(const Message& message) {
    if (message.kind == Message::Kind::Passing) {
        statusBar()->showMessage(message.text.simplified(), 8000);
        return;
    }
    drawer_->log(message);
    Message shown = message;
    if (!message.details.empty() && !message.onRemedy) {
        shown.remedy = fill(tr("Details (%1)"), message.details.size());
        shown.onRemedy = [this] { drawer_->showMessages(); };
    }
    banner_->present(shown);
}

void MainWindow::later(const std::function<void()>& work) {
    QMetaObject::invokeMethod(this, work, Qt::QueuedConnection);
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    event->key() == Qt::Key_Escape ? banner_->hide() : QMainWindow::keyPressEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (tasks_->busy() && !std::exchange(closeRefused_, true)) {
        tell({Message::Kind::Notable,
              tr("A task is still running. Close the window again to cancel it.")});
        event->ignore();
        return;
    }
    QSettings().setValue("geometry", saveGeometry());
}

} // namespace eagle
