#include "core/workflows/review_edits.h"

#include "core/domain/error.h"
#include "core/instruct/audit.h"
#include "core/instruct/repair.h"
#include "core/instruct/staleness.h"
#include "core/instruct/templates.h"

namespace eagle {

QString titleOf(ClipState state) {
    return QStringList{Text::tr("To do"), Text::tr("Tracks checked"), Text::tr("Done"),
                       Text::tr("Unusable")}[static_cast<int>(state)];
}

} // namespace eagle

namespace eagle::edits {
namespace {

QString wordsFrom(const QString& typed) {
    if (typed.trimmed().isEmpty()) {
        throw Error(Text::tr("An action needs words, such as “open drawer”."));
    }
    return typed.simplified();
}

TimeRange checked(TimeRange range) {
    if (range.start < 0s || range.end < range.start) {
        throw Error(Text::tr("An action cannot end before it starts."));
    }
    return range;
}

void setText(Pair& pair, const PairText& text, const Labels& labels) {
    if (text.question.trimmed().isEmpty() || text.answer.trimmed().isEmpty()) {
        throw Error(Text::tr("A pair needs both a question and an answer."));
    }
    if (pair.question != text.question.trimmed()) {
        pair.basis.clear();
    }
    if (pair.question != text.question.trimmed() || pair.answer != text.answer.trimmed()) {
        noteCorrection(pair);
        pair.questionWas.clear();
        pair.answerWas.clear();
    }
    pair.type = text.type;
    pair.question = text.question.trimmed();
    pair.answer = text.answer.trimmed();
    pair.writer.clear();
    markFresh(pair, labels, clipContext(labels, pair.clip));
}

Pair& asSeen(Labels& labels, const Pair& seen) {
    Pair& pair = labels.at(seen.id);
    if (pair.question != seen.question || pair.answer != seen.answer) {
        throw Error(Text::tr("Somebody else has reworded this pair in the meantime."), {},
                    Text::tr("Read it again."));
    }
    return pair;
}

QString quoted(const QList<Pair>& pairs) {
    const QString question = pairs.size() == 1 ? pairs.front().question.simplified() : QString();
    return pairs.size() == 1
               ? "“" + (question.size() > 48 ? question.left(47) + "…" : question) + "”"
               : fill(Text::tr("%1 pairs"), pairs.size());
}

} // namespace

Edit addAction(ActionId id, TimeRange range, const QString& text) {
    return {fill(Text::tr("Mark “%1”"), text), [=](Labels& labels) {
                labels.actions << Action{id, visibleName('a', id), checked(range), wordsFrom(text)};
            }};
}

Edit rewordAction(const Action& action, const QString& text) {
    return {fill(Text::tr("Reword “%1”"), action.text),
            [id = action.id, text](Labels& labels) { labels.at(id).text = wordsFrom(text); }};
}

Edit moveAction(const Action& action, TimeRange range) {
    return {fill(Text::tr("Move “%1”"), action.text),
            [id = action.id, range](Labels& labels) { labels.at(id).range = checked(range); }};
}

Edit deleteAction(const Action& action) {
    return {fill(Text::tr("Delete “%1”"), action.text), [id = action.id](Labels& labels) {
                labels.actions.removeIf([id](const Action& each) { return each.id == id; });
            }};
}

Edit addPair(PairId id, int clip, const PairText& text, const QString& writer) {
    return {Text::tr("Add a pair"), [=](Labels& labels) {
                const auto others = labels.pairsOf(clip);
                Pair pair{id, visibleName('q', id), clip,
                          others.empty() ? 0 : others.back().position + 1};
                setText(pair, text, labels);
                pair.writer = writer;
                labels.pairs << pair;
            }};
}

Edit rewordPair(const Pair& pair, const PairText& text) {
    return {fill(Text::tr("Edit %1"), quoted({pair})),
            [pair, text](Labels& labels) { setText(asSeen(labels, pair), text, labels); }};
}

Edit judgePairs(const QList<Pair>& pairs, PairStatus status, const QString& reason) {
    const QStringList names{Text::tr("Reopen %1"), Text::tr("Accept %1"), Text::tr("Reject %1")};
    return {fill(names[static_cast<int>(status)], quoted(pairs)), [=](Labels& labels) {
                ClipContext context{-1};
                for (const Pair& seen : pairs) {
                    Pair& pair = asSeen(labels, seen);
                    pair.status = status;
                    pair.reason = status == PairStatus::Rejected ? reason.trimmed() : QString();
                    noteVerdict(pair);
                    if (status == PairStatus::Accepted) {
                        context = context.clip == pair.clip ? std::move(context)
                                                            : clipContext(labels, pair.clip);
                        markFresh(pair, labels, context);
                    }
                }
            }};
}

Edit notePairs(const QList<Pair>& pairs, const QString& note) {
    return {fill(Text::tr("Note on %1"), quoted(pairs)), [=](Labels& labels) {
                for (const Pair& pair : pairs) {
                    labels.at(pair.id).note = note.trimmed();
                }
            }};
}

Edit rewritePair(const Pair& pair) {
    return {fill(Text::tr("Rewrite %1"), quoted({pair})), [pair](Labels& labels) {
                if (pair.writer != templateWriter) {
                    throw Error(
                        Text::tr("A person or a model wrote this pair, and a template would "
                                 "drop their words."),
                        {}, Text::tr("Edit or reject it."));
                }
                const QList<Pair> written = templatePairs(labels, pair.clip);
                const auto same = std::ranges::find(written, pair.id, &Pair::id);
                if (same == written.end()) {
                    throw Error(
                        Text::tr("No template writes this pair from the labels as they are now."),
                        {}, Text::tr("Edit or reject it."));
                }
                Pair& old = asSeen(labels, pair);
                Pair fresh = *same;
                fresh.position = old.position;
                fresh.note = old.note;
                fresh.bulk = old.bulk;
                fresh.audit = old.audit;
                noteVerdict(fresh);
                old = fresh;
            }};
}

Edit repairPair(const Pair& pair) {
    return {fill(Text::tr("Repair %1"), quoted({pair})), [pair](Labels& labels) {
                auto mended =
                    repaired(asSeen(labels, pair), labels, clipContext(labels, pair.clip));
                if (!mended) {
                    throw Error(Text::tr("No number of this pair is surely wrong."), {},
                                Text::tr("Edit or reject it."));
                }
                noteCorrection(*mended);
                labels.at(pair.id) = *mended;
            }};
}

Edit unrepairPair(const Pair& pair) {
    return {fill(Text::tr("Take back the repair of %1"), quoted({pair})), [pair](Labels& labels) {
                Pair& now = asSeen(labels, pair);
                if (now.answerWas.isEmpty()) {
                    throw Error(Text::tr("This pair has not been repaired."));
                }
                now.question = std::exchange(now.questionWas, {});
                now.answer = std::exchange(now.answerWas, {});
                now.status = PairStatus::Pending;
                now.reason.clear();
                noteVerdict(now);
            }};
}

Edit refreshPair(const Pair& pair) {
    return {fill(Text::tr("Refresh and accept %1"), quoted({pair})), [pair](Labels& labels) {
                auto fresh =
                    refreshed(asSeen(labels, pair), labels, clipContext(labels, pair.clip));
                if (!fresh) {
                    throw Error(Text::tr(
                        "Only a stale pair whose numbers alone have moved can be refreshed."));
                }
                fresh->status = PairStatus::Accepted;
                noteVerdict(*fresh);
                labels.at(pair.id) = *fresh;
            }};
}

Edit dismissProblems(const QList<Pair>& pairs, bool dismissed) {
    return {
        fill(dismissed ? Text::tr("Overrule the checks on %1") : Text::tr("Heed the checks on %1"),
             quoted(pairs)),
        [=](Labels& labels) {
            for (const Pair& seen : pairs) {
                Pair& pair = asSeen(labels, seen);
                pair.dismissed =
                    dismissed ? checkPair(pair, labels, clipContext(labels, pair.clip)).digest : 0;
            }
        }};
}

Edit deletePair(const Pair& pair) {
    return {fill(Text::tr("Delete %1"), quoted({pair})), [id = pair.id](Labels& labels) {
                if (labels.at(id).audit != Audit::None) {
                    throw Error(Text::tr("This pair is in an audit, which would lose count of it."),
                                {}, Text::tr("Reject it instead."));
                }
                labels.pairs.removeIf([id](const Pair& each) { return each.id == id; });
            }};
}

Edit markClips(const std::vector<int>& clips, ClipState state) {
    const QString name = clips.size() == 1
                             ? fill(Text::tr("Mark clip %1: %2"), clips.front(), titleOf(state))
                             : fill(Text::tr("Mark %1 clips: %2"), clips.size(), titleOf(state));
    return {name, [=](Labels& labels) {
                for (const int clip : clips) {
                    if (state == ClipState::ToDo) {
                        labels.states.remove(clip);
                    } else {
                        labels.states[clip] = state;
                    }
                }
            }};
}

Edit removeVideo(const Video& video) {
    return {fill(Text::tr("Remove video “%1”"), video.name),
            [](Labels& labels) { labels = {.rules = labels.rules}; }};
}

} // namespace eagle::edits
