#include "app/workbench/shell/banner.h"

#include "app/workbench/widgets/icons.h"
#include "app/workbench/widgets/theme.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace eagle {

Banner::Banner(QWidget* parent) : QWidget(parent), label_(new QLabel), remedy_(new QPushButton) {
    setAttribute(Qt::WA_NoMousePropagation);
    label_->setTextFormat(Qt::PlainText);
    label_->setWordWrap(true);
    remedy_->setObjectName("remedy");
    remedy_->setFocusPolicy(Qt::NoFocus);
    auto* close = new QToolButton;
    close->setIcon(icon("x-lg"));
    close->setToolTip(tr("Close (Esc)"));
    close->setAutoRaise(true);
    close->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(36, 4, 4, 4);
    layout->addWidget(label_, 1);
    layout->addWidget(remedy_);
    layout->addWidget(close);
    expiry_.setSingleShot(true);
    connect(&expiry_, &QTimer::timeout, this, &QWidget::hide);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    connect(remedy_, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(message_.onRemedy, nullptr)();
    });
    parent->installEventFilter(this);
    hide();
}

void Banner::present(const Message& message) {
    using namespace std::chrono_literals;
    // Good news must not push away word of something that was not saved.
    if (!isHidden() && message_.kind == Message::Kind::Failure &&
        message.kind <= Message::Kind::Done && shownFor_.elapsed() < 3000) {
        return;
    }
    message_ = message;
    shownFor_.start();
    label_->setText(message.text.left(700));
    remedy_->setText(message.remedy);
    remedy_->setVisible(message.onRemedy != nullptr);
    message.kind <= Message::Kind::Done
        ? expiry_.start((message.onRemedy ? 10s : 3s) + 40ms * message.text.size())
        : expiry_.stop();
    place();
    show();
    raise();
    update();
}

QString Banner::text() const {
    return isHidden() ? QString() : label_->text();
}

void Banner::floatOver(QWidget* area) {
    area_ = area;
    area->installEventFilter(this);
    place();
    raise();
}

void Banner::place() {
    const QRect area = area_ && area_->isVisible()
                           ? QRect(area_->mapTo(parentWidget(), QPoint()), area_->size())
                           : parentWidget()->rect().adjusted(0, 64, 0, 0);
    const int wanted =
        label_->fontMetrics().boundingRect(QRect(0, 0, 9999, 0), 0, label_->text()).width() + 90 +
        (message_.onRemedy ? remedy_->sizeHint().width() : 0);
    const int width = std::min({wanted, 900, area.width() - 16});
    const int height = layout()->totalHeightForWidth(width);
    setGeometry(area.center().x() - width / 2, area.top() + 8, width, height);
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    const Colours colours = Colours::of(palette());
    const int kind = static_cast<int>(message_.kind);
    const QColor colour =
        std::array{colours.muted, colours.warning, colours.good, colours.accent, colours.bad}[kind];
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1));
    painter.setBrush(palette().window());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    icon(std::array{"", "info-circle-fill", "check-circle-fill", "info-circle-fill",
                    "exclamation-triangle-fill"}[kind],
         colour)
        .paint(&painter, QRect(12, height() / 2 - 8, 16, 16));
}

bool Banner::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show) {
        place();
    }
    return false;
}

} // namespace eagle
