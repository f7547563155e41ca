#pragma once

#include "core/workflows/writing.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace eagle {

class Models;

/// Which model writes pairs, and what it may spend. It starts as the user last left it.
class WriterForm : public QWidget {
    Q_OBJECT
public:
    explicit WriterForm(Models& models);

    void addRow(const QString& label, QWidget* field);
    /// Without the prompt, the selection and the key. Throws Error for what cannot be used.
    WritingRequest request() const;
    /// Keeps the form in the user's settings, and a typed key in the keychain, or failing that in
    /// memory. Returns what the user should know of that, if anything.
    QString remember();

    /// Whether the user has ever had a model write.
    static bool isSetUp();

Q_SIGNALS:
    void changed();

private:
    bool usesEndpoint() const;
    QString modelKey(const char* field) const;
    void showRows();

    Models& models_;
    QFormLayout* form_;
    QComboBox* writer_;
    QComboBox* address_;
    QLineEdit* model_;
    QLineEdit* key_;
    QLineEdit* priceIn_;
    QLineEdit* priceOut_;
    QLineEdit* cap_;
    QSpinBox* parallel_;
    QSpinBox* pairs_;
    QWidget* prices_;
};

} // namespace eagle
