#pragma once

// Prompts, and the replies that models gave to them. Both lie outside undo: a reply was paid for.

#include "core/domain/clip.h"
#include "core/store/project.h"

#include <QDateTime>

#include <vector>

namespace eagle {

struct PromptVersion {
    QString name;
    int version = 0; ///< From 1. 0 for one that the project does not hold yet.
    QString text;
    QString author;
    QDateTime made;
};

/// By name, then version.
std::vector<PromptVersion> listPrompts(const Project& project);
/// Adds the next version of that name, unless the latest has this text.
PromptVersion savePrompt(Project& project, const QString& name, const QString& text,
                         const QString& author);

struct StoredReply {
    ReplyId id;
    ClipRef clip;
    std::int64_t digest = 0; ///< Of all that was asked.
    QString failure;         ///< Why it gave no pairs, if it gave none.
    QDateTime made;
    QString model;
    QString prompt;
    int version = 0;
    QString settings; ///< A JSON object: the request without its messages.
    std::int64_t tokensIn = 0;
    std::int64_t tokensOut = 0;
    QString message; ///< What followed the prompt.
    QString raw;
};

void saveReplies(Project& project, const std::vector<StoredReply>& replies);
/// Throws Error if there is none.
StoredReply loadReply(const Project& project, ReplyId id);
/// A video's by clip, the oldest first. They hold only the fields up to `failure`.
std::multimap<int, StoredReply> outlineReplies(const Project& project, VideoId video);
/// Up to `limit` of a model's latest replies that gave pairs.
std::vector<StoredReply> latestReplies(const Project& project, const QString& model, int limit);

} // namespace eagle
