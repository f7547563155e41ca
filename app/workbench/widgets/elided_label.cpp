#include "app/workbench/widgets/elided_label.h"

#include "app/workbench/widgets/theme.h"

#include <QPainter>

namespace eagle {

ElidedLabel::ElidedLabel() {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void ElidedLabel::setText(const QString& text) {
    text_ = text.simplified();
    setToolTip(plainToolTip(text));
    setAccessibleName(text_);
    update();
}

QSize ElidedLabel::sizeHint() const {
    return {0, fontMetrics().height()};
}

void ElidedLabel::paintEvent(QPaintEvent*) {
    QPainter(this).drawText(rect(), Qt::AlignVCenter,
                            fontMetrics().elidedText(text_, Qt::ElideRight, width()));
}

} // namespace eagle
