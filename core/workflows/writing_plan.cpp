#include "core/workflows/writing_plan.h"

#include "core/domain/names.h"
#include "core/instruct/repair.h"
#include "core/instruct/staleness.h"
#include "core/instruct/templates.h"

namespace eagle {
namespace {

using Redo = WritingRequest::Redo;

/// Nobody has judged, reworded or noted it.
bool isUnreviewed(const Pair& pair) {
    return !pair.writer.isEmpty() && pair.status == PairStatus::Pending && pair.note.isEmpty() &&
           pair.dismissed == 0 && !pair.bulk;
}

} // namespace

QString Commission::name() const {
    return fill(QString("%1:%2"), labels.video.name, clip);
}

QString writerName(const WritingRequest& request) {
    return request.endpoint ? request.endpoint->model : ModelFiles::find(request.local.model).name;
}

WritingPlan::WritingPlan(const Project& project, const WritingRequest& request, bool anyClip)
    : project_(project), request_(request), anyClip_(anyClip),
      videos_(request.selection.videosOf(project)), types_(pairTypes()) {
    const Selection& selection = request.selection;
    for (const QString& type : selection.types) {
        if (!types_.contains(typeName(type))) {
            throw Error(fill(Text::tr("“%1” is none of the types: %2."), type, types_.join(", ")));
        }
    }
    types_.removeIf([&](const QString& type) { return !selection.hasType(type); });
    if (request.redo == Redo::Anyway && selection.pairIds.empty() &&
        (videos_.size() != 1 || selection.clips.size() != 1)) {
        throw Error(
            Text::tr("Only one clip, or pairs that are named, can be written again at will."), {},
            Text::tr("For many, --update does those whose model, prompt or labels have changed."));
    }
    if (request.endpoint &&
        (request.endpoint->model.isEmpty() || request.endpoint->model == templateWriter)) {
        throw Error(Text::tr("An endpoint needs the name of one of its models."));
    }
    if (request.costCap && !request.prices) {
        throw Error(Text::tr("A cap on the cost needs the model's prices."));
    }
    asked_ << request.endpoint.has_value() << writerName(request) << request.prompt.text
           << QString::number(request.temperature.value_or(-1));
}

std::optional<Commission> WritingPlan::next(const Progress& progress) {
    while (ready_.empty() && reached_ < videos_.size()) {
        progress.report(double(reached_), double(videos_.size()));
        const Labels labels = loadLabels(project_, videos_[reached_++].video.id);
        if (!request_.selection.pairIds.empty()) {
            for (const Pair* pair : request_.selection.pairsOf(labels)) {
                addPair(labels, *pair);
            }
            continue;
        }
        const auto replies = outlineReplies(project_, labels.video.id);
        for (const int clip : request_.selection.clipsOf(labels)) {
            if (labels.isUsable(clip)) {
                addClip(labels, clip, replies);
            }
        }
    }
    if (ready_.empty()) {
        return std::nullopt;
    }
    Commission commission = std::move(ready_.front());
    ready_.pop_front();
    ++(commission.paid ? counts_.reused : counts_.waiting);
    return commission;
}

void WritingPlan::addClip(const Labels& labels, int clip,
                          const std::multimap<int, StoredReply>& replies) {
    const ClipContext context = clipContext(labels, clip);
    Commission commission{labels, clip, briefingOf(labels, context, types_, request_.pairs)};
    if (commission.briefing.types.empty()) {
        ++counts_.bare;
        return;
    }
    commission.digest = (Digest(asked_) << commission.briefing.message()).value();
    std::set<ReplyId> used;
    QStringList staying;
    int lacking = int(commission.briefing.types.size());
    for (const Pair& pair : labels.pairsOf(clip)) {
        if (pair.reply && request_.selection.hasType(pair.type) && !anyClip_) {
            used.insert(pair.reply);
            if (!isUnreviewed(pair)) {
                staying << pair.question;
                lacking -= pair.status == PairStatus::Rejected ? 0 : 1;
            }
        }
    }
    bool current = false;
    for (auto [each, end] = replies.equal_range(clip); each != end; ++each) {
        if (const StoredReply& reply = each->second;
            reply.digest == commission.digest && reply.failure.isEmpty()) {
            current = current || used.contains(reply.id);
            commission.paid = request_.redo == Redo::Anyway || anyClip_ ? ReplyId{} : reply.id;
        }
    }
    if (lacking <= 0 && request_.redo == Redo::Anyway) {
        throw Error(
            Text::tr("The model's pairs of this clip are all reviewed, and are never overwritten."),
            {}, Text::tr("Reject those that should give way."));
    }
    if (!used.empty() && request_.redo != Redo::Anyway &&
        (current || lacking <= 0 || request_.redo == Redo::Nothing)) {
        ++counts_.doneBefore;
        counts_.outdated += current || lacking <= 0 ? 0 : 1;
        return;
    }
    if (!staying.empty()) {
        commission.briefing = briefingOf(labels, context, types_, lacking);
        commission.briefing.avoiding = staying;
    }
    ready_.push_back(std::move(commission));
}

void WritingPlan::addPair(const Labels& labels, const Pair& pair) {
    if (!isUnreviewed(pair)) {
        throw Error(
            fill(Text::tr("Pair %1 has been reviewed, or is a person's, and is never overwritten."),
                 pair.name),
            {}, Text::tr("Reject it, and write its clip again."));
    }
    Commission commission{labels, pair.clip,
                          briefingOf(labels, clipContext(labels, pair.clip), {pair.type}, 1), 0,
                          pair.id};
    if (commission.briefing.types.empty() || !labels.isUsable(pair.clip)) {
        throw Error(fill(Text::tr("The labels of its clip allow no pair like %1."), pair.name));
    }
    for (const Pair& other : labels.pairsOf(pair.clip)) {
        if (other.type == pair.type) {
            commission.briefing.avoiding << other.question;
        }
    }
    ready_.push_back(std::move(commission));
}

QList<Pair> pairsFrom(const Commission& commission, const QList<Draft>& drafts, ReplyId reply,
                      const QString& writer) {
    const Labels& labels = commission.labels;
    const ClipContext context = clipContext(labels, commission.clip);
    QList<Pair> pairs;
    for (const Draft& draft : commission.only ? drafts.mid(0, 1) : drafts) {
        const QString name = fill(QString("%1-%2-%3-%4"), labels.video.name, commission.clip,
                                  visibleName('g', reply).left(7), pairs.size() + 1);
        Pair pair{.id = PairId::of(name),
                  .name = name,
                  .clip = commission.clip,
                  .type = draft.type,
                  .question = draft.question,
                  .answer = draft.answer,
                  .writer = writer,
                  .reply = reply};
        markFresh(pair, labels, context);
        pairs << repaired(pair, labels, context).value_or(pair);
    }
    return pairs;
}

std::optional<int> placePairs(Labels& labels, const Commission& commission,
                              const Selection& selection, QList<Pair> pairs) {
    if (!labels.video.id) {
        return std::nullopt;
    }
    if (commission.only) {
        const Pair* old = labels.find(commission.only);
        if (!old || !isUnreviewed(*old)) {
            return std::nullopt;
        }
        Pair& pair = pairs.front();
        std::tie(pair.id, pair.name, pair.position) = std::tie(old->id, old->name, old->position);
        labels.at(pair.id) = pair;
        return 1;
    }
    const auto replaced = labels.pairs.removeIf([&](const Pair& pair) {
        return pair.clip == commission.clip && pair.reply && isUnreviewed(pair) &&
               selection.hasType(pair.type);
    });
    const auto staying = labels.pairsOf(commission.clip);
    std::int64_t position = staying.empty() ? 0 : staying.back().position + 1;
    pairs.removeIf(
        [&](const Pair& pair) { return std::ranges::count(staying, pair.id, &Pair::id) > 0; });
    for (Pair& pair : pairs) {
        pair.position = position++;
    }
    labels.pairs << pairs;
    labels.sort();
    return int(replaced);
}

} // namespace eagle
