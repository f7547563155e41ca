#include "app/workbench/review/pair_editor.h"

#include "app/workbench/review/pair_view.h"
#include "core/instruct/templates.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QPushButton>

namespace eagle {

PairEditor::PairEditor(ReviewState& state)
    : state_(state), type_(new QComboBox), question_(new QPlainTextEdit),
      answer_(new QPlainTextEdit) {
    type_->setAccessibleName(tr("Type"));
    type_->setFocusPolicy(Qt::NoFocus);
    question_->setObjectName("question");
    question_->setPlaceholderText(tr("Question"));
    answer_->setObjectName("answer");
    answer_->setPlaceholderText(tr("Answer. Times count from the clip's start, as in “from 3.5 to "
                                   "5 seconds”; points look like (0.4, 0.6)."));
    for (QPlainTextEdit* box : {question_, answer_}) {
        box->setTabChangesFocus(true);
        box->setMinimumHeight(44);
        box->installEventFilter(this);
    }
    auto* save = new QPushButton(tr("Keep (Ctrl+Enter)"));
    auto* cancel = new QPushButton(tr("Cancel (Esc)"));
    connect(save, &QPushButton::clicked, this, &PairEditor::keep);
    connect(cancel, &QPushButton::clicked, this, &PairEditor::stop);
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {save, cancel}) {
        button->setFocusPolicy(Qt::NoFocus);
        buttons->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(type_);
    layout->addWidget(question_, 1);
    layout->addWidget(answer_, 3);
    layout->addLayout(buttons);

    // Queued, so that no edit is made while the views are being told of another.
    connect(
        &state_, &ReviewState::changed, this,
        [this] {
            const bool elsewhere = original_.id
                                       ? !state_.pair() || state_.pair()->id != original_.id
                                       : state_.clip() != clip_;
            if (active() && elsewhere && !question_->toPlainText().trimmed().isEmpty() &&
                !answer_->toPlainText().trimmed().isEmpty()) {
                keep();
            }
        },
        Qt::QueuedConnection);
}

void PairEditor::edit(const Pair& pair) {
    start(pair);
    answer_->setFocus();
}

void PairEditor::add() {
    start({});
    question_->setFocus();
}

void PairEditor::start(Pair pair) {
    if (!keep()) {
        return;
    }
    state_.player().pause();
    clip_ = state_.clip();
    original_ = std::move(pair);
    QStringList types = QStringList{QString()} + pairTypes() + state_.document().overview().types
                        << original_.type;
    types.removeDuplicates();
    type_->clear();
    for (const QString& type : std::as_const(types)) {
        type_->addItem(type.isEmpty() ? tr("No type") : titleOfType(type), type);
    }
    type_->setCurrentIndex(int(types.indexOf(original_.type)));
    question_->setPlainText(original_.question);
    answer_->setPlainText(original_.answer);
    answer_->moveCursor(QTextCursor::End);
    Q_EMIT activeChanged();
}

bool PairEditor::keep() {
    const edits::PairText text{type_->currentData().toString(), question_->toPlainText(),
                               answer_->toPlainText()};
    const bool changed = text.type != original_.type || question_->document()->isModified() ||
                         answer_->document()->isModified();
    if (active() && changed) {
        const PairId id = original_.id ? original_.id : PairId::random();
        const Edit edit = original_.id ? edits::rewordPair(original_, text)
                                       : edits::addPair(id, clip_->clip, text);
        if (clip_->video != state_.labels().video.id) {
            state_.document().applyTo(clip_->video, edit);
        } else if (!state_.document().apply(edit)) {
            return false;
        } else if (!original_.id && state_.clip() == clip_) {
            state_.select(id);
        }
    }
    stop();
    return true;
}

void PairEditor::stop() {
    if (std::exchange(clip_, std::nullopt)) {
        Q_EMIT activeChanged();
    }
}

bool PairEditor::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress) {
        return false;
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->key() == Qt::Key_Escape) {
        stop();
    } else if ((key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) &&
               (key->modifiers() & Qt::ControlModifier)) {
        keep();
    } else if (key->key() == Qt::Key_Tab || key->key() == Qt::Key_Backtab) {
        (watched == question_ ? answer_ : question_)->setFocus();
    } else {
        return false;
    }
    return true;
}

} // namespace eagle
