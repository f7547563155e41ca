#pragma once

// From a clip's times and a question to tokens, in each family's own words. The formats are written
// here rather than run from the checkpoint's template, which knows nothing of frames.

#include "model/protocol/messages.h"
#include "model/text/tokenizer.h"

#include <set>

namespace eagle::model {

using protocol::Family;

/// The tokens of one picture: a frame, a pair of frames, or their average.
struct Grid {
    int rows = 0;
    int columns = 0;

    int tokens() const { return rows * columns; }
    bool operator==(const Grid&) const = default;
};

struct Pictures {
    int count = 0;
    Grid grid;
    bool pooled = false;
};

/// What all the questions on one clip share.
struct Prefix {
    std::vector<int> ids;
    std::vector<int> positions; ///< Time, row and column for each token. Equal for text.
    std::vector<int> visual;    ///< Where the pictures' tokens stand.
    int nextPosition = 0;
    /// The text between the last token here and the question. It is tokenized with the question.
    std::vector<Span> lead;

    void addToken(int id);
    /// With `spatial`, positions follow the grid, as Qwen3-VL's do.
    void addPicture(Grid grid, bool spatial);
};

class Prompter {
public:
    /// `config` is config.json. Throws Failure if the tokenizer or chat format is unknown.
    Prompter(const std::filesystem::path& folder, const Config& config, Family family);

    Prefix prefix(const std::string& system, const protocol::Frames& frames,
                  const Pictures& pictures) const;
    /// Up to where the answer starts.
    std::vector<int> suffix(const Prefix& prefix, const std::vector<std::string>& turns) const;
    const std::set<int>& stops() const { return stops_; }
    std::string answerText(std::span<const int> ids, bool more) const;

private:
    struct Format {
        std::string start;
        bool startIsApart = false; ///< The text after it counts as the start of the input.
        std::string systemOpen;
        std::string usualSystem;
        bool alwaysSystem = false;
        std::string systemClose;
        std::string userOpen;
        std::string userClose; ///< And the opening of an answer.
        std::string earlierAnswerOpen;
        std::string answerOpen;
        std::string answerClose; ///< And whatever precedes `userOpen` in later turns.
        std::string stop;
    };

    Prompter(const std::filesystem::path& folder, const Config& config, const Config& settings,
             Family family);
    static Format formatOf(Family family, const std::string& chatTemplate);
    std::string clipMarkup(const protocol::Frames& frames, const Pictures& pictures) const;

    Family family_;
    Tokenizer tokenizer_;
    Format format_;
    std::set<int> stops_;
    std::string pictureToken_;
};

} // namespace eagle::model
