#include "core/instruct/pair_writer.h"

#include "core/instruct/staleness.h"
#include "core/instruct/templates.h"

namespace eagle {

PairWriter::PairWriter(const Labels& video, int clip)
    : labels(video), context(clipContext(video, clip)) {
    // Too little of it is in the clip to ask about.
    const auto isSliver = [this](const Action& action) {
        return !isInstant(action) && action.range.length() < 400ms &&
               (action.range.start == 0s || action.range.end >= context.range.length());
    };
    QStringList phrases;
    for (const Action& action : context.current) {
        phrases << does(action);
    }
    for (const Action& action : context.current) {
        const auto same = occurrencesOf(action.text, context);
        if (same.front().id != action.id || action.kind == Action::Kind::Bystander ||
            action.text.endsWith(doubtMark) || std::ranges::all_of(same, isSliver)) {
            continue;
        }
        // Its phrase must mean these actions and no others.
        const QString phrase = does(action);
        if (phrases.count(phrase) == std::ssize(same) &&
            std::ranges::count(same, phrase, does) == std::ssize(same)) {
            distinct.push_back(same);
        }
    }
    std::ranges::sort(distinct, {}, [&](const auto& same) { return luck(same.front().name); });
    for (const Trajectory& trajectory : context.trajectories) {
        // "The spoon" would be ambiguous with two in view.
        const auto alike = [&](const Trajectory& other) {
            return objectPhrase(other.label) == objectPhrase(trajectory.label);
        };
        if (std::ranges::count_if(context.trajectories, alike) == 1) {
            objects.push_back(&trajectory);
        }
    }
    std::ranges::sort(objects, {}, [&](const Trajectory* object) { return luck(object->name); });
}

std::uint64_t PairWriter::luck(const QString& about) const {
    return Id<void>::of(labels.video.name, context.clip, about).value;
}

QString PairWriter::say(const QString& about, Wordings wordings, const QStringList& values) const {
    const QString pattern = wordings.begin()[luck(about) % wordings.size()];
    QString text;
    for (qsizetype i = 0; i < pattern.size(); ++i) {
        text += pattern[i] == u'%' ? values[pattern[++i].digitValue() - 1] : QString(pattern[i]);
    }
    return text;
}

QString PairWriter::when(const Action& action) const {
    const QStringList ends{secondsWords(action.range.start), secondsWords(action.range.end)};
    if (action.range.empty()) {
        return fill(QString(isInstant(action) ? "at about %1 seconds" : "at %1 seconds"), ends[0]);
    }
    return action.range.length() >= context.range.length()
               ? "throughout the clip"
               : say(action.name, {"from %1 to %2 seconds", "between %1 and %2 seconds"}, ends);
}

std::vector<Action> PairWriter::onceOnly() const {
    std::vector<Action> actions;
    for (const auto& same : distinct) {
        if (same.size() == 1) {
            actions.push_back(same.front());
        }
    }
    return actions;
}

void PairWriter::add(PairType type, const QString& slot, Wordings questions, Wordings answers,
                     const QStringList& values, QList<Fact> basis) {
    Pair pair{.name = fill(QString("%1-%2-%3"), labels.video.name, context.clip, slot),
              .clip = context.clip,
              .position = pairs.size(),
              .type = pairTypes()[static_cast<int>(type)],
              .question = say(slot + '?', questions, values),
              .answer = capitalised(say(slot, answers, values)),
              .writer = templateWriter,
              .basis = std::move(basis)};
    pair.id = PairId::of(pair.name);
    pair.digest = digestOf(pair.basis, labels, context);
    pairs << pair;
}

QString slotFor(const char* kind, const QString& subject) {
    return kind + visibleName('-', Id<void>::of(subject)).left(6);
}

QString secondsWords(Time time) {
    return decimal(toSeconds(time), 2);
}

QString capitalised(QString sentence) {
    sentence[0] = sentence[0].toUpper();
    return sentence;
}

} // namespace eagle
