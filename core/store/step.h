#pragma once

#include "core/domain/labels.h"
#include "core/store/imported_row.h"
#include "core/store/project.h"

namespace eagle {

class Statements;
struct Descriptions;

/// Who makes a step, and from where.
struct Author {
    QString name;
    bool job = false; ///< From the command line, not from a window.
};

/// One step of the history while it is being written. A step that writes nothing leaves no trace.
class Step {
public:
    enum class Size {
        /// One `write`, in one transaction, finished and on the disk when that returns.
        Edit,
        /// Any number of writes, in short transactions that let other writers in between. Unless
        /// `finish` is reached they are taken back, on the next opening if need be.
        Batches,
        /// Any number of writes, each of which stays whatever happens next: for results that took
        /// long to get. If the step is undone meanwhile, later writes start another.
        Results,

    };
    struct Memory {
        const ImportMemory& before;
        const ImportMemory& after;
    };

    Step(Project& project, QString name, Author author, Size size);
    ~Step();
    Q_DISABLE_COPY_MOVE(Step)

    Project& project() const { return project_; }

    /// Writes the difference and sets `after.revision`. Returns false if somebody else has changed
    /// the video since `before` was read: read it again and repeat the edit.
    bool write(const Labels& before, Labels& after, const std::optional<Memory>& memory = {});
    /// Adds these, or replaces those of the same names.
    void describe(const Descriptions& descriptions);
    /// Clips' states, and the sample, are cleared if their length changes.
    void setRules(const ClipRules& rules);
    void setVocabulary(const QString& text);
    void finish();

private:
    /// `work` returns false to commit nothing.
    bool commit(VideoId video, const std::function<bool(Statements&)>& work);
    void close(SQLite::Database& database, StepId id) const;

    Project& project_;
    QString name_;
    Author author_;
    Size size_;
    StepId id_;
    std::int64_t changesets_ = 0;
    std::chrono::nanoseconds held_{}; ///< How long it has had the lock since it last made way.
    bool finished_ = false;
};

/// Keeps a file's frames for `knownFile`, outside undo, so that an interrupted import resumes.
void rememberFile(Project& project, const VideoFile& file);

} // namespace eagle
