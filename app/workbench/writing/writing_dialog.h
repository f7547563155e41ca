#pragma once

#include "app/workbench/document/worker.h"
#include "core/workflows/writing.h"

#include <QDialog>
#include <QTimer>

class QCheckBox;
class QComboBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;
class QTabWidget;

namespace eagle {

class Document;
class Models;
class ReviewState;
class ScopeBox;
class WriterForm;

/// Sets up a model's run of pairs: edits the prompt, shows the request and the cost, tries the open
/// clip, and starts the job. It deletes itself when it closes.
class WritingDialog : public QDialog {
    Q_OBJECT
public:
    WritingDialog(Models& models, const ReviewState& state);
    ~WritingDialog() override;

    /// The name and version of the one that this user last tried or started on this project.
    static PromptVersion lastPrompt(const Document& document);

private:
    /// Runs on the worker, and gives what the GUI thread does next.
    using Work = std::function<std::function<void()>(Project&, const Progress&)>;

    void arrange();
    /// Stops what the worker is at.
    void run(const Work& work);
    /// Runs `action`, and shows its Error.
    void attempt(const std::function<void()>& action);
    void listVersions(const std::vector<PromptVersion>& saved, const PromptVersion& chosen);
    WritingRequest request() const;
    void estimate();
    void tryClip();
    void start();
    void setTrying(bool trying);

    Models& models_;
    Document& document_;
    Selection openClip_;
    std::vector<PromptVersion> versions_;
    WriterForm* form_;
    ScopeBox* scope_;
    QCheckBox* update_;
    QTabWidget* tabs_;
    QComboBox* version_;
    QPlainTextEdit* prompt_;
    QPlainTextEdit* message_;
    QPlainTextEdit* body_;
    QPlainTextEdit* trial_;
    QLabel* status_;
    QPushButton* try_;
    QPushButton* start_;
    bool trying_ = false;
    QTimer estimateDue_;
    std::stop_source stop_;
    Worker worker_;
};

/// Starts the job, after the edits made so far are saved.
void startWriting(Models& models, Document& document, const QString& title,
                  const QStringList& options);

} // namespace eagle
