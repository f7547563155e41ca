#include "app/workbench/document/document.h"

#include "core/platform/system.h"

namespace eagle {
namespace {

constexpr int stepsShown = 500;

} // namespace

Document::Document(const QString& path) : author_{userName()}, writer_(path, 0), reader_(path, 5) {
    overviewDue_.setSingleShot(true);
    overviewDue_.setInterval(120ms);
    connect(&overviewDue_, &QTimer::timeout, this, &Document::readOverview);
    connect(&poll_, &QTimer::timeout, this, [this] {
        writer_.post([this](Project& project) {
            try {
                const bool tidied = project.locks() && undoAbandonedSteps(project);
                if (const auto version = project.dataVersion();
                    std::exchange(dataVersion_, version) != version || tidied) {
                    QMetaObject::invokeMethod(this, &Document::reload);
                }
            } catch (const Error&) { // NOLINT(bugprone-empty-catch): the next edit tells the user.
            }
        });
    });
    poll_.start(500ms);
    readOverview();
}

Document::~Document() {
    ++overviewSerial_;
}

void Document::tell(Message::Kind kind, const QString& text) {
    QMetaObject::invokeMethod(this, [this, kind, text] { Q_EMIT message({kind, text}); });
}

void Document::write(const std::function<void(Project&)>& work) {
    writer_.post([this, work, serial = ++serial_](Project& project) {
        try {
            work(project);
        } catch (const std::exception& error) {
            tell(Message::Kind::Failure, error.what());
            storedReplaced_ = true;
        }
        try {
            if (stored_.revision != revisionOf(project, storedVideo_)) {
                stored_ = loadLabels(project, storedVideo_);
                storedReplaced_ = true;
            }
        } catch (const std::exception& error) {
            tell(Message::Kind::Failure, error.what());
        }
        QMetaObject::invokeMethod(this, [this, stored = stored_,
                                         replaced = std::exchange(storedReplaced_, false),
                                         serial] { written(stored, replaced, serial); });
    });
}

void Document::written(const Labels& stored, bool replaced, std::int64_t serial) {
    behind_ = behind_ || replaced;
    // Later edits are on screen already and not yet in `stored`: wait for the last of them.
    if (behind_ && serial == serial_) {
        behind_ = false;
        labels_ = stored;
        Q_EMIT labelsChanged();
    }
    if (!overviewDue_.isActive()) {
        overviewDue_.start();
    }
    Q_EMIT saved();
}

void Document::openVideo(VideoId video) {
    write([this, video](Project& project) {
        stored_ = loadLabels(project, video);
        storedVideo_ = video;
        storedReplaced_ = true;
    });
}

void Document::reload() {
    write([](Project&) {});
}

bool Document::apply(const Edit& edit) {
    const VideoId video = labels_.video.id;
    try {
        labels_ = edit.appliedTo(labels_);
    } catch (const Error& error) {
        Q_EMIT message({Message::Kind::Refusal, error.text()});
        return false;
    }
    applyTo(video, edit);
    Q_EMIT labelsChanged();
    Q_EMIT message({Message::Kind::Passing, edit.name});
    return true;
}

void Document::applyTo(VideoId video, const Edit& edit) {
    write([this, video, edit](Project& project) {
        if (video != storedVideo_) {
            commitEdit(project, author_, loadLabels(project, video), edit);
            return;
        }
        const std::int64_t expected = stored_.revision + 1;
        stored_ = commitEdit(project, author_, stored_, edit);
        storedReplaced_ = stored_.revision != expected;
    });
}

void Document::undo(std::optional<StepRecord> step) {
    turn(std::move(step), true);
}

void Document::redo(std::optional<StepRecord> step) {
    turn(std::move(step), false);
}

void Document::turn(std::optional<StepRecord> step, bool undo) {
    write([this, chosen = std::move(step), undo](Project& project) {
        const auto step = chosen ? chosen
                          : undo ? nextToUndo(project, author_.name)
                                 : nextToRedo(project, author_.name);
        if (!step) {
            tell(Message::Kind::Passing,
                 undo ? tr("Nothing of yours to undo. Steps from the command line and by others "
                           "are undone in History.")
                      : tr("Nothing to redo."));
            return;
        }
        (undo ? undoStep : redoStep)(project, step->id);
        tell(Message::Kind::Passing, fill(undo ? tr("Undone: %1") : tr("Redone: %1"), step->name));
    });
}

std::shared_future<void> Document::whenSaved() {
    auto done = std::make_shared<std::promise<void>>();
    writer_.post([done](Project&) { done->set_value(); });
    return done->get_future();
}

void Document::setFilter(const PairFilter& filter) {
    filter_ = filter;
    overviewDue_.start();
}

Overview Document::overviewOf(const Project& project, const PairFilter& filter) {
    // Millions of actions take seconds to rank, which suggestions are not worth after every edit.
    if (const auto start = std::chrono::steady_clock::now(); start >= actionTextsDue_) {
        actionTexts_ = actionTexts(project);
        const auto took = std::chrono::steady_clock::now() - start;
        actionTextsDue_ = took > 500ms ? start + 30 * took : start;
    }
    const auto start = std::chrono::steady_clock::now();
    Overview overview;
    project.read([&](SQLite::Database&) {
        overview = {true,
                    loadRules(project),
                    listVideos(project),
                    filter,
                    summariseClips(project, filter),
                    history(project, stepsShown),
                    actionTexts_,
                    trackLabels(project),
                    typesInUse(project)};
    });
    readingTook_ = std::chrono::duration_cast<Time>(std::chrono::steady_clock::now() - start);
    return overview;
}

void Document::readOverview() {
    reader_.post([this, filter = filter_, first = !overview_.loaded,
                  serial = ++overviewSerial_](Project& project) {
        if (serial != overviewSerial_) {
            return;
        }
        bool more = false;
        bool filling = false;
        try {
            // After a large job, the marks fill in over a few rounds. Reading the overview between
            // them is to take the lesser part of the time.
            const auto until =
                std::chrono::steady_clock::now() + std::max<Time>(700ms, 2 * readingTook_);
            more = refreshDoubts(project, [&](double) {
                       filling = first || std::chrono::steady_clock::now() >= until;
                       return !filling && serial == overviewSerial_;
                   }) > 0;
        } catch (const std::exception&) { // A full disk must not stop the reading.
            more = false;
        }
        try {
            Overview overview = overviewOf(project, filter);
            overview.filling = filling;
            QMetaObject::invokeMethod(this, [this, overview = std::move(overview), more]() mutable {
                overview_ = std::move(overview);
                Q_EMIT overviewChanged();
                if (more && !overviewDue_.isActive()) {
                    overviewDue_.start();
                }
            });
        } catch (const std::exception& error) {
            tell(Message::Kind::Failure, error.what());
        }
    });
}

} // namespace eagle
