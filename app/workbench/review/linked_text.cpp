#include "app/workbench/review/linked_text.h"
#include "core/domain/text.h"

namespace eagle {

void LinkedText::prepare(QTextBrowser& browser) {
    browser.setOpenLinks(false);
    browser.setFocusPolicy(Qt::NoFocus);
    browser.setFrameShape(QFrame::NoFrame);
    browser.document()->setDocumentMargin(10);
    browser.document()->setUndoRedoEnabled(false);
}

LinkedText::LinkedText(QTextBrowser& browser, int position)
    : browser_(browser), colours_(Colours::of(browser.palette())), cursor_(browser.document()) {
    cursor_.beginEditBlock();
    cursor_.setPosition(position);
    cursor_.movePosition(QTextCursor::End, QTextCursor::KeepAnchor);
    cursor_.removeSelectedText();
}

LinkedText::~LinkedText() {
    cursor_.endEditBlock();
}

QTextCharFormat LinkedText::formatOf(Style style) const {
    QTextCharFormat format;
    format.setForeground(style == Style::Remark ? colours_.muted
                                                : browser_.palette().text().color());
    format.setFontPointSize(browser_.font().pointSizeF() * (style == Style::Remark ? 0.95 : 1.1));
    format.setFontWeight(style == Style::Question ? QFont::DemiBold : QFont::Normal);
    return format;
}

void LinkedText::paragraph(int gap) {
    QTextBlockFormat format;
    format.setTopMargin(gap);
    format.setLineHeight(112, QTextBlockFormat::ProportionalHeight);
    cursor_.atStart() ? cursor_.setBlockFormat({}) : cursor_.insertBlock(format);
}

void LinkedText::add(const QString& text, Style style, const QColor& colour) {
    QTextCharFormat format = formatOf(style);
    if (colour.isValid()) {
        format.setForeground(colour);
    }
    cursor_.insertText(QString(text).replace('\n', QChar::LineSeparator), format);
}

void LinkedText::addLink(const QString& text, const QString& link) {
    QTextCharFormat format = formatOf(Style::Remark);
    format.setForeground(colours_.accent);
    format.setAnchor(true);
    format.setAnchorHref('#' + link);
    cursor_.insertText(QString(text).replace(' ', QChar::Nbsp), format);
}

void LinkedText::addClaims(const QString& text, Style style, const Claims& claims) {
    qsizetype done = 0;
    for (int index = 0; index < std::ssize(claims.all); ++index) {
        const CheckedClaim& claim = claims.all[index];
        if (const qsizetype at = claim.at - claims.offset; at >= done && at < text.size()) {
            QTextCharFormat link = formatOf(style);
            link.setAnchor(true);
            link.setAnchorHref('#' + claims.link + QString::number(index));
            const bool unchecked = claim.verdict == CheckedClaim::Verdict::Unchecked &&
                                   claim.role != Claim::Role::OfPoint;
            const QColor colour = claim.fails() ? colours_.bad : colours_.claim;
            link.setForeground(colour);
            link.setBackground(withAlpha(colour, index == claims.active ? 80 : unchecked ? 0 : 26));
            link.setFontStrikeOut(claim.fails());
            link.setUnderlineStyle(unchecked ? QTextCharFormat::DashUnderline
                                             : QTextCharFormat::NoUnderline);
            link.setToolTip(plainToolTip(
                unchecked                 ? Text::tr("Unchecked: it could not be tied to a label.")
                : claim.fails()           ? Text::tr("It disagrees with the labels.")
                : claim.subject.isEmpty() ? QString()
                                          : fill(Text::tr("It agrees with “%1”."), claim.subject)));
            add(text.mid(done, at - done), style);
            cursor_.insertText(text.mid(at, claim.length), link);
            done = at + claim.length;
        }
    }
    add(text.mid(done), style);
}

} // namespace eagle
