#pragma once

// What all templates share. Internal to core/instruct.

#include "core/domain/text.h"
#include "core/instruct/clip_context.h"
#include "core/instruct/phrases.h"

namespace eagle {

/// In the order of `pairTypes`.
enum class PairType {
    Description,
    Detailed,
    Localization,
    Reasoning,
    Anticipation,
    CrossReference,
    Objects,
    Task,
    Step
};

/// Collects the pairs of one clip.
class PairWriter {
public:
    using Wordings = std::initializer_list<const char*>;

    PairWriter(const Labels& video, int clip);
    Q_DISABLE_COPY_MOVE(PairWriter)

    const Labels& labels;
    const ClipContext context;
    /// The wearer's actions that a question can name, by wording, in a seeded order.
    std::vector<std::vector<Action>> distinct;
    std::vector<const Trajectory*> objects; ///< Those that a question can name, in a seeded order.
    QList<Pair> pairs;

    /// A number that depends on the clip and on `about` alone, so that choices survive other edits.
    std::uint64_t luck(const QString& about) const;
    /// Fills %1, %2... of one of the wordings, which need not use them all.
    QString say(const QString& about, Wordings wordings, const QStringList& values = {}) const;
    /// "from 1.0 to 3.5 seconds", "at about 2.0 seconds" or "throughout the clip".
    QString when(const Action& action) const;
    /// Those of `distinct` that happen once.
    std::vector<Action> onceOnly() const;
    /// `slot` names the pair within its clip.
    void add(PairType type, const QString& slot, Wordings questions, Wordings answers,
             const QStringList& values, QList<Fact> basis);
};

QString slotFor(const char* kind, const QString& subject);
QString secondsWords(Time time);
QString capitalised(QString sentence);
inline QString does(const Action& action) {
    return ActionPhrase::of(action).present;
}
inline QString toDo(const Action& action) {
    return ActionPhrase::of(action).base;
}

void writeActionPairs(PairWriter& writer);
void writeObjectPairs(PairWriter& writer);
void writeProcedurePairs(PairWriter& writer);

} // namespace eagle
