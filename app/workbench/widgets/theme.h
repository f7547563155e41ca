#pragma once

#include "core/domain/track.h"

#include <QColor>
#include <QFont>
#include <QPalette>

namespace eagle {

enum class Theme { Dark, Light };

/// Sets Fusion and the palette for the whole application.
void applyTheme(Theme theme);

/// The colours that a palette has no role for.
struct Colours {
    QColor accent;
    QColor good;
    QColor bad;
    QColor warning;
    QColor claim;
    QColor muted; ///< Secondary text.
    QColor line;
    QColor surround; ///< The neutral grey around the video.
    QColor action;

    static Colours of(const QPalette& palette);
    static bool isLight(const QPalette& palette) {
        return palette.color(QPalette::Window).lightness() >= 128;
    }
};

/// The same for a track everywhere, from a set that colour-blind people can tell apart.
QColor colourOf(const Track& track);
QColor withAlpha(QColor colour, int alpha);

/// `font` one step smaller, for chips and rulers.
QFont smaller(QFont font);
/// Digits of one width, so that a running time does not shake.
QFont timeFont(const QFont& like);

/// A tool tip shows text that looks like HTML as HTML. This keeps it text.
QString plainToolTip(const QString& text);

} // namespace eagle
