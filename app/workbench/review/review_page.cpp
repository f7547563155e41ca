#include "app/workbench/review/review_page.h"

#include "app/workbench/review/ask_panel.h"
#include "app/workbench/review/canvas.h"
#include "app/workbench/review/clip_list.h"
#include "app/workbench/review/filmstrip.h"
#include "app/workbench/review/pair_panel.h"
#include "app/workbench/review/side_panels.h"
#include "app/workbench/review/timeline.h"
#include "app/workbench/review/transport_bar.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>
#include <QSplitter>
#include <QTabWidget>
#include <QTreeView>

namespace eagle {
namespace {

QSplitter* splitterOf(const QString& name, Qt::Orientation orientation, QWidget* first,
                      QWidget* second, const QList<int>& sizes) {
    auto* splitter = new QSplitter(orientation);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(sizes[0] > sizes[1] ? 0 : 1, 1);
    splitter->setSizes(sizes);
    splitter->restoreState(QSettings().value("splitters/" + name).toByteArray());
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter, [splitter, name] {
        QSettings().setValue("splitters/" + name, splitter->saveState());
    });
    return splitter;
}

QString placeKey(const Document& document) {
    return "places/" + visibleName('p', Id<void>::of(document.path()));
}

} // namespace

ReviewPage::ReviewPage(ReviewState& state, Commands& commands, Tasks& tasks, Models& models)
    : state_(state), canvas_(new Canvas(state)), timeline_(new Timeline(state)),
      clips_(new ClipList(state)), pairs_(new PairPanel(state)), tabs_(new QTabWidget),
      parts_{
          state, commands, tasks, *canvas_, *new Prompt(canvas_), *pairs_, clips_->model(), [this] {
              tabs_->setCurrentWidget(pairs_);
          }} {
    addPlaybackCommands(parts_);
    addClipCommands(parts_);
    addTrackCommands(parts_);
    addActionCommands(parts_);
    addPairCommands(parts_);
    pairs_->addButtons(commands);
    tabs_->setDocumentMode(true);
    tabs_->setFocusPolicy(Qt::NoFocus);
    tabs_->addTab(pairs_, tr("Pairs"));
    auto* ask = new AskPanel(state, models);
    addAskCommands(ask);
    tabs_->addTab(ask, tr("Ask"));
    tabs_->addTab(trackPanel(state, commands), tr("Tracks"));
    tabs_->addTab(contextPanel(state), tr("Context"));
    tabs_->addTab(historyPanel(state.document()), tr("History"));
    arrange(tabs_);

    setFocusProxy(canvas_);
    for (QWidget* box : {findChild<QWidget*>("pairSearch"), findChild<QWidget*>("videoFilter")}) {
        box->installEventFilter(this);
    }
    // A click on a view hands the keys back to the video, from whichever text box had them.
    for (QWidget* view : std::initializer_list<QWidget*>{timeline_, findChild<Filmstrip*>(),
                                                         clips_->findChild<QTreeView*>(),
                                                         findChild<QWidget*>("pairList")}) {
        view->setFocusPolicy(Qt::ClickFocus);
        view->setFocusProxy(canvas_);
    }
    offerMenu(canvas_);
    offerMenu(timeline_);
    connect(&pairs_->editor(), &PairEditor::activeChanged, this, [this] {
        canvas_->setFocus();
        parts_.commands.refresh();
    });
    connect(timeline_, &Timeline::renameRequested, commands.action("rename"), &QAction::trigger);
    connect(timeline_, &Timeline::actionDrawn, this,
            [this](TimeRange range) { askForAction(parts_, range); });
    connect(&state, &ReviewState::changed, &commands, &Commands::refresh);
    connect(&state.document(), &Document::overviewChanged, this, &ReviewPage::openSomething);
    connect(&state, &ReviewState::clipChanged, this, [this, video = VideoId{}]() mutable {
        if (std::exchange(video, state_.clip().video) !=
            state_.clip().video) { // Its answer would go to another video.
            parts_.prompt.cancel();
            canvas_->stopDrawing();
        }
    });
}

ReviewPage::~ReviewPage() {
    if (const ClipRef clip = state_.clip(); clip.video) {
        QSettings().setValue(
            placeKey(state_.document()),
            QStringList{QString::number(clip.video.value), QString::number(clip.clip)});
    }
}

void ReviewPage::addAskCommands(AskPanel* ask) {
    const auto open = [this, ask](const QString& question) {
        tabs_->setCurrentWidget(ask);
        ask->focusQuestion(question);
    };
    parts_.commands.section(tr("M&odels"));
    parts_.commands.add({"ask", tr("Ask about this clip"), "Ctrl+Shift+A", "chat-dots",
                         [open] { open({}); }, parts_.needsClip()});
    parts_.commands.add(
        {"askPair",
         tr("Ask the selected pair's question"),
         "Ctrl+Shift+P",
         {},
         [this, open] { open(state_.pair()->question); },
         [this] { return state_.pair() ? QString() : tr("No pair is selected."); }});
    // Otherwise the keys would pass from the question's box to the next tab's search box.
    connect(tabs_, &QTabWidget::currentChanged, this, [this, ask] {
        tabs_->currentWidget() == ask ? ask->focusQuestion() : canvas_->setFocus();
    });
    connect(ask, &AskPanel::left, canvas_, qOverload<>(&QWidget::setFocus));
}

void ReviewPage::arrange(QWidget* side) {
    auto* below = new QWidget;
    auto* rows = new QVBoxLayout(below);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->setSpacing(0);
    rows->addWidget(transportBar(state_, parts_.commands));
    rows->addWidget(new Filmstrip(state_));
    rows->addWidget(timeline_, 1);
    QSplitter* above = splitterOf("clips", Qt::Horizontal, clips_, canvas_, {200, 810});
    QSplitter* main = splitterOf("timeline", Qt::Vertical, above, below, {400, 286});
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(splitterOf("side", Qt::Horizontal, main, side, {1020, 340}));
}

void ReviewPage::offerMenu(QWidget* widget) {
    widget->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(widget, &QWidget::customContextMenuRequested, this,
            [this, widget](const QPoint& point) {
                auto* menu = new QMenu(this);
                menu->setAttribute(Qt::WA_DeleteOnClose);
                menu->setToolTipsVisible(true);
                const QString ids =
                    state_.track() ? "retrack interpolate delete - key outOfView occluded redraw - "
                                     "split merge swap - rename lock hide deleteTrack"
                    : state_.action() ? "rename actionStart actionEnd delete"
                                      : "newTrack markAction - rangeStart rangeEnd - fit";
                for (const QString& id : ids.split(' ')) {
                    id == u"-" ? (void)menu->addSeparator()
                               : menu->addAction(parts_.commands.action(id));
                }
                menu->popup(widget->mapToGlobal(point));
            });
}

void ReviewPage::showVideo(VideoId video) {
    wanted_ = video;
}

void ReviewPage::showClips(const QString& label, ClipSet clips, const PairFilter& pairs) {
    wanted_ = {};
    clips_->narrowTo(label, std::move(clips), pairs);
    if (!pairs.empty()) {
        tabs_->setCurrentWidget(pairs_);
    }
}

void ReviewPage::leave() {
    finishEditing();
    state_.player().pause();
    state_.setMarking({});
    parts_.prompt.cancel();
    canvas_->stopDrawing();
}

void ReviewPage::finishEditing() {
    pairs_->editor().keep();
}

void ReviewPage::openSomething() {
    const ClipModel& model = clips_->model();
    if (const auto start = wanted_ ? model.startOf(wanted_) : std::nullopt) {
        wanted_ = {};
        state_.goTo(*start);
    } else if (!state_.labels().video.id && !state_.travelling()) {
        const QStringList place = QSettings().value(placeKey(state_.document())).toStringList();
        const ClipRef last{{place.value(0).toLongLong()}, place.value(1).toInt()};
        if (const auto first = model.indexOf(last).isValid() ? last : model.startOf({})) {
            state_.goTo(*first);
        }
    }
}

bool ReviewPage::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter ||
        key == Qt::Key_Down) {
        if (key == Qt::Key_Escape) {
            static_cast<QLineEdit*>(watched)->clear();
        } else if (!clips_->model().indexOf(state_.clip()).isValid()) {
            if (const auto found = clips_->model().firstListed()) {
                state_.goTo(*found);
            }
        }
        canvas_->setFocus();
        return true;
    }
    return false;
}

} // namespace eagle
