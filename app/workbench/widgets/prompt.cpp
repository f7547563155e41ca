#include "app/workbench/widgets/prompt.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

namespace eagle {

Prompt::Prompt(QWidget* parent)
    : QFrame(parent), title_(new QLabel), line_(new QLineEdit), list_(new QListWidget) {
    setFrameShape(QFrame::StyledPanel);
    setAutoFillBackground(true);
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    title_->setTextFormat(Qt::PlainText);
    title_->setWordWrap(true);
    line_->setObjectName("prompt");
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->setSpacing(4);
    layout->addWidget(title_);
    layout->addWidget(line_);
    layout->addWidget(list_);
    line_->installEventFilter(this);
    parent->installEventFilter(this);
    connect(line_, &QLineEdit::textEdited, this, &Prompt::narrow);
    connect(list_, &QListWidget::itemClicked, this, &Prompt::answer);
    hide();
}

void Prompt::ask(Request request) {
    cancel();
    request_ = std::move(request);
    title_->setText(request_.title);
    line_->setText(request_.text);
    line_->selectAll();
    line_->setPlaceholderText(request_.choiceOnly ? tr("Type to narrow; Enter chooses, Esc cancels")
                                                  : tr("Enter confirms, Esc cancels"));
    show();
    narrow({});
    line_->setFocus();
}

void Prompt::cancel() {
    const Request request = std::exchange(request_, {});
    if (!isHidden()) {
        parentWidget()->setFocus();
        hide();
    }
    if (request.closed) {
        request.closed();
    }
}

void Prompt::narrow(const QString& typed) {
    constexpr int shown = 6;
    const QStringList words = typed.split(' ', Qt::SkipEmptyParts);
    list_->clear();
    for (const QString& suggestion : std::as_const(request_.suggestions)) {
        if (list_->count() < shown && std::ranges::all_of(words, [&](const QString& word) {
                return suggestion.contains(word, Qt::CaseInsensitive);
            })) {
            list_->addItem(suggestion);
        }
    }
    list_->setCurrentRow(request_.choiceOnly ? 0 : -1);
    list_->setFixedHeight(list_->count() * std::max(0, list_->sizeHintForRow(0)) +
                          2 * list_->frameWidth());
    list_->setVisible(list_->count() > 0);
    place();
}

void Prompt::answer() {
    const QString text = list_->currentItem()  ? list_->currentItem()->text()
                         : request_.choiceOnly ? QString()
                                               : line_->text().trimmed();
    if (!text.isEmpty() || request_.mayBeEmpty) {
        const auto answered = request_.answered;
        cancel();
        answered(text);
    }
}

void Prompt::place() {
    layout()->activate();
    const int width = std::min(380, parentWidget()->width() - 16);
    setGeometry((parentWidget()->width() - width) / 2, 52, width,
                layout()->totalHeightForWidth(width));
}

bool Prompt::eventFilter(QObject* watched, QEvent* event) {
    if (watched == parent() && event->type() == QEvent::Resize) {
        place();
    }
    if (watched != line_ || event->type() != QEvent::KeyPress) {
        return false;
    }
    switch (static_cast<QKeyEvent*>(event)->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
        answer();
        return true;
    case Qt::Key_Escape:
        cancel();
        return true;
    case Qt::Key_Down:
        list_->setCurrentRow(std::min(list_->currentRow() + 1, list_->count() - 1));
        return true;
    case Qt::Key_Up:
        list_->setCurrentRow(std::max(list_->currentRow() - 1, request_.choiceOnly ? 0 : -1));
        return true;
    case Qt::Key_Tab:
        if (list_->count() > 0) {
            line_->setText(list_->item(std::max(0, list_->currentRow()))->text());
            narrow(line_->text());
        }
        return true;
    default:
        return false;
    }
}

} // namespace eagle
