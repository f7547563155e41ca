#include "app/workbench/review/ask_panel.h"

#include "app/workbench/models/model_dialogs.h"
#include "app/workbench/review/frames_dialog.h"
#include "app/workbench/widgets/elided_label.h"
#include "app/workbench/widgets/empty_state.h"
#include "app/workbench/widgets/icons.h"
#include "app/workbench/widgets/theme.h"
#include "core/workflows/answers.h"
#include "core/workflows/review_edits.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

namespace eagle {
namespace {

/// The frames of older turns are let go, at 12 MB a clip.
constexpr std::size_t clipsWithFrames = 8;

} // namespace

AskPanel::AskPanel(ReviewState& state, Models& models)
    : state_(state), models_(models), model_(new QComboBox), kind_(new QLabel),
      pages_(new QStackedWidget), view_(new AskView(state)), status_(new ElidedLabel),
      progress_(new QProgressBar), question_(new QPlainTextEdit),
      anew_(new QPushButton(tr("New conversation"))), send_(new QPushButton) {
    auto* describe = new QAction(tr("Describe this clip"), this);
    auto* download = new QAction(icon("box-arrow-in-down"), tr("Download…"), this);
    invitation_ =
        emptyState(tr("Ask the model about the open clip. It runs on this machine."), {describe});
    absent_ = emptyState(tr("This model is not on this machine yet."), {download});
    coming_ = emptyState(tr("The model is being downloaded."), {});
    arrange();
    question_->installEventFilter(this);

    connect(describe, &QAction::triggered, this, [this] {
        focusQuestion(tr("Describe what the person does in this video."));
        send();
    });
    connect(download, &QAction::triggered, this, [this] { models_.get(models_.chosen().given); });
    connect(model_, &QComboBox::activated, this,
            [this] { models_.choose(model_->currentData().toString()); });
    connect(send_, &QPushButton::clicked, this, [this] { busy() ? assistant_.stop() : send(); });
    connect(anew_, &QPushButton::clicked, this, [this] {
        startAnew_ = true;
        focusQuestion();
        refresh();
    });
    connect(question_, &QPlainTextEdit::textChanged, this, [this] {
        if (!question_->document()->isEmpty() && obstacle().isEmpty()) {
            assistant_.prepare(models_.settings().choice,
                               footageOfClip(state_.labels(), state_.clip().clip));
        }
    });
    connect(view_, &AskView::keepRequested, this, &AskPanel::keep);
    connect(view_, &AskView::framesRequested, this, [this](int turn) {
        showModelFrames(this, turns_[state_.clip()][turn].reply,
                        [this, clip = state_.clip()](Time time) {
                            if (clip == state_.clip()) {
                                state_.seekWithinClip(state_.clipRange().start + time);
                            }
                        });
    });
    connect(&assistant_, &Assistant::replied, this, &AskPanel::take);
    connect(&models_, &Models::changed, this, &AskPanel::listModels);
    connect(&models_.jobs(), &Jobs::changed, this, &AskPanel::refresh);
    connect(&state_, &ReviewState::clipChanged, this, &AskPanel::showClip);
    connect(&state_.document(), &Document::labelsChanged, this, &AskPanel::refresh);
}

void AskPanel::arrange() {
    auto* manage = new QToolButton;
    manage->setIcon(icon("sliders"));
    manage->setToolTip(tr("Models and their settings"));
    manage->setAutoRaise(true);
    connect(manage, &QToolButton::clicked, this, [this] { showModelList(models_); });
    model_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    kind_->setObjectName("modelKind");
    kind_->setTextFormat(Qt::PlainText);
    kind_->setWordWrap(true);
    kind_->setIndent(4);
    status_->setObjectName("askStatus");
    for (QWidget* minor : std::initializer_list<QWidget*>{kind_, status_}) {
        minor->setForegroundRole(QPalette::PlaceholderText);
        minor->setFont(smaller(font()));
    }
    progress_->setTextVisible(false);
    progress_->setFixedSize(80, 6);
    question_->setObjectName("question");
    question_->setTabChangesFocus(true);
    question_->setFixedHeight(3 * fontMetrics().lineSpacing() + 12);
    send_->setObjectName("send");
    for (QWidget* widget : std::initializer_list<QWidget*>{model_, manage, anew_, send_}) {
        widget->setFocusPolicy(Qt::NoFocus);
    }
    for (QWidget* page : std::initializer_list<QWidget*>{view_, invitation_, absent_, coming_}) {
        pages_->addWidget(page);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(4);
    const auto addRow = [&](QWidget* wide, QWidget* narrow) {
        auto* row = new QHBoxLayout;
        row->addWidget(wide, 1);
        row->addWidget(narrow);
        layout->addLayout(row);
    };
    addRow(model_, manage);
    layout->addWidget(kind_);
    layout->addWidget(pages_, 1);
    addRow(status_, progress_);
    layout->addWidget(question_);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(anew_);
    buttons->addStretch();
    buttons->addWidget(send_);
    layout->addLayout(buttons);
}

void AskPanel::showEvent(QShowEvent*) {
    models_.refresh();
}

void AskPanel::listModels() {
    if (!isVisible()) {
        return;
    }
    model_->clear();
    for (const ListedModel& model : models_.list()) {
        if (model.ready || &model == &models_.chosen()) {
            model_->addItem(model.name.section('/', -1), model.given);
            model_->setItemData(model_->count() - 1, plainToolTip(model.given), Qt::ToolTipRole);
        }
    }
    const ListedModel& chosen = models_.chosen();
    model_->setCurrentIndex(model_->findData(chosen.given));
    kind_->setText(chosen.kind.isEmpty() ? chosen.note
                   : chosen.sees         ? chosen.kind + '.'
                                         : chosen.kind + ". " + chosen.note);
    refresh();
}

void AskPanel::showClip() {
    startAnew_ = false;
    view_->setTurns(turns_[state_.clip()]);
    refresh();
}

QString AskPanel::obstacle() const {
    return !models_.chosen().ready ? tr("Download the model first.")
                                   : footageOfClip(state_.labels(), state_.clip().clip).obstacle();
}

void AskPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    const QList<Turn>& turns = turns_[state_.clip()];
    pages_->setCurrentWidget(models_.chosen().ready    ? turns.empty() ? invitation_ : view_
                             : models_.gettingChosen() ? coming_
                                                       : absent_);
    const QString reason = obstacle();
    const bool following = !history().empty();
    question_->setPlaceholderText(following ? tr("Ask a follow-up question")
                                            : tr("Ask about this clip"));
    question_->viewport()->update(); // Qt 6.4 does not repaint a changed placeholder.
    invitation_->setEnabled(reason.isEmpty() && !busy());
    anew_->setEnabled(following && !busy());
    send_->setText(busy() ? tr("Stop") : tr("Ask"));
    send_->setEnabled(busy() || reason.isEmpty());
    progress_->setVisible(busy());
    if (busy()) {
        const Assistant::Reply& reply = turns_[answering_].back().reply;
        status_->setText(answering_ != state_.clip() ? tr("Answering about another clip")
                         : reply.stage.isEmpty()     ? tr("Starting")
                                                     : reply.stage);
        progress_->setValue(qRound(100 * reply.fraction));
    } else {
        status_->setText(!reason.isEmpty() || turns.empty() ? reason : turns.back().reply.hardware);
    }
}

Conversation AskPanel::history() const {
    Conversation history;
    const auto turns = turns_.find(state_.clip());
    for (const Turn& turn : turns == turns_.end() || startAnew_ ? QList<Turn>() : turns->second) {
        if (!turn.followsUp || turn.choice != models_.settings().choice) {
            history.clear();
        }
        if (!turn.reply.text.isEmpty() && turn.choice == models_.settings().choice) {
            history << turn.question << turn.reply.text;
        }
    }
    return history;
}

void AskPanel::focusQuestion(const QString& text) {
    if (!text.isEmpty()) {
        startAnew_ = true;
        question_->setPlainText(text);
        question_->moveCursor(QTextCursor::End);
    }
    question_->setFocus();
}

void AskPanel::send() {
    const QString question = question_->toPlainText().trimmed();
    if (busy() || question.isEmpty() || !obstacle().isEmpty()) {
        return;
    }
    const Models::Settings settings = models_.settings();
    const Conversation before = history();
    answering_ = state_.clip();
    turns_[answering_] << Turn{question, settings.choice, !before.empty(), PairId::random()};
    assistant_.ask({settings.choice, settings.maxTokens,
                    footageOfClip(state_.labels(), answering_.clip),
                    before + Conversation{question}});
    asked_.removeAll(answering_);
    asked_ << answering_;
    if (std::cmp_greater(asked_.size(), clipsWithFrames)) {
        for (Turn& turn : turns_[asked_.takeFirst()]) {
            turn.reply.frames.clear();
        }
    }
    question_->clear();
    showClip();
}

void AskPanel::take(const Assistant::Reply& reply) {
    Turn& turn = turns_[answering_].back();
    turn.reply = reply;
    if (answering_ == state_.clip()) {
        view_->updateLast(turn);
    }
    if (reply.state == Assistant::Reply::State::Failed && question_->document()->isEmpty()) {
        const QSignalBlocker quiet(question_); // So that it can be asked again.
        question_->setPlainText(turn.question);
        question_->moveCursor(QTextCursor::End);
    }
    refresh();
}

void AskPanel::keep(int turn) {
    const Turn kept = turns_[state_.clip()][turn];
    const Edit add = edits::addPair(kept.pair, state_.clip().clip,
                                    {{}, kept.question, kept.reply.text}, kept.reply.model);
    const QString note = kept.reply.state != Assistant::Reply::State::Done
                             ? tr("The model did not finish this answer.")
                         : kept.followsUp ? tr("It followed up on other questions.")
                                          : QString();
    if (state_.document().apply({add.name, [=](Labels& labels) {
                                     add.change(labels);
                                     labels.at(kept.pair).note = note;
                                 }})) {
        Q_EMIT state_.document().message(
            {Message::Kind::Done,
             tr("Kept as a pending pair. Check it under Pairs before you accept it.")});
    }
}

bool AskPanel::eventFilter(QObject*, QEvent* event) {
    const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key && key->key() == Qt::Key_Escape) {
        busy() ? assistant_.stop() : Q_EMIT left();
        return true;
    }
    if (key && (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) &&
        !(key->modifiers() & Qt::ShiftModifier)) {
        send();
        return true;
    }
    return false;
}

} // namespace eagle
