#include "model/engine/asking.h"

#include "model/protocol/failure.h"

#include <fstream>

namespace eagle::model {
namespace {

Tensor pixelsOf(const protocol::Frames& frames) {
    Tensor pixels =
        at::empty({std::ssize(frames.times), frames.height, frames.width, 3}, at::kByte);
    if (!std::ifstream(frames.file, std::ios::binary)
             .read(static_cast<char*>(pixels.data_ptr()), pixels.numel())) {
        throw Failure("The frames cannot be read from ", frames.file, ".");
    }
    return pixels;
}

/// Why the question cannot be asked, or nothing.
std::string tokenize(const OpenModel& model, const Prefix& prefix, const protocol::Question& asked,
                     ClipJob::Question& question) {
    const DecoderShape& shape = model.outline().decoder().shape();
    std::size_t bytes = 0;
    for (const std::string& turn : asked.turns) {
        bytes += turn.size();
    }
    if (asked.turns.size() % 2 == 0 || trimmed(asked.turns.back()).empty()) {
        return "The question is empty.";
    }
    constexpr std::size_t longestToken = 64;
    if (bytes > longestToken * shape.context) {
        return Failure::joined("The question has ", bytes,
                               " bytes, far past the model's context of ", shape.context,
                               " tokens.");
    }
    question.suffix = model.prompter().suffix(prefix, asked.turns);
    question.forced = asked.forced;
    const auto length = std::ssize(prefix.ids) + std::ssize(question.suffix);
    if (length >= shape.context) {
        return Failure::joined(
            "The prompt has ", length, " tokens, ", prefix.visual.size(),
            " of them for the frames, which is past the model's context of ", shape.context, ". ",
            std::ssize(prefix.ids) > shape.context * 0.9 ? "Use fewer tokens a frame."
            : asked.turns.size() > 1 ? "Shorten the question, or start a new conversation."
                                     : "Shorten the question.");
    }
    question.limit =
        static_cast<int>(std::min<std::int64_t>(question.limit, shape.context - length));
    const auto unknown = [&](int id) { return id < 0 || id >= shape.vocabulary; };
    if (std::ranges::any_of(prefix.ids, unknown) || std::ranges::any_of(question.suffix, unknown) ||
        std::ranges::any_of(question.forced, unknown)) {
        throw Failure(
            "The tokenizer has more tokens than the model, so they do not belong together.");
    }
    return {};
}

/// Where a job's tokens go.
struct Replies {
    const Prompter& prompter;
    Channel& channel;
    int id;
    bool stream;
    std::function<void(double)> report;
    std::vector<protocol::Answer> answers; ///< Of the job's questions, as last sent.
    std::size_t finished = 0;
    double produced = 0;
    double expected = 0;

    void operator()(int question, const std::vector<int>& tokens, ClipJob::Ending ending) {
        protocol::Answer& answer = answers[question];
        answer.finished = ending != ClipJob::Ending::NotYet;
        report(std::min(++produced / expected, 1.0));
        if (!answer.finished && !stream) {
            return;
        }
        answer.text = prompter.answerText(tokens, ending != ClipJob::Ending::Stopped);
        answer.cutOff = ending == ClipJob::Ending::CutOff;
        answer.tokens = answer.finished ? tokens : std::vector<int>();
        channel.send(id, answer);
        if (answer.finished && ++finished == answers.size()) {
            channel.send(id, protocol::Done{});
        }
    }
};

} // namespace

std::function<void(double)> reporter(Channel& channel, int id, protocol::Working::Stage stage) {
    using Clock = std::chrono::steady_clock;
    return [&channel, id, stage, next = Clock::time_point()](double fraction) mutable {
        if (Clock::now() >= next) {
            next = Clock::now() + std::chrono::milliseconds(100);
            channel.send(id, protocol::Working{stage, fraction});
        }
    };
}

std::optional<ClipJob> jobFor(const OpenModel& model, Channel& channel, int id,
                              const protocol::Ask& ask) {
    using Stage = protocol::Working::Stage;
    if (ask.sampling.maxTokens < 1) {
        throw Failure("An answer needs at least one token.");
    }
    ClipJob job{.prefix = model.prompter().prefix(ask.system, ask.frames,
                                                  model.outline().picturesOf(ask.frames)),
                .sampling = ask.sampling,
                .stops = model.prompter().stops(),
                .cancelled = [&channel, id] { return channel.isCancelled(id); },
                .onReading = reporter(channel, id, Stage::Reading)};
    Replies replies{model.prompter(), channel, id, ask.stream,
                    reporter(channel, id, Stage::Answering)};
    for (int index = 0; index < std::ssize(ask.questions); ++index) {
        ClipJob::Question question{.limit = ask.sampling.maxTokens};
        const std::string reason = tokenize(model, job.prefix, ask.questions[index], question);
        if (!reason.empty()) {
            channel.send(id, protocol::Refusal{index, reason});
            continue;
        }
        const auto length = job.prefix.ids.size() + question.suffix.size();
        replies.answers.push_back({.question = index, .promptTokens = static_cast<int>(length)});
        replies.expected += question.limit;
        job.questions.push_back(std::move(question));
    }
    if (ask.onlyCheck || job.questions.empty() || job.cancelled()) {
        return {};
    }
    if (!ask.frames.times.empty()) {
        job.pixels = pixelsOf(ask.frames);
    }
    if (!ask.logitsFile.empty()) {
        job.onLogits = [file = ask.logitsFile, answers = replies.answers](int question,
                                                                          const Tensor& logits) {
            std::ofstream(file + std::to_string(answers[question].question),
                          std::ios::binary | std::ios::app)
                .write(static_cast<const char*>(logits.data_ptr()), 4 * logits.numel());
        };
    }
    job.onTokens = std::move(replies);
    return job;
}

} // namespace eagle::model
