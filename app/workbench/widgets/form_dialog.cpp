#include "app/workbench/widgets/form_dialog.h"

#include "core/domain/error.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace eagle {

FormDialog::FormDialog(QWidget* parent, const QString& title, const QString& confirmation)
    : QDialog(parent), form_(new QFormLayout), explanation_(new QLabel) {
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(540);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form_->setSpacing(8);
    explanation_->setTextFormat(Qt::PlainText);
    explanation_->setWordWrap(true);
    explanation_->setAlignment(Qt::AlignTop);
    explanation_->setMinimumHeight(3 * fontMetrics().lineSpacing());
    auto* buttons = new QDialogButtonBox;
    confirmation_ = buttons->addButton(confirmation, QDialogButtonBox::AcceptRole);
    confirmation_->setDefault(true);
    buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &FormDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 12);
    layout->setSpacing(12);
    layout->addLayout(form_);
    layout->addWidget(explanation_, 1);
    layout->addWidget(buttons);
}

void FormDialog::addRow(const QString& label, QWidget* field) {
    label.isEmpty() ? form_->addRow(field) : form_->addRow(label, field);
    if (!focusWidget() && field->focusPolicy() != Qt::NoFocus) {
        field->setFocus();
    }
}

void FormDialog::addFact(const QString& label, const QString& text) {
    auto* fact = new QLabel(text);
    fact->setTextFormat(Qt::PlainText);
    form_->addRow(label, fact);
}

void FormDialog::setConfirmation(const QString& caption) {
    confirmation_->setText(caption);
}

void FormDialog::explain(const QString& text) {
    explanation_->setForegroundRole(QPalette::PlaceholderText);
    explanation_->setText(text);
}

void FormDialog::ask(std::function<void()> confirm) {
    confirm_ = std::move(confirm);
    open();
}

void FormDialog::accept() {
    if (isHidden()) {
        return;
    }
    try {
        confirm_();
        QDialog::accept();
    } catch (const Error& error) {
        explain(error.text());
        explanation_->setForegroundRole(QPalette::WindowText);
    }
}

} // namespace eagle
