#include "app/workbench/review/pair_view.h"

#include "app/workbench/review/linked_text.h"
#include "core/workflows/answers.h"
#include "core/workflows/check.h"

namespace eagle {

QString titleOfType(const QString& type) {
    const QString words = type.simplified().replace('_', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

PairView::PairView(ReviewState& state) : state_(state) {
    setAccessibleName(tr("The selected pair"));
    LinkedText::prepare(*this);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        link.fragment() == u"repair" ? (void)state_.document().apply(repairPair(*state_.pair()))
                                     : state_.showClaim(link.fragment().toInt());
    });
    connect(&state_.document(), &Document::labelsChanged, this,
            &PairView::write); // For checks and answers.
    connect(&state_, &ReviewState::changed, this, [this] {
        const Pair* pair = state_.pair();
        const std::tuple now(pair ? *pair : Pair{}, pair && state_.isStale(*pair),
                             state_.activeClaim());
        if (std::exchange(written_, now) != now) {
            write();
        }
    });
}

void PairView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        write();
    }
    QTextBrowser::changeEvent(event);
}

void PairView::write() {
    using Style = LinkedText::Style;
    LinkedText text(*this);
    const Pair* pair = state_.pair();
    if (!pair) {
        return;
    }
    const Colours& colours = text.colours();
    const int status = static_cast<int>(pair->status);
    text.paragraph();
    text.add(QStringList{tr("Pending"), tr("Accepted"), tr("Rejected")}[status], Style::Remark,
             std::array{colours.muted, colours.good, colours.bad}[status]);
    const bool byModel = !pair->writer.isEmpty() && pair->writer != templateWriter;
    for (const QString& detail : {pair->reason, titleOfType(pair->type),
                                  byModel ? fill(tr("Written by %1"), pair->writer) : QString()}) {
        if (!detail.isEmpty()) {
            text.add("  ·  " + detail, Style::Remark);
        }
    }
    if (state_.isStale(*pair) && pair->status != PairStatus::Rejected) {
        text.paragraph();
        text.add(pair->writer != templateWriter
                     ? tr("Stale: a label that it rests on has changed. Check it, edit it "
                          "if need be, and accept it.")
                     : tr("Stale: a label that it rests on has changed. Rewrite it (W) or "
                          "edit it, and accept it."),
                 Style::Remark, colours.warning);
    }
    const PairCheck check = state_.check(*pair);
    const std::vector<CheckedClaim>& claims = check.claims;
    text.paragraph();
    text.addClaims(pair->question, Style::Question, {claims, 0, state_.activeClaim()});
    text.paragraph();
    text.addClaims(pair->answer, Style::Answer,
                   {claims, pair->question.size() + 1, state_.activeClaim()});
    for (const Problem& problem : check.problems) {
        text.paragraph();
        text.add(problem.message, Style::Remark, colours.bad);
    }
    if (check.repaired) {
        text.paragraph();
        text.addLink(tr("Repair (Shift+W)"), "repair");
        text.add(tr(" makes it: "), Style::Remark);
        text.add(check.repaired->first == pair->question
                     ? check.repaired->second
                     : check.repaired->first + ' ' + check.repaired->second,
                 Style::Remark, palette().text().color());
    }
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
