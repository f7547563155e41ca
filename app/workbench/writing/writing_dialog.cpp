#include "app/workbench/writing/writing_dialog.h"

#include "app/workbench/models/models.h"
#include "app/workbench/review/review_state.h"
#include "app/workbench/shell/scope_box.h"
#include "app/workbench/writing/writer_form.h"
#include "core/instruct/briefing.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QTabWidget>

namespace eagle {

namespace {

QString promptKey(const Document& document) {
    return "writing/prompts/" + visibleName('p', Id<void>::of(document.path()));
}

void notePrompt(const Document& document, const PromptVersion& prompt) {
    QSettings().setValue(promptKey(document),
                         QStringList{prompt.name, QString::number(prompt.version)});
}

} // namespace

PromptVersion WritingDialog::lastPrompt(const Document& document) {
    const QStringList noted = QSettings().value(promptKey(document)).toStringList();
    return {noted.value(0, "default"), noted.value(1).toInt()};
}

void startWriting(Models& models, Document& document, const QString& title,
                  const QStringList& options) {
    models.jobs().start({.title = title,
                         .arguments = QStringList{"generate", document.path()} + options,
                         .after = document.whenSaved()});
}

WritingDialog::WritingDialog(Models& models, const ReviewState& state)
    : QDialog(models.window()), models_(models), document_(state.document()),
      openClip_{.videos = {state.labels().video.name}, .clips = {state.clip().clip}},
      form_(new WriterForm(models)), scope_(new ScopeBox(state)),
      update_(new QCheckBox(tr("Also redo outdated clips"))), tabs_(new QTabWidget),
      version_(new QComboBox), prompt_(new QPlainTextEdit), message_(new QPlainTextEdit),
      body_(new QPlainTextEdit), trial_(new QPlainTextEdit), status_(new QLabel),
      try_(new QPushButton), start_(new QPushButton(tr("Start"))) {
    setWindowTitle(tr("Generate pairs with a model"));
    setAttribute(Qt::WA_DeleteOnClose);
    arrange();
    setTrying(false);
    estimateDue_.setSingleShot(true);
    estimateDue_.setInterval(250ms);
    const auto changed = [this] { estimateDue_.start(); };
    connect(&estimateDue_, &QTimer::timeout, this, &WritingDialog::estimate);
    connect(form_, &WriterForm::changed, this, changed);
    connect(scope_, &QComboBox::currentIndexChanged, this, changed);
    connect(update_, &QCheckBox::toggled, this, changed);
    connect(prompt_, &QPlainTextEdit::textChanged, this, changed);
    connect(version_, &QComboBox::activated, this,
            [this](int index) { prompt_->setPlainText(versions_.at(index).text); });
    connect(try_, &QPushButton::clicked, this, [this] { attempt([this] { tryClip(); }); });
    connect(start_, &QPushButton::clicked, this, [this] { attempt([this] { start(); }); });
    run([this](Project& project, const Progress&) {
        return [this, saved = listPrompts(project), usual = findPrompt(project, {})] {
            listVersions(saved, usual);
            prompt_->setPlainText(usual.text);
        };
    });
}

WritingDialog::~WritingDialog() {
    stop_.request_stop();
}

void WritingDialog::arrange() {
    update_->setToolTip(tr("Clips whose model, prompt or labels have changed since they were "
                           "written. Reviewed pairs stay."));
    form_->addRow(tr("For"), scope_);
    form_->addRow({}, update_);
    form_->setFixedWidth(380);
    auto* prompting = new QWidget;
    auto* promptRows = new QVBoxLayout(prompting);
    promptRows->setContentsMargins(0, 6, 0, 0);
    promptRows->addWidget(version_);
    promptRows->addWidget(prompt_);
    version_->setToolTip(
        tr("An edited prompt is saved as its next version when it is tried or started."));
    tabs_->setDocumentMode(true);
    tabs_->addTab(prompting, tr("Prompt"));
    for (const auto& [view, title] : {std::pair(message_, tr("This clip's labels")),
                                      {body_, tr("Exact request")},
                                      {trial_, tr("Trial")}}) {
        view->setReadOnly(true);
        tabs_->addTab(view, title);
    }
    trial_->setPlaceholderText(tr(
        "Try the open clip to see the pairs that the model writes. None is added to the project."));
    prompt_->setTabChangesFocus(true);
    status_->setTextFormat(Qt::PlainText);
    status_->setWordWrap(true);
    status_->setAlignment(Qt::AlignTop);
    for (const auto& [widget, name] : {std::pair<QObject*, const char*>(prompt_, "prompt"),
                                       {body_, "request"},
                                       {trial_, "trial"},
                                       {status_, "estimate"},
                                       {try_, "try"},
                                       {start_, "start"}}) {
        widget->setObjectName(name);
    }
    auto* cancel = new QPushButton(tr("Close"));
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(try_);
    buttons->addStretch();
    for (QPushButton* button : {try_, start_, cancel}) {
        button->setAutoDefault(false); // Enter in a field must not spend money.
    }
    buttons->addWidget(start_);
    buttons->addWidget(cancel);
    auto* left = new QVBoxLayout;
    left->setSpacing(12);
    left->addWidget(form_);
    left->addWidget(status_, 1);
    left->addLayout(buttons);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 12);
    layout->setSpacing(16);
    layout->addLayout(left);
    layout->addWidget(tabs_, 1);
    resize(1080, 600);
}

void WritingDialog::run(const Work& work) {
    std::exchange(stop_, {}).request_stop();
    worker_.post([this, work, stop = stop_.get_token(), saved = document_.whenSaved(),
                  path = document_.path()] {
        const auto onScreen = [&](const std::function<void()>& show) {
            QMetaObject::invokeMethod(this,
                                      [show, stop] { stop.stop_requested() ? void() : show(); });
        };
        QString shown;
        const auto report = [&](const QString& stage, double) {
            if (!stage.isEmpty() && std::exchange(shown, stage) != stage) {
                onScreen([this, stage] { status_->setText(stage + "…"); });
            }
        };
        try {
            saved.wait();
            Project project(path);
            onScreen(work(project, {report, stop}));
        } catch (const std::exception& error) {
            onScreen([this, text = QString(error.what())] {
                status_->setText(text);
                setTrying(false);
            });
        }
    });
}

void WritingDialog::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        status_->setText(error.text());
    }
}

void WritingDialog::listVersions(const std::vector<PromptVersion>& saved,
                                 const PromptVersion& chosen) {
    versions_.assign(saved.rbegin(), saved.rend());
    versions_.push_back({"default", 0, usualPrompt()});
    version_->clear();
    for (const PromptVersion& each : versions_) {
        version_->addItem(each.version == 0
                              ? tr("The built-in prompt")
                              : fill(tr("%1, version %2, by %3 on %4"), each.name, each.version,
                                     each.author, each.made.toString("yyyy-MM-dd hh:mm")));
        if (each.name == chosen.name && each.version == chosen.version) {
            version_->setCurrentIndex(version_->count() - 1);
        }
    }
}

WritingRequest WritingDialog::request() const {
    if (versions_.empty()) {
        throw Error(tr("The project's prompts are still being read."));
    }
    WritingRequest request = form_->request();
    request.selection = scope_->selection();
    request.redo =
        update_->isChecked() ? WritingRequest::Redo::Outdated : WritingRequest::Redo::Nothing;
    request.prompt = versions_.at(version_->currentIndex());
    if (const QString text = prompt_->toPlainText().trimmed(); text != request.prompt.text) {
        request.prompt = {request.prompt.name, 0, text};
    }
    return request;
}

void WritingDialog::estimate() {
    if (trying_ || versions_.empty()) {
        return;
    }
    attempt([this] {
        run([this, whole = request()](Project& project, const Progress& progress) {
            WritingRequest one = whole;
            one.selection = openClip_;
            WritingPreview preview;
            try {
                preview = previewWriting(project, one);
            } catch (const Error& error) {
                preview.text = error.text();
            }
            QMetaObject::invokeMethod(this, [this, preview, prompt = whole.prompt.text] {
                message_->setPlainText(
                    preview.text.mid(preview.text.startsWith(prompt) ? prompt.size() : 0)
                        .trimmed());
                body_->setPlainText(preview.body.isEmpty() ? preview.text : preview.body);
            });
            return
                [this, text = estimateWriting(project, whole, progress.part(0, 1, tr("Counting")))
                                  .summary()] { status_->setText(text); };
        });
    });
}

void WritingDialog::setTrying(bool trying) {
    trying_ = trying;
    try_->setText(trying ? tr("Stop the trial") : tr("Try the open clip"));
}

void WritingDialog::tryClip() {
    if (trying_) {
        setTrying(false);
        estimate();
        return;
    }
    WritingRequest one = request();
    one.selection = openClip_;
    const QString remark = form_->remember();
    if (one.endpoint) {
        one.endpoint->findKey({});
    }
    setTrying(true);
    run([this, one, remark, author = document_.author()](Project& project,
                                                         const Progress& progress) {
        const WritingTrial trial = tryWriting(project, author, one, progress);
        return [this, trial, remark, saved = listPrompts(project),
                used = one.prompt.version > 0 ? one.prompt : findPrompt(project, one.prompt.name)] {
            setTrying(false);
            listVersions(saved, used);
            notePrompt(document_, used);
            trial_->setPlainText(
                (remark + "\n\n" + trial.text()).trimmed() +
                (trial.raw.isEmpty() ? "" : "\n\n" + tr("The raw reply:") + '\n' + trial.raw));
            tabs_->setCurrentWidget(trial_);
            estimate();
        };
    });
}

void WritingDialog::start() {
    WritingRequest whole = request();
    const QString remark = form_->remember();
    estimateDue_.stop();
    run([this, whole, remark, author = document_.author()](Project& project,
                                                           const Progress&) mutable {
        previewWriting(project, whole); // What is plainly wrong is said here, and not in a log.
        if (whole.prompt.version == 0) {
            whole.prompt = changePrompt(project, author, whole.prompt.name, whole.prompt.text);
        }
        return [this, whole, remark] {
            notePrompt(document_, whole.prompt);
            startWriting(models_, document_,
                         fill(tr("%1: pairs by %2"), scope_->currentText(),
                              writerName(whole).section('/', -1)),
                         whole.arguments());
            if (!remark.isEmpty()) {
                Q_EMIT document_.message({Message::Kind::Notable, remark});
            }
            accept();
        };
    });
}

} // namespace eagle
