#include "app/workbench/review/ask_view.h"

#include "app/workbench/review/linked_text.h"

#include <QScrollBar>

namespace eagle {

AskView::AskView(ReviewState& state) : state_(state) {
    setAccessibleName(tr("The model's answers"));
    LinkedText::prepare(*this);
    connect(this, &QTextBrowser::anchorClicked, this, &AskView::follow);
    connect(&state_, &ReviewState::changed, this, [this] {
        const std::pair<int, qsizetype> now(
            state_.activeClaim(),
            std::ranges::count_if(std::as_const(turns_), [this](const Turn& turn) {
                return state_.labels().find(turn.pair) != nullptr;
            }));
        if (std::exchange(written_, now) != now) {
            writeFrom(0);
        }
    });
}

void AskView::setTurns(const QList<Turn>& turns) {
    turns_ = turns;
    select(static_cast<int>(turns.size()) - 1);
    writeFrom(0);
    verticalScrollBar()->setValue(verticalScrollBar()->maximum());
}

void AskView::updateLast(const Turn& turn) {
    const int last = static_cast<int>(turns_.size()) - 1;
    const bool following = verticalScrollBar()->value() >= verticalScrollBar()->maximum() - 4;
    turns_[last] = turn;
    if (turn.reply.state != Assistant::Reply::State::Coming) {
        select(last);
    }
    writeFrom(last);
    if (following) {
        verticalScrollBar()->setValue(verticalScrollBar()->maximum());
    }
}

void AskView::select(int turn) {
    selected_ = turn;
    if (isVisible()) {
        state_.setAskedText(std::pair(turns_.value(turn).question, turns_.value(turn).reply.text));
    }
}

void AskView::follow(const QUrl& link) {
    const QStringList parts = link.fragment().split('/');
    const int turn = parts.front().toInt();
    if (parts.back() == u"keep") {
        Q_EMIT keepRequested(turn);
    } else if (parts.back() == u"frames") {
        Q_EMIT framesRequested(turn);
    } else {
        select(turn);
        state_.showClaim(parts.back().toInt());
    }
}

void AskView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        writeFrom(0);
    }
    QTextBrowser::changeEvent(event);
}

void AskView::resizeEvent(QResizeEvent* event) {
    const bool atEnd = verticalScrollBar()->value() == verticalScrollBar()->maximum();
    QTextBrowser::resizeEvent(event);
    if (atEnd) {
        verticalScrollBar()->setValue(verticalScrollBar()->maximum());
    }
}

void AskView::showEvent(QShowEvent* event) {
    select(selected_);
    QTextBrowser::showEvent(event);
}

void AskView::hideEvent(QHideEvent* event) {
    state_.setAskedText(std::nullopt);
    QTextBrowser::hideEvent(event);
}

void AskView::writeFrom(int turn) {
    const int scrolled = verticalScrollBar()->value();
    {
        LinkedText text(*this, turn > 0 ? lastStart_ : 0);
        for (int index = turn; index < turns_.size(); ++index) {
            lastStart_ = text.position();
            write(text, index);
        }
    }
    verticalScrollBar()->setValue(scrolled);
}

void AskView::write(LinkedText& text, int index) const {
    using Style = LinkedText::Style;
    using State = Assistant::Reply::State;
    const Turn& turn = turns_[index];
    const Assistant::Reply& reply = turn.reply;
    const QString link = QString::number(index) + '/';
    const std::vector<CheckedClaim> claims =
        state_.check({.question = turn.question, .answer = reply.text}).claims;
    const int active = index == selected_ ? state_.activeClaim() : -1;
    if (!turn.followsUp && index > 0) {
        text.paragraph(24);
        text.add(tr("A new conversation"), Style::Remark);
    }
    text.paragraph(turn.followsUp ? 16 : 4);
    text.addClaims(turn.question, Style::Question, {claims, 0, active, link});
    if (!reply.text.isEmpty()) {
        text.paragraph(4);
        text.addClaims(reply.text, Style::Answer, {claims, turn.question.size() + 1, active, link});
    }
    if (reply.state == State::Failed) {
        text.paragraph(4);
        text.add(reply.failure, Style::Remark, text.colours().bad);
    }
    if (reply.state == State::Coming || (reply.state == State::Failed && reply.text.isEmpty())) {
        return;
    }
    text.paragraph(4);
    QStringList facts{reply.model.section('/', -1),
                      reply.state == State::CutOff    ? tr("cut off at the longest answer")
                      : reply.state == State::Stopped ? tr("stopped")
                                                      : "",
                      state_.labels().find(turn.pair) ? tr("kept as a pair") : ""};
    facts.removeAll("");
    text.add(facts.join(", "), Style::Remark);
    if (!reply.text.isEmpty() || !reply.frames.empty()) {
        text.paragraph(0);
    }
    if (!reply.frames.empty()) {
        text.addLink(fill(tr("The %1 frames that it got"), reply.frames.size()), link + "frames");
        text.add("     ", Style::Remark);
    }
    if (!reply.text.isEmpty() && !state_.labels().find(turn.pair)) {
        text.addLink(tr("Keep as a pair"), link + "keep");
    }
}

} // namespace eagle
