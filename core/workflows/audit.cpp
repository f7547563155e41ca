#include "core/workflows/audit.h"

#include "core/domain/error.h"
#include "core/instruct/audit.h"
#include "core/workflows/editing.h"

#include <map>

namespace eagle {

std::int64_t drawAudit(Project& project, const Author& author, BulkId bulk, int count, int seed,
                       const Progress& progress) {
    const std::vector<Bulk> bulks = listBulks(project);
    if (bulks.empty() || (bulk && std::ranges::count(bulks, bulk, &Bulk::id) == 0)) {
        throw Error(bulks.empty() ? Text::tr("No pairs have been accepted in bulk.")
                                  : fill(Text::tr("There is no bulk acceptance %1."), bulk.value));
    }
    bulk = bulk ? bulk : bulks.back().id;
    auto pairs = undrawnPairs(project, bulk);
    if (pairs.empty()) {
        throw Error(Text::tr("All of its pairs are in the audit already."));
    }
    const auto drawn = std::min<std::int64_t>(count, std::ssize(pairs));
    std::ranges::nth_element(pairs, pairs.begin() + drawn, {},
                             [&](const auto& pair) { return PairId::of(seed, pair.second.value); });
    std::map<VideoId, std::vector<PairId>> byVideo;
    for (const auto& [video, pair] : std::span(pairs).first(drawn)) {
        byVideo[video].push_back(pair);
    }
    Step step(project, fill(Text::tr("Draw %1 pairs for an audit"), drawn), author,
              Step::Size::Batches);
    double done = 0;
    for (const auto& [video, chosen] : byVideo) {
        progress.report(done++, double(byVideo.size()));
        changeVideo(step, video, [&, &ids = chosen](Labels& labels) {
            for (const PairId id : ids) {
                Pair& pair = labels.at(id);
                pair.audit = pair.bulk == bulk ? Audit::Drawn : pair.audit;
            }
        });
    }
    step.finish();
    return drawn;
}

QString bulkTitle(const Bulk& bulk) {
    return fill(Text::tr("%1: %2 pairs, by %3 on %4, from %5"), bulk.id.value, bulk.pairs,
                bulk.author, bulk.made.toString("yyyy-MM-dd hh:mm"),
                bulk.selection.isEmpty() ? Text::tr("the whole project") : bulk.selection);
}

QString auditSummary(const Bulk& bulk) {
    const std::int64_t judged = bulk.passed + bulk.failed;
    if (judged == 0) {
        return bulk.waiting == 0
                   ? Text::tr("Not audited.")
                   : fill(Text::tr("Drawn for the audit, and still to be read: %1."), bulk.waiting);
    }
    const auto [rate, low, high] = errorRate(bulk.failed, judged);
    const QString found =
        fill(Text::tr("%1 of %2 were wrong: %3% (95% interval %4% to %5%)."), bulk.failed, judged,
             decimal(100 * rate, 1), decimal(100 * low, 1), decimal(100 * high, 1));
    return bulk.waiting == 0
               ? found
               : fill(Text::tr("So far, %1 That holds only once the other %2 are read."), found,
                      bulk.waiting);
}

} // namespace eagle
