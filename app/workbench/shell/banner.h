#pragma once

#include "app/workbench/widgets/message.h"

#include <QElapsedTimer>
#include <QPointer>
#include <QTimer>
#include <QWidget>

class QLabel;
class QPushButton;

namespace eagle {

/// The latest message, in a strip that floats over the video, so that nothing moves
/// when it comes or goes and nothing waits for it.
class Banner : public QWidget {
    Q_OBJECT
public:
    explicit Banner(QWidget* parent);

    void present(const Message& message);
    /// Empty while it is hidden.
    QString text() const;
    /// Lies within `area`, or with none, within the parent.
    void floatOver(QWidget* area);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    Message message_;
    QPointer<QWidget> area_;
    QLabel* label_;
    QPushButton* remedy_;
    QTimer expiry_;
    QElapsedTimer shownFor_;
};

} // namespace eagle
