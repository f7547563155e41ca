#pragma once

#include <QDialog>

#include <functional>

class QFormLayout;
class QLabel;
class QPushButton;

namespace eagle {

/// A form with a line of explanation and two buttons. It deletes itself when it closes.
class FormDialog : public QDialog {
    Q_OBJECT
public:
    FormDialog(QWidget* parent, const QString& title, const QString& confirmation);

    /// With no label, the field takes the whole width.
    void addRow(const QString& label, QWidget* field);
    void addFact(const QString& label, const QString& text);
    void setConfirmation(const QString& caption);
    void explain(const QString& text);
    /// Opens it. If `confirm` throws an Error, the dialog shows it and stays.
    void ask(std::function<void()> confirm);

    void accept() override;

private:
    QFormLayout* form_;
    QLabel* explanation_;
    QPushButton* confirmation_;
    std::function<void()> confirm_;
};

} // namespace eagle
