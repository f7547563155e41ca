#include "core/store/overview.h"

#include "core/store/query.h"

namespace eagle {
namespace {

QStringList textsOf(const Project& project, const char* sql) {
    QStringList texts;
    project.read([&](SQLite::Database& database) {
        for (Query row(database, sql); row.next();) {
            texts << row.text(0);
        }
    });
    return texts;
}

} // namespace

ProjectCounts countProject(const Project& project) {
    ProjectCounts counts;
    project.read([&](SQLite::Database& database) {
        const ClipRules rules = loadRules(project);
        // An action overlaps the clips from the one that holds its start to the one that holds its
        // last microsecond.
        Query overlaps(database, "SELECT sum(max(0, min(max(stop - 1, start) / ?2, ?3 - 1) - start "
                                 "/ ?2 + 1)) FROM actions WHERE video = ?1");
        for (const VideoEntry& entry : listVideos(project)) {
            const int full = rules.fullClips(entry.duration);
            ++counts.videos;
            counts.clips += full;
            counts.shortClips += rules.clipCount(entry.duration) - full;
            overlaps.bind(entry.video.id, rules.length, full).next();
            counts.clipActions += overlaps.number(0);
        }
        const auto rows = [&](const std::string& from) {
            return queryNumber(database, "SELECT count(*) FROM " + from);
        };
        counts.actions = rows("actions");
        counts.tracks = rows("tracks");
        counts.keys = rows("keys");
        counts.waitingKeys = rows("waiting_keys");
        counts.pairs = rows("pairs");
        counts.accepted = rows("pairs WHERE status = 1");
        counts.rejected = rows("pairs WHERE status = 2");
        counts.finishedClips = rows("clip_states WHERE state >= 2");
    });
    return counts;
}

bool PairFilter::passes(const Pair& pair, const Doubt& doubt) const {
    const auto said = [&](const QString& word) {
        return std::ranges::any_of(
            std::array{&pair.question, &pair.answer, &pair.note, &pair.reason, &pair.name},
            [&](const QString* text) { return text->contains(word, Qt::CaseInsensitive); });
    };
    return (!status || pair.status == status) &&
           (!staleOnly || (doubt.stale && pair.status != PairStatus::Rejected)) &&
           (!failingOnly || doubt.failing) && (!auditOnly || pair.audit == Audit::Drawn) &&
           (type.isEmpty() || pair.type == type) && (!bulkOnly || pair.bulk) &&
           (!untypedOnly || pair.type.isEmpty()) &&
           std::ranges::all_of(words.split(' ', Qt::SkipEmptyParts), said);
}

std::map<ClipRef, ClipSummary> summariseClips(const Project& project, const PairFilter& filter) {
    std::map<ClipRef, ClipSummary> clips;
    project.read([&](SQLite::Database& database) {
        for (Query row(database, "SELECT video, clip, state FROM clip_states"); row.next();) {
            clips[{{row.number(0)}, row.integer(1)}].state = row.choice(2, ClipState::Unusable);
        }
        for (Query row(
                 database,
                 "SELECT video, clip, count(*), sum(status != 0) FROM pairs GROUP BY video, clip");
             row.next();) {
            ClipSummary& summary = clips[{{row.number(0)}, row.integer(1)}];
            summary.pairs = row.integer(2);
            summary.matching = filter.empty() ? summary.pairs : 0;
            summary.reviewed = row.integer(3);
        }
        for (Query row(database, "SELECT video, clip, sum(stale), sum(failing), max(weight) FROM "
                                 "doubts GROUP BY video, clip");
             row.next();) {
            if (const auto clip = clips.find({{row.number(0)}, row.integer(1)});
                clip != clips.end()) {
                clip->second.stale = row.integer(2);
                clip->second.failing = row.integer(3);
                clip->second.doubt = row.integer(4);
            }
        }
        std::map<PairId, Doubt> marked;
        for (Query row(database, "SELECT pairs.video, pairs.clip, status, id, stale, failing FROM "
                                 "doubts CROSS JOIN pairs ON pairs.video = doubts.video AND id = "
                                 "pair WHERE (stale OR failing) AND status != 2");
             row.next();) {
            marked[{row.number(3)}] = {row.integer(4) != 0, row.integer(5) != 0};
            clips[{{row.number(0)}, row.integer(1)}].reviewed -= row.integer(2) != 0 ? 1 : 0;
        }
        if (filter.empty()) {
            return;
        }
        const bool texts = !filter.words.isEmpty();
        for (Query row(database, std::string("SELECT video, clip, id, status, type") +
                                     (texts || filter.auditOnly || filter.bulkOnly
                                          ? ", question, answer, note, reason, name, audit, bulk"
                                          : "") +
                                     " FROM pairs");
             row.next();) {
            Pair pair{.id = {row.number(2)},
                      .type = row.text(4),
                      .status = row.choice(3, PairStatus::Rejected)};
            if (texts) {
                std::tie(pair.question, pair.answer, pair.note, pair.reason, pair.name) =
                    std::tuple(row.text(5), row.text(6), row.text(7), row.text(8), row.text(9));
            }
            pair.audit = filter.auditOnly ? row.choice(10, Audit::Failed) : Audit::None;
            pair.bulk = {filter.bulkOnly ? row.number(11) : 0};
            const auto doubt = marked.find(pair.id);
            if (filter.passes(pair, doubt == marked.end() ? Doubt() : doubt->second)) {
                ++clips[{{row.number(0)}, row.integer(1)}].matching;
            }
        }
    });
    return clips;
}

QStringList actionTexts(const Project& project) {
    return textsOf(
        project, "SELECT text FROM actions GROUP BY text ORDER BY count(*) DESC, text LIMIT 20000");
}

QStringList trackLabels(const Project& project) {
    return textsOf(
        project,
        "SELECT label FROM tracks GROUP BY label ORDER BY count(*) DESC, label LIMIT 20000");
}

QStringList typesInUse(const Project& project) {
    return textsOf(project, "SELECT DISTINCT type FROM pairs WHERE type != '' LIMIT 100");
}

std::vector<VideoId> uncheckedVideos(const Project& project) {
    std::vector<VideoId> videos;
    project.read([&](SQLite::Database& database) {
        for (Query row(database, "SELECT video FROM revisions WHERE checked IS NOT revision AND "
                                 "EXISTS (SELECT 1 FROM pairs WHERE video = revisions.video)");
             row.next();) {
            videos.push_back({row.number(0)});
        }
    });
    return videos;
}

void cacheDoubts(Project& project, const Labels& labels, const std::map<PairId, Doubt>& doubts) {
    project.write(
        [&](SQLite::Database& database) {
            if (revisionOf(project, labels.video.id) != labels.revision) {
                return;
            }
            Query(database, "DELETE FROM doubts WHERE video = ?", labels.video.id).run();
            Query insert(database, "INSERT INTO doubts VALUES (?, ?, ?, ?, ?, ?)");
            for (const Pair& pair : labels.pairs) {
                if (const auto found = doubts.find(pair.id); found != doubts.end()) {
                    const Doubt& doubt = found->second;
                    insert
                        .bind(labels.video.id, pair.id, pair.clip, doubt.stale, doubt.failing,
                              doubt.weight)
                        .run();
                }
            }
            Query(database, "UPDATE revisions SET checked = revision WHERE video = ?",
                  labels.video.id)
                .run();
        },
        Project::Durability::WithNext);
}

} // namespace eagle
