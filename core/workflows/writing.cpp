#include "core/workflows/writing.h"

#include "core/instruct/checks.h"
#include "core/workflows/editing.h"
#include "core/workflows/pair_writer.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace eagle {
namespace {

/// Labels are mostly numbers and quotes, which make short tokens.
constexpr double bytesPerToken = 3.6;
constexpr double tokensPerPair = 70;

std::optional<std::int64_t> tokenCapOf(const WritingRequest& request) {
    const bool paid = request.endpoint && !request.endpoint->isOnThisMachine();
    return paid && !request.tokenCap && !request.costCap ? usualTokenCap : request.tokenCap;
}

bool fitsCaps(const WritingRequest& request, TokenCount tokens) {
    return tokens.total() <= tokenCapOf(request).value_or(tokens.total()) &&
           (!request.costCap || request.prices->of(tokens) <= *request.costCap);
}

std::int64_t bytesOf(const ChatRequest& chat) {
    return (chat.system + chat.message).toUtf8().size();
}

/// Asks for each commission until it has pairs or has failed for good, and keeps every reply.
class WritingRun {
public:
    struct Delivery {
        Commission commission;
        QList<Pair> pairs;
    };
    using Source = std::function<std::optional<Commission>()>;
    using Sink = std::function<void(const std::vector<Delivery>&)>;

    WritingRun(Project& project, const WritingRequest& request, WritingReport& report,
               const Progress& progress)
        : project_(project), request_(request), report_(report), progress_(progress),
          name_(writerName(request)), writer_(PairWriter::open(request, progress)) {}

    QString latestRaw;

    /// After a stop it waits up to `grace` for the replies that are under way, which are paid for.
    void run(const Source& source, const Sink& sink, Time grace) {
        const std::int64_t total = report_.waiting;
        std::optional<std::chrono::steady_clock::time_point> deadline;
        do {
            try {
                if (!deadline) {
                    progress_
                        .part(0, 1,
                              fill(Text::tr("Writing clip %1 of %2"),
                                   std::min(total - report_.waiting + 1, total), total))
                        .report(double(total - report_.waiting), double(total));
                    feed(source);
                }
            } catch (const Cancelled&) {
                report_.stop = Text::tr("Stopped.");
            }
            if (!asked_.empty() && done_.empty()) {
                take(writer_->receive());
            }
            sink(std::exchange(done_, {}));
            report_.stop = report_.stop.isEmpty() ? writer_->failure() : report_.stop;
            if (!report_.stop.isEmpty() && !deadline) {
                writer_->close();
                deadline = std::chrono::steady_clock::now() + grace;
                if (request_.endpoint && writer_->failure().isEmpty() && !asked_.empty() &&
                    grace > 0s) {
                    progress_.tell(Text::tr("Waiting for the replies that are under way, so that "
                                            "none is paid for twice."));
                }
            }
        } while (deadline ? !asked_.empty() && std::chrono::steady_clock::now() < *deadline
                          : !asked_.empty() || !next_.empty() || !exhausted_);
        report_.cost =
            request_.prices ? std::optional(request_.prices->of(report_.tokens)) : std::nullopt;
    }

private:
    /// The most that it can cost: no token is shorter than a byte.
    TokenCount ceilingOf(const Commission& commission) const {
        const ChatRequest chat = chatRequestOf(request_, commission);
        return {bytesOf(chat) + chat.schema.size(), chat.maxTokens};
    }

    void feed(const Source& source) {
        while (asked_.size() < writer_->room() && done_.size() < 256) {
            if (auto fresh = next_.empty() ? source() : std::nullopt) {
                next_.push_back(std::move(*fresh));
            }
            if (next_.empty()) {
                exhausted_ = true;
                return;
            }
            Commission& commission = next_.front();
            if (commission.paid) {
                deliver(commission, writer_->read(loadReply(project_, commission.paid).raw),
                        commission.paid);
            } else if (const TokenCount ceiling = ceilingOf(commission);
                       fitsCaps(request_, report_.tokens + reserved_ + ceiling)) {
                reserved_ = reserved_ + ceiling;
                writer_->send(++tag_, commission);
                asked_[tag_] = std::move(commission);
            } else {
                report_.stop =
                    asked_.empty()
                        ? Text::tr("Stopped, because one more request could pass the spending cap.")
                        : QString();
                return;
            }
            next_.pop_front();
        }
    }

    void deliver(const Commission& commission, QList<Draft> drafts, ReplyId reply) {
        drafts.removeIf(
            [&](const Draft& draft) { return !request_.selection.hasType(draft.type); });
        if (drafts.empty()) {
            throw Error(Text::tr("The reply has no pair of the types that were asked for."));
        }
        done_.push_back({commission, pairsFrom(commission, drafts, reply, name_)});
    }

    void list(const Commission& commission, const QString& what) {
        report_.failures.push_back({what, {commission.name()}});
        progress_.tell(report_.failures.back().text());
    }

    void take(const std::vector<ChatClient::Result>& results) {
        std::vector<StoredReply> replies;
        for (const auto& [tag, reply] : results) {
            Commission commission = std::move(asked_.extract(tag).mapped());
            reserved_ = reserved_ - ceilingOf(commission);
            if (!reply) {
                continue;
            }
            const StoredReply& stored = replies.emplace_back(judge(commission, *reply));
            latestRaw = reply->raw;
            report_.tokens = report_.tokens + TokenCount{stored.tokensIn, stored.tokensOut};
            if (constexpr int mostAttempts = 3; !stored.failure.isEmpty() && !reply->hopeless &&
                                                ++commission.attempts < mostAttempts) {
                commission.cutOffs += reply->cutOff ? 1 : 0;
                next_.push_front(std::move(commission));
                continue;
            }
            --report_.waiting;
            if (!stored.failure.isEmpty()) {
                list(commission, stored.failure);
            } else if (const qsizetype lacking =
                           commission.briefing.types.size() - done_.back().pairs.size();
                       lacking > 0 && !request_.endpoint) {
                list(commission,
                     fill(Text::tr("Pairs that the model gave only cut off or malformed: %1."),
                          lacking));
            }
        }
        if (!replies.empty()) {
            saveReplies(project_, replies);
        }
    }

    /// Delivers its pairs if it has any.
    StoredReply judge(const Commission& commission, const ChatReply& reply) {
        // A server that does not count tokens may still charge for them.
        const TokenCount tokens = reply.tokens.value_or(
            reply.hopeless
                ? TokenCount{}
                : TokenCount{std::int64_t(double(bytesOf(chatRequestOf(request_, commission))) /
                                          bytesPerToken),
                             std::int64_t(double(reply.text.toUtf8().size()) / bytesPerToken)});
        constexpr qsizetype longestFailureKept = 100'000;
        StoredReply stored{
            ReplyId::random(),
            {commission.labels.video.id, commission.clip},
            commission.digest,
            reply.flaw,
            {},
            name_,
            request_.prompt.name,
            request_.prompt.version,
            QJsonDocument(writer_->settings(commission)).toJson(QJsonDocument::Compact),
            tokens.in,
            tokens.out,
            messageOf(request_, commission),
            reply.raw};
        try {
            if (reply.flaw.isEmpty()) {
                deliver(commission, writer_->read(reply.raw), stored.id);
                return stored;
            }
        } catch (const Error& error) {
            stored.failure = error.text();
        }
        stored.raw.truncate(longestFailureKept);
        return stored;
    }

    Project& project_;
    const WritingRequest& request_;
    WritingReport& report_;
    const Progress& progress_;
    const QString name_;
    const std::unique_ptr<PairWriter> writer_;
    std::deque<Commission> next_;
    std::map<std::int64_t, Commission> asked_;
    std::vector<Delivery> done_;
    TokenCount reserved_;
    std::int64_t tag_ = 0;
    bool exhausted_ = false;
};

/// Adds delivered pairs to the project.
class PairKeeper {
public:
    PairKeeper(Step& step, const Selection& selection, WritingReport& report)
        : step_(step), selection_(selection), report_(report) {}

    void keep(std::span<const WritingRun::Delivery> deliveries) {
        std::map<VideoId, std::vector<const WritingRun::Delivery*>> byVideo;
        for (const WritingRun::Delivery& delivery : deliveries) {
            byVideo[delivery.commission.labels.video.id].push_back(&delivery);
        }
        for (const auto& [video, own] : byVideo) {
            keepFor(video, own);
        }
    }

private:
    void keepFor(VideoId video, const std::vector<const WritingRun::Delivery*>& deliveries) {
        std::vector<std::optional<int>> replaced;
        labels_ = changeVideo(
            step_, labels_.video.id == video ? labels_ : loadLabels(step_.project(), video),
            [&](Labels& labels) {
                replaced.clear();
                for (const auto* delivery : deliveries) {
                    replaced.push_back(
                        placePairs(labels, delivery->commission, selection_, delivery->pairs));
                }
            });
        for (std::size_t i = 0; i < deliveries.size(); ++i) {
            const auto& [commission, pairs] = *deliveries[i];
            if (!replaced[i]) {
                report_.failures.push_back(
                    {Text::tr("It was reviewed or removed meanwhile, and stays so."),
                     {commission.name()}});
                continue;
            }
            ++report_.clips;
            report_.replaced += *replaced[i];
            const ClipContext context = clipContext(labels_, commission.clip);
            for (const Pair& pair : labels_.pairsOf(commission.clip)) {
                if (pair.reply == pairs.front().reply) {
                    ++report_.written;
                    report_.repaired += pair.answerWas.isEmpty() ? 0 : 1;
                    report_.failing += checkPair(pair, labels_, context).problems.empty() ? 0 : 1;
                }
            }
        }
    }

    Step& step_;
    const Selection& selection_;
    WritingReport& report_;
    Labels labels_;
};

Commission firstCommission(const Project& project, const WritingRequest& request) {
    if (auto first = WritingPlan(project, request, true).next({})) {
        return std::move(*first);
    }
    throw Error(Text::tr("No selected clip has actions or tracks to ask about."));
}

/// Also throws now if the replies could not be kept.
void savePromptOf(Project& project, const Author& author, WritingRequest& request) {
    project.write([](SQLite::Database&) {});
    if (request.prompt.version == 0) {
        request.prompt = changePrompt(project, author, request.prompt.name, request.prompt.text);
    }
}

} // namespace

PromptVersion findPrompt(const Project& project, const QString& name) {
    const QString wanted = name.isEmpty() ? "default" : name;
    PromptVersion found;
    for (const PromptVersion& each : listPrompts(project)) {
        found = wanted == each.name || wanted == fill(QString("%1@%2"), each.name, each.version)
                    ? each
                    : found;
    }
    if (found.version == 0 && wanted != u"default") {
        throw Error(fill(Text::tr("The project has no prompt “%1”."), wanted), {},
                    Text::tr("“eagle prompts” lists them."));
    }
    return found.version > 0 ? found : PromptVersion{wanted, 0, usualPrompt()};
}

PromptVersion changePrompt(Project& project, const Author& author, const QString& name,
                           const QString& text) {
    static const QRegularExpression plain("^[\\w][\\w .-]{0,59}$",
                                          QRegularExpression::UseUnicodePropertiesOption);
    if (!name.trimmed().contains(plain)) {
        throw Error(
            Text::tr("A prompt's name is up to 60 letters, digits, spaces, dots and dashes."));
    }
    if (text.trimmed().isEmpty() || text.size() > 100'000) {
        throw Error(Text::tr("A prompt needs some text, of at most 100,000 characters."));
    }
    return savePrompt(project, name.trimmed(), text.trimmed(), author.name);
}

WritingPreview previewWriting(const Project& project, const WritingRequest& request) {
    const Commission commission = firstCommission(project, request);
    return {commission.name(), request.prompt.text + "\n\n" + messageOf(request, commission),
            request.endpoint
                ? ChatDialect(*request.endpoint).body(chatRequestOf(request, commission))
                : QByteArray()};
}

WritingEstimate estimateWriting(const Project& project, const WritingRequest& request,
                                const Progress& progress) {
    WritingPlan plan(project, request);
    const auto promptBytes = double(request.prompt.text.toUtf8().size());
    double bytes = 0;
    double pairs = 0;
    while (const auto commission = plan.next(progress)) {
        if (!commission->paid) {
            bytes += promptBytes + double(commission->briefing.message().toUtf8().size());
            pairs += double(commission->briefing.types.size());
        }
    }
    WritingEstimate estimate{
        plan.counts(), {std::int64_t(bytes / bytesPerToken), std::int64_t(pairs * tokensPerPair)}};
    TokenCount seen;
    double seenBytes = 0;
    double seenReplies = 0;
    for (const StoredReply& reply : latestReplies(project, writerName(request), 50)) {
        if (request.endpoint && reply.digest != 0 && reply.prompt == request.prompt.name) {
            seen = seen + TokenCount{reply.tokensIn, reply.tokensOut};
            seenBytes += promptBytes + double(reply.message.toUtf8().size());
            ++seenReplies;
        }
    }
    if (seenReplies > 0) {
        estimate.measured = true;
        estimate.tokens = {std::int64_t(bytes * double(seen.in) / seenBytes),
                           std::int64_t(double(estimate.waiting * seen.out) / seenReplies)};
    }
    estimate.cost =
        request.prices ? std::optional(request.prices->of(estimate.tokens)) : std::nullopt;
    estimate.tokenCap = tokenCapOf(request);
    estimate.overCap = !fitsCaps(request, estimate.tokens);
    return estimate;
}

WritingTrial tryWriting(Project& project, const Author& author, WritingRequest request,
                        const Progress& progress) {
    std::optional<Commission> commission = firstCommission(project, request);
    savePromptOf(project, author, request);
    WritingTrial trial;
    trial.report.waiting = 1;
    WritingRun run(project, request, trial.report, progress);
    run.run([&] { return std::exchange(commission, {}); },
            [&](const std::vector<WritingRun::Delivery>& deliveries) {
                for (const auto& [asked, pairs] : deliveries) {
                    for (const Pair& pair : pairs) {
                        QStringList& problems = trial.pairs.emplace_back(pair).problems;
                        for (const Problem& problem :
                             checkPair(pair, asked.labels, clipContext(asked.labels, asked.clip))
                                 .problems) {
                            problems << problem.message;
                        }
                    }
                }
            },
            0s);
    trial.raw = run.latestRaw;
    return trial;
}

WritingReport writePairs(Project& project, const Author& author, WritingRequest request,
                         const Progress& progress) {
    const WritingEstimate estimate =
        estimateWriting(project, request, progress.part(0, 0, Text::tr("Counting the clips")));
    WritingReport report{estimate};
    if (report.waiting + report.reused == 0) {
        if (!request.selection.pairIds.empty()) {
            throw Error(Text::tr("The selection holds no pair."));
        }
        return report;
    }
    if (request.endpoint && report.waiting > 1) {
        progress.tell(estimate.summary());
    }
    savePromptOf(project, author, request);
    Step step(project, fill(Text::tr("Generate pairs with %1"), writerName(request)), author,
              Step::Size::Results);
    PairKeeper keeper(step, request.selection, report);
    WritingPlan plan(project, request);
    WritingRun run(project, request, report, progress);
    try {
        run.run([&] { return plan.next({}); },
                [&](const auto& deliveries) { keeper.keep(deliveries); }, 120s);
    } catch (const Error& error) {
        report.stop = error.text();
    }
    return report;
}

} // namespace eagle
