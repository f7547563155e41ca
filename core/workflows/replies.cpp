#include "core/workflows/replies.h"

#include "core/domain/text.h"

namespace eagle {
namespace {

std::vector<Exchange>
gatherExchanges(const Project& project, const Selection& selection, const Progress& progress,
                const std::function<std::vector<ReplyId>(const Labels&)>& choose) {
    const std::vector<PromptVersion> prompts = listPrompts(project);
    std::vector<Exchange> found;
    forEachVideo(project, selection, progress, [&](const Labels& labels, const Progress&) {
        for (const ReplyId id : choose(labels)) {
            Exchange& exchange =
                found.emplace_back(labels.video.name, QString(), loadReply(project, id));
            for (const PromptVersion& prompt : prompts) {
                if (prompt.name == exchange.reply.prompt &&
                    prompt.version == exchange.reply.version) {
                    exchange.prompt = prompt.text;
                }
            }
        }
    });
    return found;
}

} // namespace

QString Exchange::headline() const {
    return fill(Text::tr("%1:%2, %3, %4, prompt %5@%6, %7 tokens in and %8 out. %9"), video,
                reply.clip.clip, reply.made.toString("yyyy-MM-dd hh:mm"), reply.model, reply.prompt,
                reply.version, reply.tokensIn, reply.tokensOut, reply.failure)
        .trimmed();
}

QString Exchange::text() const {
    return fill(Text::tr("%1\n\nThe reply:\n%2\n\nThe settings:\n%3\n\nThe message:\n%4\n\nThe "
                         "prompt before it:\n%5"),
                headline(), reply.raw.trimmed(), reply.settings, reply.message, prompt);
}

std::vector<Exchange> exchangesOf(const Project& project, const Selection& selection,
                                  const Progress& progress) {
    return gatherExchanges(project, selection, progress, [&](const Labels& labels) {
        std::vector<ReplyId> ids;
        std::set<ReplyId> seen;
        for (const Pair* pair : selection.pairsOf(labels)) {
            if (pair->reply && seen.insert(pair->reply).second) {
                ids.push_back(pair->reply);
            }
        }
        return ids;
    });
}

std::vector<Exchange> failedExchanges(const Project& project, const Selection& selection,
                                      const Progress& progress) {
    return gatherExchanges(project, selection, progress, [&](const Labels& labels) {
        std::vector<ReplyId> ids;
        const auto replies = outlineReplies(project, labels.video.id);
        for (auto each = replies.begin(); each != replies.end(); ++each) {
            const bool last =
                std::next(each) == replies.end() || std::next(each)->first != each->first;
            if (last && !each->second.failure.isEmpty() && selection.hasClip(labels, each->first)) {
                ids.push_back(each->second.id);
            }
        }
        return ids;
    });
}

} // namespace eagle
