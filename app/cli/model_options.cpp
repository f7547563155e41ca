#include "app/cli/model_options.h"

#include <QRegularExpression>

namespace eagle::cli {

Parameters withModel(Parameters own) {
    own.insert(
        own.end(),
        {{"--model", Parameter::Optional, "M", "A hub name or a folder; SmolVLM2-500M by default"},
         {"--form", Parameter::Optional, "FORM",
          "concat: the frames' tokens in a row (EAGLE); pool: averaged (EAGLE-pool)"},
         {"--tokens-per-frame", Parameter::Optional, "N", "64 by default, and 72 for Qwen3-VL"}});
    return own;
}

Parameters withAnswering(Parameters own) {
    own = withModel(own);
    own.insert(own.end(),
               {{"--max-tokens", Parameter::Optional, "N", "The longest answer; 256 by default"},
                {"--ignore-eos", Parameter::Flag, "", "Go on to --max-tokens, for timing"},
                {"--temperature", Parameter::Optional, "T", "Sample; the default, 0, is greedy"},
                {"--seed", Parameter::Optional, "N", "For sampling; 0 by default"},
                {"--precision", Parameter::Optional, "P", "auto, fp32, bf16 or int8"},
                {"--device", Parameter::Optional, "D", "auto, cpu, cuda or cuda:N"}});
    return own;
}

ModelChoice modelChoiceOf(const Call& call) {
    ModelChoice choice{call.has("--model") ? call.text("--model") : defaultModel};
    if (call.has("--form")) {
        choice.pooled = call.oneOf("--form", {"concat", "pool"}) == u"pool";
    }
    choice.tokensPerFrame = call.positive("--tokens-per-frame").value_or(0);
    if (call.has("--precision")) {
        choice.precision = call.oneOf("--precision", {"auto", "fp32", "bf16", "int8"});
    }
    if (call.has("--device")) {
        static const QRegularExpression numbered("^cuda:\\d{1,2}$");
        const QString device = call.text("--device").toLower();
        choice.device = device.contains(numbered)
                            ? device
                            : call.oneOf("--device", {"auto", "cpu", "cuda", "cuda:0"});
    }
    return choice;
}

protocol::Sampling samplingOf(const Call& call) {
    const protocol::Sampling sampling{
        call.positive("--max-tokens").value_or(protocol::Sampling().maxTokens),
        call.has("--ignore-eos"), call.number("--temperature").value_or(0),
        std::uint32_t(call.count("--seed").value_or(0))};
    if (sampling.temperature < 0) {
        throw UsageError(Text::tr("It cannot be below 0."), {"--temperature"});
    }
    return sampling;
}

} // namespace eagle::cli
