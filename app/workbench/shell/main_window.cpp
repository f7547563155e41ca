#include "app/workbench/shell/main_window.h"

#include "app/workbench/models/models.h"
#include "app/workbench/review/canvas.h"
#include "app/workbench/review/review_page.h"
#include "app/workbench/shell/banner.h"
#include "app/workbench/shell/drawer.h"
#include "app/workbench/shell/task_bar.h"
#include "app/workbench/widgets/empty_state.h"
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
    : pages_(new QStackedWidget), banner_(new Banner(this)), toolBar_(addToolBar(tr("Tools"))) {
    setCentralWidget(pages_);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    toolBar_->setMovable(false);
    toolBar_->setIconSize({16, 16});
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
        review_ = std::make_unique<ReviewPage>(*state_, *commands_, *tasks_, *models_);
        pages_->addWidget(review_.get());
        banner_->floatOver(review_->findChild<Canvas*>());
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
        toolBar_->addWidget(button);
    };
    toolBar_->setVisible(document_ != nullptr);
    if (!document_) {
        return;
    }
    add("import", tr("Import"));
    add("generate", tr("Generate pairs"));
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
        add(qPrintable(nameOf(state)), titleOf(state));
    }
    toolBar_->addSeparator();
    add("nextUnfinished", tr("Next unfinished"));
    add("keys");
}

void MainWindow::showPage() {
    const bool reviewing =
        document_ && (!document_->overview().loaded || !document_->overview().videos.empty());
    if (QWidget* page = reviewing ? review_.get() : welcome_.get();
        pages_->currentWidget() != page || !focusWidget()) {
        pages_->setCurrentWidget(page);
        page->setFocus();
    }
    QStringList title{tr("EAGLE Workbench")};
    if (document_) {
        title.prepend(QFileInfo(document_->path()).fileName());
    }
    if (state_ && state_->labels().video.id) {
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
