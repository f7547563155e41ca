#pragma once

#include "core/domain/id.h"
#include "core/domain/time.h"

#include <QList>

namespace eagle {

/// Project files hold these numbers.
enum class PairStatus { Pending = 0, Accepted = 1, Rejected = 2 };

/// One thing about the labels that a pair rests on. Project files hold the kinds' numbers.
struct Fact {
    enum class Kind {
        Action = 0, ///< Action `subject`: its words, and its times in the clip.
        Wording =
            1, ///< Action `subject`: its words, and whether it is before, in or after the clip.
        Occurrences = 2, ///< The times of all actions in the clip that are worded like `subject`.
        ActionsIn = 3,   ///< The words and times of all actions that overlap `range`.
        Order = 4,       ///< The words of the clip's actions, in order.
        Successor = 5,   ///< The words of the action that starts next after `subject`.
        Previous = 6,    ///< The words of the last action before the clip.
        Next = 7,        ///< The words of the first action after the clip.
        Path = 8,     ///< Track `subject`: its label and centres from `range.start` to `range.end`.
        Objects = 9,  ///< The labels of the tracks in view in the clip.
        Step = 10,    ///< Action `subject`: its words, its number in the recipe and its outcome.
        Task = 11,    ///< The video's task.
        Skipped = 12, ///< The steps that were never done.
    };

    Kind kind = Kind::Action;
    std::int64_t subject = 0;
    TimeRange range; ///< In the video's time.

    bool operator==(const Fact&) const = default;
};

/// A pair's part in the audit of a bulk acceptance. Project files hold these numbers.
enum class Audit { None = 0, Drawn = 1, Passed = 2, Failed = 3 };

/// What `Pair::writer` holds for a template's pair that nobody has reworded.
constexpr const char* templateWriter = "templates";

/// A question about one clip, with its answer. Times in the text count from the clip's start.
struct Pair {
    PairId id;
    QString name; ///< The id that people see, kept from the file. Unique within the project.
    int clip = 0;
    std::int64_t position = 0; ///< Orders the pairs of a clip.
    QString type;
    QString question;
    QString answer;
    PairStatus status = PairStatus::Pending;
    QString reason; ///< Why it was rejected.
    QString note;
    QString writer; ///< `templateWriter` or a model. Empty for a person's and for imported pairs.
    QList<Fact> basis;
    std::int64_t digest = 0; ///< Of the basis, when the pair was written or last looked at.
    ReplyId reply;           ///< The model's reply that it came from, even if reworded since.
    BulkId
        bulk; ///< The bulk acceptance that took it, unless a person has read it outside an audit.
    Audit audit = Audit::None;
    std::int64_t dismissed = 0;   ///< A digest of the problems that a person has found to be none.
    std::int64_t wordsDigest = 0; ///< Like `digest`, without the numbers. 0 if it is not known.
    QString questionWas; ///< With the next: what it said before a repair. Empty without one.
    QString answerWas;

    bool operator==(const Pair&) const = default;
};

/// How much a pair needs a person's eye.
struct Doubt {
    bool stale = false;
    bool failing = false; ///< A check against the labels.
    int weight = 0;       ///< The queue puts the heaviest first.

    bool operator==(const Doubt&) const = default;
};

} // namespace eagle
