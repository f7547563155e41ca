#pragma once

#include "app/workbench/widgets/theme.h"
#include "core/instruct/checks.h"

#include <QTextBrowser>

#include <span>

namespace eagle {

/// Writes paragraphs in which claims are links. Text goes in as text, never as markup.
class LinkedText {
public:
    enum class Style { Question, Answer, Remark };
    struct Claims {
        std::span<const CheckedClaim> all;
        qsizetype offset = 0; ///< Where the text starts in what the claims were found in.
        int active = -1;
        QString link; ///< Each links to this and its index.
    };

    /// Sets a browser up for it.
    static void prepare(QTextBrowser& browser);

    /// Replaces what the browser holds from `position` on.
    explicit LinkedText(QTextBrowser& browser, int position = 0);
    ~LinkedText();
    Q_DISABLE_COPY_MOVE(LinkedText)

    const Colours& colours() const { return colours_; }
    int position() const { return cursor_.position(); }
    void paragraph(int gap = 8);
    /// Adds to the present paragraph, in the style's colour unless one is given.
    void add(const QString& text, Style style, const QColor& colour = {});
    void addLink(const QString& text, const QString& link);
    void addClaims(const QString& text, Style style, const Claims& claims);

private:
    QTextCharFormat formatOf(Style style) const;

    QTextBrowser& browser_;
    Colours colours_;
    QTextCursor cursor_;
};

} // namespace eagle
