#pragma once

// Pairs written by a language model from the labels alone, at an endpoint or on the local engine.

#include "core/services/chat.h"
#include "core/store/replies.h"
#include "core/store/step.h"
#include "core/workflows/models.h"
#include "core/workflows/selection.h"

namespace eagle {

/// For a million tokens, in the user's currency.
struct Prices {
    double in = 0;
    double out = 0;

    double of(TokenCount tokens) const {
        return (in * double(tokens.in) + out * double(tokens.out)) / 1e6;
    }
};

/// What a run may spend at another machine's endpoint, unless the user sets a cap.
constexpr std::int64_t usualTokenCap = 1'000'000;

struct WritingRequest {
    /// What becomes of a clip that has a model's pairs. Reviewed ones stay in every case.
    enum class Redo {
        Nothing,
        Outdated, ///< It is written anew if the model, the prompt or its labels have changed.
        Anyway,   ///< For one clip, or for pairs that are named by id.
    };

    std::optional<Endpoint> endpoint; ///< Without one, `local` writes.
    ModelChoice local;
    Selection selection;
    PromptVersion prompt; ///< It is saved in the project when it is first used.
    int pairs = 11;       ///< For each clip.
    std::optional<int> maxTokens;
    std::optional<double> temperature;
    int parallel = 64;
    std::optional<Prices> prices;
    std::optional<double> costCap; ///< It needs `prices`.
    std::optional<std::int64_t> tokenCap;
    Redo redo = Redo::Nothing;

    /// The options of `eagle generate` that ask for the same, but for the key.
    QStringList arguments() const;
};

struct WritingCounts {
    std::int64_t doneBefore = 0; ///< These count clips.
    std::int64_t outdated = 0;   ///< Among those done before.
    std::int64_t bare = 0;       ///< With no labels to write about.
    std::int64_t reused = 0;     ///< Whose reply the project holds, so that they cost nothing.
    std::int64_t waiting = 0;    ///< Still to be asked for.
};

struct WritingEstimate : WritingCounts {
    TokenCount tokens;
    bool measured = false; ///< From this model's earlier replies, and not by a rule of thumb.
    std::optional<double> cost;
    std::optional<std::int64_t> tokenCap;
    bool overCap = false;

    QString summary() const;
};

/// What would be sent for one clip.
struct WritingPreview {
    QString clip;
    QString text;    ///< The messages, for reading.
    QByteArray body; ///< The very bytes, for an endpoint.
};

struct WritingReport : WritingCounts {
    std::int64_t clips = 0; ///< That got pairs.
    std::int64_t written = 0;
    std::int64_t replaced = 0;
    std::int64_t repaired = 0; ///< Among those written, as are the next.
    std::int64_t failing = 0;
    std::vector<Notice> failures; ///< A clip, and why it has no pairs or fewer than were asked for.
    TokenCount tokens;
    std::optional<double> cost;
    QString stop; ///< Why it ended early.

    QString summary() const;
};

struct WritingTrial {
    struct Tried {
        Pair pair;
        QStringList problems;
    };

    WritingReport report;
    std::vector<Tried> pairs;
    QString raw;

    QString text() const;
};

/// What its pairs name as their writer.
QString writerName(const WritingRequest& request);

/// "NAME" for its latest version, or "NAME@3". An empty text means "default", which is built in
/// until the project has its own. Throws Error if there is none.
PromptVersion findPrompt(const Project& project, const QString& name);
/// Adds the next version, unless the latest has this text. Throws Error for a bad name or text.
PromptVersion changePrompt(Project& project, const Author& author, const QString& name,
                           const QString& text);

/// For the first selected clip that has labels. Throws Error if there is none.
WritingPreview previewWriting(const Project& project, const WritingRequest& request);
WritingEstimate estimateWriting(const Project& project, const WritingRequest& request,
                                const Progress& progress = {});
/// Asks for that same clip, and adds no pair. A later run uses the reply without paying again.
WritingTrial tryWriting(Project& project, const Author& author, WritingRequest request,
                        const Progress& progress = {});

/// Each reply is on the disk as soon as it comes, and its pairs, checked and repaired, join one
/// step. Running it again does only what is missing. Once work has begun, a cancellation or a
/// failure is reported rather than thrown.
WritingReport writePairs(Project& project, const Author& author, WritingRequest request,
                         const Progress& progress = {});

} // namespace eagle
