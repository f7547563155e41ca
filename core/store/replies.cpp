#include "core/store/replies.h"

#include "core/store/query.h"

namespace eagle {
namespace {

template <typename... Values>
std::vector<StoredReply> repliesWhere(const Project& project, const char* condition,
                                      const Values&... values) {
    std::vector<StoredReply> replies;
    project.read([&](SQLite::Database& database) {
        for (Query row(database,
                       std::string(
                           "SELECT id, video, clip, digest, failure, made, model, prompt, version, "
                           "settings, tokens_in, tokens_out, message, raw FROM replies WHERE ") +
                           condition,
                       values...);
             row.next();) {
            replies.push_back({{row.number(0)},
                               {{row.number(1)}, row.integer(2)},
                               row.number(3),
                               row.text(4),
                               QDateTime::fromSecsSinceEpoch(row.number(5)),
                               row.text(6),
                               row.text(7),
                               row.integer(8),
                               row.text(9),
                               row.integer(10),
                               row.integer(11),
                               row.text(12),
                               row.text(13)});
        }
    });
    return replies;
}

} // namespace

std::vector<PromptVersion> listPrompts(const Project& project) {
    std::vector<PromptVersion> prompts;
    project.read([&](SQLite::Database& database) {
        for (Query row(database,
                       "SELECT name, version, text, author, made FROM prompts ORDER BY 1, 2");
             row.next();) {
            prompts.push_back({row.text(0), std::clamp(row.integer(1), 1, 1 << 30), row.text(2),
                               row.text(3), QDateTime::fromSecsSinceEpoch(row.number(4))});
        }
    });
    return prompts;
}

PromptVersion savePrompt(Project& project, const QString& name, const QString& text,
                         const QString& author) {
    PromptVersion latest;
    project.write([&](SQLite::Database& database) {
        for (const PromptVersion& each : listPrompts(project)) {
            latest = each.name == name ? each : latest;
        }
        if (latest.text != text) {
            latest = {name, latest.version + 1, text, author, QDateTime::currentDateTime()};
            Query(database, "INSERT INTO prompts VALUES (?, ?, ?, ?, ?)", name, latest.version,
                  text, author, latest.made.toSecsSinceEpoch())
                .run();
        }
    });
    return latest;
}

void saveReplies(Project& project, const std::vector<StoredReply>& replies) {
    project.write(
        [&](SQLite::Database& database) {
            Query insert(
                database,
                "INSERT INTO replies VALUES (?, ?, ?, ?, unixepoch(), ?, ?, ?, ?, ?, ?, ?, ?, ?)");
            for (const StoredReply& r : replies) {
                insert
                    .bind(r.id, r.clip.video, r.clip.clip, r.digest, r.model, r.prompt, r.version,
                          r.settings, r.tokensIn, r.tokensOut, r.failure, r.message, r.raw)
                    .run();
            }
        },
        Project::Durability::WithNext);
}

StoredReply loadReply(const Project& project, ReplyId id) {
    const std::vector<StoredReply> found = repliesWhere(project, "id = ?", id);
    if (found.empty()) {
        throw Error(Text::tr("The project holds no model's reply for this pair."));
    }
    return found.front();
}

std::multimap<int, StoredReply> outlineReplies(const Project& project, VideoId video) {
    std::multimap<int, StoredReply> replies;
    project.read([&](SQLite::Database& database) {
        for (Query row(database,
                       "SELECT id, clip, digest, failure FROM replies WHERE video = ? ORDER BY "
                       "clip, rowid",
                       video);
             row.next();) {
            replies.emplace(
                row.integer(1),
                StoredReply{{row.number(0)}, {video, row.integer(1)}, row.number(2), row.text(3)});
        }
    });
    return replies;
}

std::vector<StoredReply> latestReplies(const Project& project, const QString& model, int limit) {
    return repliesWhere(project, "model = ? AND failure = '' ORDER BY rowid DESC LIMIT ?", model,
                        limit);
}

} // namespace eagle
