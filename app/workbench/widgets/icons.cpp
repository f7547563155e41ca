#include "app/workbench/widgets/icons.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace eagle {
namespace {

class TintedIcon : public QIconEngine {
public:
    TintedIcon(QString name, const QColor& colour) : name_(std::move(name)), colour_(colour) {}

    QIconEngine* clone() const override { return new TintedIcon(name_, colour_); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor colour =
            colour_.isValid() ? colour_
                              : QApplication::palette().color(
                                    mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
                                    QPalette::Text);
        const QString key = name_ + colour.name() + QString::number(size.width());
        QPixmap result;
        if (!size.isEmpty() && !QPixmapCache::find(key, &result)) {
            result = QPixmap(size);
            result.fill(Qt::transparent);
            QPainter painter(&result);
            QSvgRenderer(":/icons/" + name_ + ".svg").render(&painter);
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(result.rect(), colour);
            painter.end();
            QPixmapCache::insert(key, result);
        }
        return result;
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State state) override {
        painter->drawPixmap(
            rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

private:
    QString name_;
    QColor colour_;
};

} // namespace

QIcon icon(const QString& name, const QColor& colour) {
    return name.isEmpty() ? QIcon() : QIcon(new TintedIcon(name, colour));
}

} // namespace eagle
