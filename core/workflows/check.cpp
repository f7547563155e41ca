#include "core/workflows/check.h"

#include "core/domain/error.h"
#include "core/instruct/audit.h"
#include "core/instruct/repair.h"
#include "core/instruct/staleness.h"
#include "core/instruct/vocabulary.h"

#include <QThread>

#include <atomic>
#include <future>

namespace eagle {
namespace {

QString textOf(const Pair& pair) {
    return pair.question + '\n' + pair.answer;
}

/// Visits the pairs to check, by their place among the labels'.
void forEachChecked(const Labels& labels, const Selection& selection,
                    const std::function<void(qsizetype, const ClipContext&)>& visit) {
    ClipContext context{-1};
    for (const Pair* pair : selection.pairsOf(labels)) {
        if (pair->status != PairStatus::Rejected || selection.namesStatus()) {
            if (pair->clip != context.clip) {
                context = clipContext(labels, pair->clip);
            }
            visit(pair - labels.pairs.constData(), context);
        }
    }
}

std::vector<Repair> repairVideo(Labels& labels, const Selection& selection) {
    const Labels before = labels;
    std::vector<Repair> repairs;
    forEachChecked(before, selection, [&](qsizetype place, const ClipContext& context) {
        if (auto pair = repaired(before.pairs[place], before, context)) {
            noteCorrection(*pair);
            repairs.push_back({pair->name, textOf(before.pairs[place]), textOf(*pair)});
            labels.pairs[place] = *pair;
        }
    });
    return repairs;
}

CheckReport checkVideo(const Labels& labels, const Selection& selection) {
    CheckReport report;
    forEachChecked(labels, selection, [&](qsizetype place, const ClipContext& context) {
        const Pair& pair = labels.pairs[place];
        PairCheck check = checkPair(pair, labels, context);
        ++report.pairs;
        report.failing += check.problems.empty() ? 0 : 1;
        for (const CheckedClaim& claim : check.claims) {
            if (claim.role != Claim::Role::OfPoint || claim.fails()) {
                ++(claim.fails()                                   ? report.wrong
                   : claim.verdict == CheckedClaim::Verdict::Right ? report.right
                                                                   : report.unchecked);
            }
        }
        if (isStale(pair, labels, context)) {
            check.problems.push_back(
                {Problem::Kind::Stale, Text::tr("A label that it rests on has changed.")});
        }
        for (const Problem& problem : check.problems) {
            const Time start = context.range.start;
            report.problems.push_back(
                {problem, labels.video.name, pair.name, pair.clip,
                 problem.time ? TimeRange{start + problem.time->start, start + problem.time->end}
                              : context.range});
        }
    });
    return report;
}

/// On every core, each with a connection of its own.
std::vector<CheckReport> checkVideos(const Project& project, const std::vector<VideoEntry>& videos,
                                     const Selection& selection, const Progress& progress) {
    std::vector<CheckReport> reports(videos.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&](const Project& own, bool leads) {
        for (std::size_t index = next++; index < videos.size(); index = next++) {
            leads ? progress.report(double(index), double(videos.size())) : progress.check();
            reports[index] = checkVideo(loadLabels(own, videos[index].video.id), selection);
        }
    };
    std::vector<std::future<void>> helpers;
    while (std::ssize(helpers) + 1 <
           std::min({QThread::idealThreadCount(), 8, int(videos.size() / 4)})) {
        helpers.push_back(
            std::async(std::launch::async, [&] { work(Project(project.path()), false); }));
    }
    work(project, true);
    for (std::future<void>& helper : helpers) {
        helper.get();
    }
    return reports;
}

} // namespace

QString CheckReport::summary() const {
    const QString repaired =
        repairs.empty() ? QString()
                        : fill(Text::tr("Pairs repaired, and now pending: %1. "), repairs.size());
    return repaired + fill(Text::tr("Pairs checked: %1, failing: %2. Times and points: %3 right, "
                                    "%4 wrong, %5 unchecked."),
                           pairs, failing, right, wrong, unchecked);
}

CheckReport checkPairs(Project& project, const Selection& selection,
                       const std::optional<Author>& repairer, const Progress& progress) {
    const std::vector<VideoEntry> videos = selection.videosOf(project);
    CheckReport total;
    std::optional<Step> step;
    if (repairer) {
        step.emplace(project, Text::tr("Repair pairs"), *repairer, Step::Size::Batches);
        const Progress repairing = progress.part(0, 0.6, Text::tr("Repairing"));
        for (std::size_t index = 0; index < videos.size(); ++index) {
            repairing.report(double(index), double(videos.size()));
            std::vector<Repair> repairs;
            changeVideo(*step, videos[index].video.id,
                        [&](Labels& labels) { repairs = repairVideo(labels, selection); });
            total.repairs.insert(total.repairs.end(), repairs.begin(), repairs.end());
        }
    }
    for (const CheckReport& part :
         checkVideos(project, videos, selection,
                     progress.part(repairer ? 0.6 : 0, 1, Text::tr("Checking")))) {
        using R = CheckReport;
        for (const auto count : {&R::pairs, &R::failing, &R::right, &R::wrong, &R::unchecked}) {
            total.*count += part.*count;
        }
        total.problems.insert(total.problems.end(), part.problems.begin(), part.problems.end());
    }
    if (step) {
        step->finish();
    }
    return total;
}

void changeVocabulary(Project& project, const Author& author, const QString& text) {
    Step step(project, Text::tr("Change the synonyms"), author, Step::Size::Edit);
    step.setVocabulary(withSynonyms(text, {}));
}

} // namespace eagle
