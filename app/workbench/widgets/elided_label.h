#pragma once

#include <QWidget>

namespace eagle {

/// One line of plain text that takes the width it is given. Its tool tip has all of it.
class ElidedLabel : public QWidget {
public:
    ElidedLabel();

    const QString& text() const { return text_; }
    void setText(const QString& text);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString text_;
};

} // namespace eagle
