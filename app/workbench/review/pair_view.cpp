#include "app/workbench/review/pair_view.h"

#include "app/workbench/widgets/theme.h"

namespace eagle {

QString titleOfType(const QString& type) {
    const QString words = type.simplified().replace('_', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

PairView::PairView(ReviewState& state) : state_(state) {
    setAccessibleName(tr("The selected pair"));
    setOpenLinks(false);
    setFocusPolicy(Qt::NoFocus);
    setFrameShape(QFrame::NoFrame);
    document()->setDocumentMargin(10);
    document()->setUndoRedoEnabled(false);
    connect(this, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { state_.showClaim(link.fragment().toInt()); });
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
    clear();
    const Pair* pair = state_.pair();
    if (!pair) {
        return;
    }
    const Colours colours = Colours::of(palette());
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    const auto styled = [this](const QColor& colour, double size,
                               QFont::Weight weight = QFont::Normal) {
        QTextCharFormat format;
        format.setForeground(colour);
        format.setFontPointSize(font().pointSizeF() * size);
        format.setFontWeight(weight);
        return format;
    };
    const auto paragraph = [&] {
        QTextBlockFormat format;
        format.setTopMargin(8);
        format.setLineHeight(112, QTextBlockFormat::ProportionalHeight);
        cursor.insertBlock(format);
    };
    // Text goes in as text, never as markup.
    const auto withLinks = [&](const QString& text, qsizetype offset,
                               const QTextCharFormat& plain) {
        paragraph();
        qsizetype done = 0;
        int index = -1;
        for (const Claim& claim : state_.claims()) {
            ++index;
            if (const qsizetype at = claim.at - offset; at >= done && at < text.size()) {
                QTextCharFormat link = plain;
                link.setAnchor(true);
                link.setAnchorHref('#' + QString::number(index));
                link.setForeground(colours.claim);
                link.setBackground(
                    withAlpha(colours.claim, index == state_.activeClaim() ? 80 : 26));
                cursor.insertText(text.mid(done, at - done), plain);
                cursor.insertText(text.mid(at, claim.length), link);
                done = at + claim.length;
            }
        }
        cursor.insertText(text.mid(done), plain);
    };

    const int status = static_cast<int>(pair->status);
    cursor.insertText(QStringList{tr("Pending"), tr("Accepted"), tr("Rejected")}[status],
                      styled(std::array{colours.muted, colours.good, colours.bad}[status], 0.95,
                             QFont::DemiBold));
    for (const QString& detail : {pair->reason, titleOfType(pair->type)}) {
        if (!detail.isEmpty()) {
            cursor.insertText("  ·  " + detail, styled(colours.muted, 0.95));
        }
    }
    if (state_.isStale(*pair) && pair->status != PairStatus::Rejected) {
        paragraph();
        cursor.insertText(pair->writer.isEmpty()
                              ? tr("Stale: a label that it rests on has changed. Check it, edit it "
                                   "if need be, and accept it.")
                              : tr("Stale: a label that it rests on has changed. Rewrite it (W) or "
                                   "edit it, and accept it."),
                          styled(colours.warning, 0.95));
    }
    withLinks(pair->question, 0, styled(palette().text().color(), 1.1, QFont::DemiBold));
    withLinks(pair->answer, pair->question.size() + 1, styled(palette().text().color(), 1.1));
    if (!pair->note.isEmpty()) {
        paragraph();
        cursor.insertText(fill(tr("Note: %1"), pair->note), styled(colours.muted, 1));
    }
    cursor.endEditBlock();
}

} // namespace eagle
