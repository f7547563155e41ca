#pragma once

// What the workbench and `eagle-engine` say to each other: one JSON object a line, on the engine's
// standard input and output. Each request gets any number of events under its id, of which the last
// is Done or Failed. Text is UTF-8 and times are seconds.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace eagle::protocol {

constexpr int version = 1;

enum class Family { Text, Llava, SmolVlm, QwenVl };
/// By config.json's model_type. Nothing for an architecture that the engine does not run.
std::optional<Family> familyOf(const std::string& modelType);

/// How a clip becomes tokens.
struct Layout {
    bool pooled = false;    ///< EAGLE-pool: the frames' tokens are averaged, not concatenated.
    int tokensPerFrame = 0; ///< 0 for the base's default.

    bool operator==(const Layout&) const = default;
};

/// Checks a model's files and whether it fits, and reads none of its weights. Gives Opened.
struct Open {
    std::string base;     ///< A folder.
    std::string adapters; ///< An EAGLE checkpoint's tensors, if any.
    int adapterWidth = 0;
    Layout layout;
    std::string precision = "auto";
    std::string device = "auto";
    bool withoutTensors = false; ///< They are yet to be downloaded, and nothing will be asked.
    bool anySize = false;        ///< It will not run now, so it need not fit.
};

/// Reads the open model's weights, which the first Ask would otherwise do.
struct Load {};

/// Writes the tensors of an untrained EAGLE checkpoint for the open base.
struct Create {
    std::string file;
    int adapterWidth = 0;
};

/// Pictures of one size as 8-bit RGB, one after another with no padding.
struct Frames {
    std::string file; ///< Usually shared memory. It must last until the request ends.
    int width = 0;
    int height = 0;
    std::vector<double> times; ///< From the clip's start. Empty for text alone.
    double duration = 0;
};

struct Question {
    std::vector<std::string> turns; ///< Earlier questions and answers in turn, then the question.
    std::vector<int> forced;        ///< For tests: the answer's tokens, whatever the model thinks.
};

struct Sampling {
    int maxTokens = 256;
    bool ignoreEos = false;
    double temperature = 0; ///< 0 is greedy.
    std::uint32_t seed = 0;

    bool operator==(const Sampling&) const = default;
};

/// Questions on one clip. Gives an Answer or a Refusal for each.
struct Ask {
    Frames frames;
    std::string system; ///< Empty for the model's usual one.
    std::vector<Question> questions;
    Sampling sampling;
    bool stream = false;
    bool onlyCheck = false; ///< Give the Refusals and stop. Needs neither pixels nor weights.
    std::string logitsFile; ///< For tests: question N's logits go to this name + N, as float32.
};

/// Ends the request of the same id early, with Done. It has no events of its own.
struct Cancel {};

/// How pictures are brought to the size that the frame encoder takes.
struct FrameRule {
    enum class Fit {
        Squash, ///< To `side` along the longer edge, then stretched to a square.
        Pad,    ///< Centred on a square of `padding`, then to `side`.
        Budget, ///< Keeps its shape, in multiples of `side`, within `pixels`.
    };

    Fit fit = Fit::Squash;
    bool lanczos = false; ///< Else bicubic. Both as Pillow does them.
    int side = 0;         ///< 0 for a model that takes no pictures.
    int pixels = 0;
    std::array<int, 3> padding{};

    bool operator==(const FrameRule&) const = default;
};

struct Opened {
    std::string architecture;
    std::int64_t parameters = 0;
    std::int64_t bytes = 0; ///< Of the weights on the device.
    int context = 0;
    Layout layout;
    FrameRule frameRule;
    std::string device; ///< "cpu" or "cuda:0".
    std::string deviceName;
    std::string precision;
    int clipsAtOnce = 1;
    std::string remark; ///< Why a GPU is not used, for one.
};

struct Working {
    enum class Stage { Loading, Reading, Answering };

    Stage stage = Stage::Loading;
    double fraction = 0;
};

/// An answer, or while streaming all of it so far.
struct Answer {
    int question = 0;
    std::string text;
    bool finished = false;
    bool cutOff = false; ///< It ran into the limit of tokens.
    int promptTokens = 0;
    std::vector<int> tokens; ///< Once finished.
};

struct Refusal {
    int question = 0;
    std::string reason;
};

struct Done {};

struct Failed {
    std::string reason;
};

template <typename... Bodies>
struct Message {
    using Body = std::variant<Bodies...>;

    int id = 0;
    Body body;
};
using Request = Message<Open, Load, Create, Ask, Cancel>;
using Event = Message<Opened, Working, Answer, Refusal, Done, Failed>;

/// One line, with its newline.
std::string encode(const Request& request);
std::string encode(const Event& event);
/// These throw a std::exception for anything but a message of this version.
Request decodeRequest(const std::string& line);
Event decodeEvent(const std::string& line);

} // namespace eagle::protocol
