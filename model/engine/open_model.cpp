#include "model/engine/open_model.h"

#include "model/engine/self_check.h"
#include "model/protocol/failure.h"

#include <iomanip>

namespace eagle::model {
namespace {

Blueprint blueprintOf(const protocol::Open& request) {
    const std::filesystem::path folder = request.base;
    if (!std::filesystem::exists(folder / "config.json")) {
        throw Failure(request.base, " has no config.json, so it is not a model's folder.");
    }
    return {Config::read(folder / "config.json"),
            Config::readIfThere(folder / "preprocessor_config.json"), request.layout,
            request.adapterWidth, request.precision == "auto" || request.precision == "int8"};
}

std::optional<TensorFiles> filesOf(const protocol::Open& request) {
    return request.withoutTensors ? std::nullopt
                                  : std::optional(TensorFiles(request.base, request.adapters));
}

std::string gigabytes(std::int64_t bytes) {
    const auto amount = static_cast<double>(std::max<std::int64_t>(bytes, 0));
    return amount < 1e9 ? Failure::joined(std::lround(amount / 1e6), " MB")
                        : Failure::joined(std::fixed, std::setprecision(1), amount / 1e9, " GB");
}

} // namespace

OpenModel::OpenModel(const protocol::Open& request)
    : name_(request.base), blueprint_(blueprintOf(request)), family_(blueprint_.family()),
      files_(filesOf(request)), prompter_(request.base, blueprint_.config, family_),
      device_(Device::find(request.device)) {
    choosePrecision(request.precision, request.anySize);
    if (device_.cuda && !request.anySize) {
        requireAgreement(device_, family_);
    }
    const Vision* vision = outline_->vision();
    const std::array names{"fp32", "bf16", "int8"};
    std::string precision = names.at(static_cast<std::size_t>(device_.weights));
    if (tally_.int8Inputs && device_.weights == Number::Bf16) {
        precision += " with an int8 encoder";
    }
    description_ = {.architecture = blueprint_.config["model_type"].text(),
                    .parameters = tally_.parameters,
                    .bytes = tally_.bytes,
                    .context = outline_->decoder().shape().context,
                    .layout = {request.layout.pooled, vision ? vision->tokensPerFrame() : 0},
                    .frameRule = vision ? vision->frameRule() : protocol::FrameRule{},
                    .device = device_.where.str(),
                    .deviceName = device_.name,
                    .precision = precision,
                    .clipsAtOnce = Answerer::clipsAtOnce(device_),
                    .remark = device_.remark};
}

std::int64_t OpenModel::measure(Number weights) {
    device_.weights = weights;
    tally_ = {};
    const auto outline = [&](TensorSource& source) {
        outline_ = std::make_unique<Network>(Weights(source, device_, tally_), blueprint_);
    };
    if (files_) {
        Survey survey(*files_);
        outline(survey);
        survey.conclude(name_);
    } else {
        NoTensors nothing;
        outline(nothing);
    }
    constexpr int usualPrompt = 2048;
    return tally_.bytes +
           Answerer::bytesFor(*outline_,
                              std::min(usualPrompt, outline_->decoder().shape().context));
}

void OpenModel::choosePrecision(const std::string& wanted, bool anySize) {
    const std::map<std::string, std::vector<Number>> choices{
        {"auto", {device_.cuda && !device_.hasBf16 ? Number::Fp32 : Number::Bf16, Number::Int8}},
        {"fp32", {Number::Fp32}},
        {"bf16", {Number::Bf16}},
        {"int8", {Number::Int8}}};
    if (!choices.contains(wanted)) {
        throw Failure("“", wanted, "” is no precision. Say auto, fp32, bf16 or int8.");
    }
    const std::int64_t free = device_.freeBytes(0);
    std::int64_t needed = 0;
    for (const Number weights : choices.at(wanted)) {
        if (needed = measure(weights); needed <= free || anySize) {
            return;
        }
    }
    const bool narrowest = device_.weights == Number::Int8;
    const std::int64_t least = measure(Number::Int8);
    throw Failure("The model is too large for ", device_.memoryName(), ": it needs ",
                  gigabytes(needed), narrowest ? " even in int8" : "", ", and ", gigabytes(free),
                  " is free. ",
                  least <= free ? "With --precision int8 it needs " + gigabytes(least) + "."
                                : "Close other programs, or choose a smaller model.");
}

Answerer& OpenModel::load(const std::function<void(double)>& progress) {
    if (!answerer_) {
        Tally loaded;
        loaded.onChange = [&] { progress(double(loaded.parameters) / double(tally_.parameters)); };
        network_ = std::make_unique<Network>(Weights(files_.value(), device_, loaded), blueprint_);
        device_.releaseSpare();
        answerer_ = std::make_unique<Answerer>(*network_, loaded.bytes);
    }
    return *answerer_;
}

void OpenModel::createCheckpoint(const protocol::Create& request) {
    if (family_ == Family::Text) {
        throw Failure("EAGLE needs a base that sees, and this one reads text only.");
    }
    const DecoderShape& shape = outline_->decoder().shape();
    if (request.adapterWidth < 1 || request.adapterWidth > shape.width) {
        throw Failure("The adapters' width must be from 1 to ", shape.width, ".");
    }
    std::map<std::string, Tensor> tensors = untrainedAdapters(shape, request.adapterWidth);
    for (const auto& [name, stored] : files_.value().all()) {
        if (name.starts_with("projector.")) {
            tensors[name] = stored.view();
        }
    }
    writeSafetensors(request.file, tensors);
}

} // namespace eagle::model
