#include "model/protocol/messages.h"

#include "model/protocol/failure.h"

#include <nlohmann/json.hpp>

namespace eagle::protocol {

#define FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT
FIELDS(Layout, pooled, tokensPerFrame)
FIELDS(Open, base, adapters, adapterWidth, layout, precision, device, withoutTensors, anySize)
FIELDS(Create, file, adapterWidth)
FIELDS(Frames, file, width, height, times, duration)
FIELDS(Question, turns, forced)
FIELDS(Sampling, maxTokens, ignoreEos, temperature, seed)
FIELDS(Ask, frames, system, questions, sampling, stream, onlyCheck, logitsFile)
FIELDS(FrameRule, fit, lanczos, side, pixels, padding)
FIELDS(Opened, architecture, parameters, bytes, context, layout, frameRule, device, deviceName,
       precision, clipsAtOnce, remark)
FIELDS(Working, stage, fraction)
FIELDS(Answer, question, text, finished, cutOff, promptTokens, tokens)
FIELDS(Refusal, question, reason)
FIELDS(Failed, reason)
#undef FIELDS

namespace {

using nlohmann::json;

// In the order of the variants.
constexpr std::array requestKinds{"open", "load", "create", "ask", "cancel"};
constexpr std::array eventKinds{"opened", "working", "answer", "refusal", "done", "failed"};

template <typename... Bodies>
std::string lineOf(const Message<Bodies...>& message,
                   const std::array<const char*, sizeof...(Bodies)>& kinds) {
    json object;
    std::visit(
        [&]<typename Body>(const Body& body) {
            if constexpr (!std::is_empty_v<Body>) {
                object = body;
            }
        },
        message.body);
    object["version"] = version;
    object["id"] = message.id;
    object["kind"] = kinds.at(message.body.index());
    return object.dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
}

template <typename... Bodies>
void parseInto(Message<Bodies...>& message, const std::string& line,
               const std::array<const char*, sizeof...(Bodies)>& kinds) {
    const json object = json::parse(line);
    if (object.at("version") != version) {
        throw model::Failure("The engine and the workbench are of different versions. Build both "
                             "from one source.");
    }
    message.id = object.at("id");
    std::size_t index = 0;
    const auto take = [&]<typename Body>(Body body) {
        if (object.at("kind") != kinds.at(index++)) {
            return false;
        }
        if constexpr (!std::is_empty_v<Body>) {
            object.get_to(body);
        }
        message.body = std::move(body);
        return true;
    };
    if (!(take(Bodies{}) || ...)) {
        throw model::Failure("There is no message of the kind ", object.at("kind"), ".");
    }
}

} // namespace

std::optional<Family> familyOf(const std::string& modelType) {
    const std::map<std::string, Family> known{
        {"llava", Family::Llava}, {"smolvlm", Family::SmolVlm}, {"qwen3_vl", Family::QwenVl},
        {"llama", Family::Text},  {"qwen2", Family::Text},      {"qwen3", Family::Text}};
    return known.contains(modelType) ? std::optional(known.at(modelType)) : std::nullopt;
}

std::string encode(const Request& request) {
    return lineOf(request, requestKinds);
}

std::string encode(const Event& event) {
    return lineOf(event, eventKinds);
}

Request decodeRequest(const std::string& line) {
    Request request;
    parseInto(request, line, requestKinds);
    return request;
}

Event decodeEvent(const std::string& line) {
    Event event;
    parseInto(event, line, eventKinds);
    return event;
}

} // namespace eagle::protocol
