#include "app/workbench/review/pair_view.h"

#include "app/workbench/review/linked_text.h"
#include "core/instruct/repair.h"
#include "core/workflows/answers.h"

#include <QScrollBar>

namespace eagle {

QString titleOfType(const QString& type) {
    const QString words = type.simplified().replace('_', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

PairView::PairView(ReviewState& state) : state_(state) {
    setAccessibleName(tr("The selected pair"));
    LinkedText::prepare(*this);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        bool isClaim = false;
        if (const int index = link.fragment().toInt(&isClaim); isClaim) {
            state_.showClaim(index);
        } else {
            Q_EMIT commandWanted(link.fragment());
        }
    });
    connect(&state_.document(), &Document::labelsChanged, this,
            &PairView::write); // For checks and answers.
    connect(&state_, &ReviewState::changed, this, [this] {
        const Pair* pair = state_.pair();
        const std::tuple now(pair ? *pair : Pair{}, pair && state_.isStale(*pair),
                             state_.activeClaim());
        if (const auto before = std::exchange(written_, now); before != now) {
            const int place = std::get<Pair>(before).id == std::get<Pair>(now).id
                                  ? verticalScrollBar()->value()
                                  : 0;
            write();
            moveCursor(QTextCursor::Start);
            verticalScrollBar()->setValue(place);
        }
    });
}

void PairView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        write();
    }
    QTextBrowser::changeEvent(event);
}

void PairView::writeStanding(LinkedText& text, const Pair& pair) const {
    using Style = LinkedText::Style;
    const Colours& colours = text.colours();
    const int status = static_cast<int>(pair.status);
    text.paragraph();
    text.add(QStringList{tr("Pending"),
                         pair.bulk && pair.audit <= Audit::Drawn ? tr("Accepted in bulk")
                                                                 : tr("Accepted"),
                         tr("Rejected")}[status],
             Style::Remark, std::array{colours.muted, colours.good, colours.bad}[status]);
    const bool byModel = !pair.writer.isEmpty() && pair.writer != templateWriter;
    for (const QString& detail :
         {pair.reason, titleOfType(pair.type),
          byModel && !pair.reply ? fill(tr("Written by %1"), pair.writer) : QString()}) {
        if (!detail.isEmpty()) {
            text.add("  ·  " + detail, Style::Remark);
        }
    }
    if (pair.reply) {
        text.add("  ·  ", Style::Remark);
        text.addLink(byModel ? pair.writer.section('/', -1).left(36) : tr("Reworded"), "reply");
    }
    if (pair.audit == Audit::Drawn) {
        text.paragraph();
        text.add(tr("Drawn for an audit: accept it if it is right."), Style::Remark,
                 colours.warning);
    }
    if (state_.isStale(pair) && pair.status != PairStatus::Rejected) {
        text.paragraph();
        text.add(tr("Stale: a label that it rests on has changed."), Style::Remark,
                 colours.warning);
    }
}

void PairView::writeChecks(LinkedText& text, const Pair& pair, const PairCheck& check) const {
    using Style = LinkedText::Style;
    const ClipContext context = clipContext(state_.labels(), pair.clip);
    const auto offer = [&](const QString& link, const QString& id, const Pair& result) {
        text.paragraph();
        text.addLink(link, id);
        text.add(tr(" makes it: "), Style::Remark);
        text.add(result.question == pair.question ? result.answer
                                                  : result.question + ' ' + result.answer,
                 Style::Remark, palette().text().color());
    };
    for (const Problem& problem : check.problems) {
        text.paragraph();
        text.add(problem.message, Style::Remark, text.colours().bad);
    }
    if (const auto fresh = refreshed(pair, state_.labels(), context)) {
        offer(tr("Refresh and accept (B)"), "refresh", *fresh);
    } else if (const auto mended = repaired(pair, state_.labels(), context)) {
        offer(tr("Repair (Shift+W)"), "repair", *mended);
    } else if (state_.isStale(pair) && pair.writer == templateWriter) {
        text.paragraph();
        text.addLink(tr("Rewrite it from the labels (W)"), "rewrite");
    }
    if (!check.problems.empty() && pair.status != PairStatus::Rejected) {
        text.paragraph();
        text.addLink(tr("It is right: overrule and accept"), "overrule");
    }
    for (const Problem& problem : check.dismissed) {
        text.paragraph();
        text.add(fill(tr("Overruled: %1 "), problem.message), Style::Remark);
        text.addLink(tr("Heed it"), "heed");
    }
    if (!pair.answerWas.isEmpty()) {
        text.paragraph();
        text.add(tr("Repaired. It said: "), Style::Remark);

        const bool both = pair.questionWas != pair.question;
        text.addClaims(both ? pair.questionWas + ' ' + pair.answerWas : pair.answerWas,
                       Style::Remark,
                       {state_.claimsOf(pair),
                        ReviewState::earlierWords + (both ? 0 : pair.questionWas.size() + 1),
                        state_.activeClaim()});
        text.add(" ", Style::Remark);
        text.addLink(tr("Take it back"), "unrepair");
    }
}

void PairView::write() {
    using Style = LinkedText::Style;
    LinkedText text(*this);
    const Pair* pair = state_.pair();
    if (!pair) {
        return;
    }
    writeStanding(text, *pair);
    const PairCheck check = state_.check(*pair);
    text.paragraph();
    text.addClaims(pair->question, Style::Question, {check.claims, 0, state_.activeClaim()});
    text.paragraph();
    text.addClaims(pair->answer, Style::Answer,
                   {check.claims, pair->question.size() + 1, state_.activeClaim()});
    writeChecks(text, *pair, check);
    if (!pair->note.isEmpty()) {
        text.paragraph();
        text.add(fill(tr("Note: %1"), pair->note), Style::Remark);
    }
    for (const Answer& answer : state_.labels().answersTo(pair->id)) {
        text.paragraph(16);
        text.add(remarkedName(answer, isStale(answer, *pair, state_.labels())), Style::Remark);
        text.paragraph(2);
        text.add(answer.text, Style::Remark, palette().text().color());
    }
}

} // namespace eagle
