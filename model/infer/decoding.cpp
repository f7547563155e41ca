#include "model/infer/decoding.h"

#include "model/protocol/failure.h"

#include <random>

namespace eagle::model {
namespace {

struct Row {
    Asked asked;
    Run run; ///< Its latest tokens, as the attention is told of them.
    std::mt19937 random;
    std::vector<int> tokens;
    bool live = true;

    ClipJob::Question& question() const { return asked.clip->questions[asked.question]; }
};

/// The tensors of one step. They stay in place while the rows do, so that a recording can be
/// replayed.
class Stepper {
public:
    Stepper(const Network& network, const KeyCache& own, const KeyCache& prefixes)
        : device_(network.device()), decoder_(network.decoder()),
          attention_(Attention::over(own, &prefixes, Attention::Sees::Past)) {}

    /// The logits after each row's question.
    Tensor first(const std::vector<Row>& rows) {
        std::vector<int> ids;
        std::vector<int> lasts;
        for (const Row& row : rows) {
            ids.insert(ids.end(), row.question().suffix.begin() + row.run.past,
                       row.question().suffix.end());
            lasts.push_back(static_cast<int>(ids.size()) - 1);
        }
        prepare(rows, ids);
        Tensor picked;
        device_.upload(picked, lasts);
        return decoder_.logits(runLayers().index_select(0, picked));
    }

    /// The logits after each row's latest token.
    Tensor next(const std::vector<Row>& rows) {
        std::vector<int> ids;
        ids.reserve(rows.size());
        for (const Row& row : rows) {
            ids.push_back(row.live ? row.tokens.back() : 0);
        }
        prepare(rows, ids);
        if (std::exchange(recordedRows_, rows.size()) != rows.size()) {
            step_ = {};
            step_ = device_.replayable([this] { logits_ = decoder_.logits(runLayers()); });
        }
        step_();
        return logits_;
    }

private:
    void prepare(const std::vector<Row>& rows, const std::vector<int>& ids) {
        std::vector<Run> runs;
        std::vector<int> positions;
        for (const Row& row : rows) {
            runs.push_back(row.run);
            for (int i = 0; i < row.run.count; ++i) {
                positions.insert(positions.end(), 3,
                                 row.asked.clip->prefix.nextPosition + row.run.past + i);
            }
        }
        attention_->expect(runs);
        device_.upload(ids_, ids);
        device_.upload(positions_, positions);
    }

    Tensor runLayers() const {
        Tensor hidden = decoder_.embed(ids_);
        decoder_.run(hidden, positions_, *attention_);
        return hidden;
    }

    const Device& device_;
    const Decoder& decoder_;
    std::unique_ptr<Attention> attention_;
    Tensor ids_;
    Tensor positions_;
    std::function<void()> step_;
    Tensor logits_;
    std::size_t recordedRows_ = 0;
};

/// Each row's likeliest token.
std::vector<int> likeliest(const Tensor& logits) {
    const Tensor highest = logits.amax(1).to(at::kCPU, at::kFloat);
    const Tensor found = logits.is_cpu() ? logits.to(at::kFloat) : logits.argmax(1).cpu();
    std::vector<int> tokens;
    for (std::int64_t row = 0; row < logits.size(0); ++row) {
        const float best = highest.data_ptr<float>()[row];
        if (!std::isfinite(best)) {
            throw Failure("The model's output is not a number, so its weights are damaged.");
        }
        if (logits.is_cpu()) {
            // LibTorch's argmax is not vectorised there, and would take a tenth of the step.
            const float* values = found.data_ptr<float>() + row * logits.size(1);
            tokens.push_back(
                static_cast<int>(std::find(values, values + logits.size(1), best) - values));
        } else {
            tokens.push_back(static_cast<int>(found.data_ptr<std::int64_t>()[row]));
        }
    }
    return tokens;
}

bool samples(const Row& row) {
    return row.asked.clip->sampling.temperature > 1e-4;
}

/// A token for each row, drawn at its temperature.
Tensor drawn(std::vector<Row>& rows, const Tensor& logits) {
    std::vector<float> values; // Each row's temperature and chance.
    for (Row& row : rows) {
        values.push_back(samples(row) ? static_cast<float>(row.asked.clip->sampling.temperature)
                                      : 1);
        values.push_back(std::generate_canonical<float, 24>(row.random));
    }
    const auto columns =
        at::tensor(values, at::kFloat).to(logits.device()).view({-1, 2}).split(1, 1);
    const Tensor below = (logits.to(at::kFloat) / columns[0]).softmax(1).cumsum(1);
    return (below <= columns[1] * below.slice(1, -1)).sum(1).clamp_max(logits.size(1) - 1).cpu();
}

void advance(Row& row, int token) {
    const ClipJob& clip = *row.asked.clip;
    ClipJob::Question& question = row.question();
    auto ending = ClipJob::Ending::Stopped;
    if (clip.sampling.ignoreEos || !clip.stops.contains(token)) {
        row.tokens.push_back(token);
        ending = std::ssize(row.tokens) < question.limit ? ClipJob::Ending::NotYet
                                                         : ClipJob::Ending::CutOff;
    }
    question.answered = ending != ClipJob::Ending::NotYet;
    clip.onTokens(row.asked.question, row.tokens, ending);
}

void choose(std::vector<Row>& rows, const Tensor& logits) {
    const std::vector<int> best = likeliest(logits);
    const Tensor draws = std::ranges::any_of(rows, samples) ? drawn(rows, logits) : Tensor();
    for (int index = 0; index < std::ssize(rows); ++index) {
        Row& row = rows[index];
        const ClipJob& clip = *row.asked.clip;
        if (row.live && !clip.cancelled()) {
            if (clip.onLogits) {
                clip.onLogits(row.asked.question, logits[index].to(at::kCPU, at::kFloat));
            }
            const std::vector<int>& forced = row.question().forced;
            advance(row, row.tokens.size() < forced.size() ? forced[row.tokens.size()]
                         : samples(row)                    ? draws[index].item<int>()
                                                           : best[index]);
        }
        row.live = !row.question().answered && !clip.cancelled();
        // A row that has ended idles on its first token, where it cannot outgrow its room.
        row.run.past = row.live ? row.run.past + row.run.count : 0;
        row.run.count = 1;
    }
}

Row rowFor(const Asked& asked, int sequence) {
    const std::vector<int>& suffix = asked.clip->questions[asked.question].suffix;
    // Seeded by the question too, so that its draws do not depend on what it is asked with.
    std::vector<std::uint32_t> seeds(suffix.begin(), suffix.end());
    seeds.push_back(asked.clip->sampling.seed);
    std::seed_seq seed(seeds.begin(), seeds.end());
    return {
        asked, {sequence, 0, static_cast<int>(suffix.size()), asked.prefix}, std::mt19937(seed)};
}

KeyCache cacheFor(const Network& network, const std::vector<int>& capacities) {
    const DecoderShape& shape = network.decoder().shape();
    return {network.device(), shape.heads, shape.layers, capacities};
}

void runRows(const Network& network, const KeyCache& prefixes, const KeyCache& own,
             std::vector<Row>& rows) {
    Stepper stepper(network, own, prefixes);
    choose(rows, stepper.first(rows));
    while (const auto live = std::ranges::count(rows, true, &Row::live)) {
        // Fewer rows need a new recording, which is worth it only when half of a large batch idles.
        const auto idle = std::ssize(rows) - live;
        if (network.device().packed || (idle >= live && idle >= 8)) {
            std::erase_if(rows, [](const Row& row) { return !row.live; });
        }
        choose(rows, stepper.next(rows));
    }
}

} // namespace

void decode(const Network& network, const KeyCache& prefixes, const std::vector<Asked>& questions) {
    std::vector<Row> rows;
    std::vector<int> capacities;
    for (const Asked& asked : questions) {
        const Row& row = rows.emplace_back(rowFor(asked, static_cast<int>(rows.size())));
        capacities.push_back(row.run.count + row.question().limit);
    }
    runRows(network, prefixes, cacheFor(network, capacities), rows);
}

void decode(const Network& network, const KeyCache& prefixes, const Asked& asked, Thread& thread) {
    std::vector rows{rowFor(asked, 0)};
    Row& row = rows.front();
    const std::vector<int>& suffix = row.question().suffix;
    std::vector<int> known = std::exchange(thread.ids, {});
    if (const int needed = row.run.count + row.question().limit;
        !thread.cache || thread.cache->capacities.front() < needed) {
        // Twice the room, so that a long conversation starts over only now and then.
        const int left = network.decoder().shape().context - prefixes.capacities.front();
        thread.cache.reset();
        thread.cache = cacheFor(network, {std::min(2 * needed, left)});
        known.clear();
    }
    // The last token always runs, for its logits.
    const auto common = std::ranges::mismatch(suffix, known).in1 - suffix.begin();
    row.run.past = std::min(static_cast<int>(common), row.run.count - 1);
    row.run.count -= row.run.past;
    runRows(network, prefixes, *thread.cache, rows);
    thread.ids = suffix;
    thread.ids.insert(thread.ids.end(), row.tokens.begin(), row.tokens.end());
    thread.ids.pop_back(); // It may have been chosen and never run.
}

} // namespace eagle::model
