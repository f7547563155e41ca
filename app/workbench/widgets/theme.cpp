#include "app/workbench/widgets/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QToolTip>

namespace eagle {

void applyTheme(Theme theme) {
    const bool dark = theme == Theme::Dark;
    const QColor window(dark ? 0x2c2f34 : 0xf1f2f4);
    const QColor base(dark ? 0x1a1c1f : 0xffffff);
    const QColor button(dark ? 0x363a40 : 0xf7f8fa);
    const QColor text(dark ? 0xe4e6e9 : 0x1d2126);
    const QColor muted(dark ? 0x9aa0a8 : 0x646b75);
    const QColor accent(dark ? 0x3f84e5 : 0x2469c9);

    QPalette palette(button, window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, dark ? muted.darker(145) : muted.lighter(160));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, dark ? base.lighter(118) : base.darker(103));
    palette.setColor(QPalette::ToolTipBase, button);
    palette.setColor(QPalette::PlaceholderText, muted);
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, dark ? accent.lighter(130) : accent);
    palette.setColor(QPalette::Disabled, QPalette::Light, Qt::transparent);
    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    if (QFontDatabase::hasFamily("Inter")) {
        QApplication::setFont(QFont("Inter", QApplication::font().pointSize()));
    }
}

Colours Colours::of(const QPalette& palette) {
    const QColor accent = palette.color(QPalette::Active, QPalette::Highlight);
    const QColor muted = palette.color(QPalette::Active, QPalette::PlaceholderText);
    if (!isLight(palette)) {
        return {accent, 0x3fb68b, 0xf0705f, 0xe8b03e, 0xff7ad9,
                muted,  0x3a3d43, 0x141414, 0x46566e};
    }
    return {accent, 0x13835b, 0xc4382a, 0xa86a00, 0xb5208c, muted, 0xd5d8dd, 0xc9c9c9, 0xc5d5ec};
}

QColor colourOf(const Track& track) {
    // Okabe and Ito's colours and Paul Tol's light ones, leaving out the dark and the pink of
    // claims.
    static constexpr std::array<QRgb, 9> colours{0x56b4e9, 0xe69f00, 0x2bbd8f, 0xf0e442, 0xee8866,
                                                 0xa79bf0, 0x99ddff, 0xbbcc33, 0xe0b8a0};
    const int number = track.label == u"left hand" ? 1 : track.label == u"right hand" ? 2 : 0;
    if (number > 0) {
        return colours[number - 1];
    }
    bool numeric = false;
    const std::uint64_t own = track.name.toULongLong(&numeric);
    return colours[2 +
                   (numeric ? own : static_cast<std::uint64_t>(Id<void>::of(track.name).value)) %
                       (colours.size() - 2)];
}

QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

QFont smaller(QFont font) {
    font.setPointSizeF(font.pointSizeF() * 0.9);
    return font;
}

QFont timeFont(const QFont& like) {
    QFont font("DejaVu Sans Mono");
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(like.pointSizeF());
    return font;
}

QString plainToolTip(const QString& text) {
    return text.isEmpty()
               ? text
               : "<p style='white-space:pre-wrap'>" + text.left(2000).toHtmlEscaped() + "</p>";
}

} // namespace eagle
