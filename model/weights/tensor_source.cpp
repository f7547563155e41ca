#include "model/weights/tensor_source.h"

#include "model/protocol/failure.h"
#include "model/text/config.h"

namespace eagle::model {
namespace {

std::string ownName(std::string name) {
    // Longer prefixes come first.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 15> prefixes{{
        {"language_model.model.", "text."},
        {"language_model.lm_head.", "lm_head."},
        {"language_model.", "text."},
        {"text_model.", "text."},
        {"layers.", "text.layers."},
        {"embed_tokens.", "text.embed_tokens."},
        {"norm.", "text.norm."},
        {"vision_tower.vision_model.", "vision."},
        {"vision_tower.", "vision."},
        {"vision_model.", "vision."},
        {"visual.merger.", "projector.merger."},
        {"visual.deepstack_merger_list.", "projector.deepstack_merger_list."},
        {"visual.", "vision."},
        {"multi_modal_projector.", "projector."},
        {"connector.", "projector."},
    }};
    if (name.starts_with("model.")) {
        name.erase(0, 6);
    }
    for (const auto& [theirs, ours] : prefixes) {
        if (name.starts_with(theirs)) {
            return name.replace(0, theirs.size(), ours);
        }
    }
    return name;
}

std::set<std::string> shardsIn(const std::filesystem::path& folder) {
    if (std::filesystem::exists(folder / "model.safetensors")) {
        return {"model.safetensors"};
    }
    const Config index = Config::readIfThere(folder / "model.safetensors.index.json")["weight_map"];
    std::set<std::string> shards;
    for (const std::string& tensor : index.keys()) {
        if (shards.insert(index[tensor].text()).first->find('/') != std::string::npos) {
            index[tensor].refuse("is not a file of this folder");
        }
    }
    if (shards.empty()) {
        throw Failure(folder.string(), " has no model.safetensors. Weights are read from "
                                       "safetensors only, because other formats can run code.");
    }
    return shards;
}

} // namespace

TensorFiles::TensorFiles(const std::filesystem::path& base, const std::filesystem::path& adapters) {
    for (const std::string& shard : shardsIn(base)) {
        add(base / shard);
    }
    if (!adapters.empty()) {
        std::erase_if(tensors_,
                      [](const auto& item) { return item.first.starts_with("projector."); });
        add(adapters);
    }
}

void TensorFiles::add(const std::filesystem::path& file) {
    for (const StoredTensor& tensor : readSafetensors(file)) {
        if (!tensors_.emplace(ownName(tensor.name), tensor).second) {
            throw Failure(file.string(), " holds ", tensor.name, ", which the model has already.");
        }
    }
}

Tensor TensorFiles::take(const std::string& name, const Shape& /*shape*/) {
    return tensors_.at(name).view();
}

Survey::Survey(const TensorFiles& files) : files_(files) {
    for (const auto& [name, tensor] : files.all()) {
        // Older checkpoints hold these tables, which are computed.
        if (!name.ends_with(".inv_freq") && !name.ends_with(".position_ids")) {
            unused_.insert(name);
        }
    }
}

Tensor Survey::take(const std::string& name, const Shape& shape) {
    unused_.erase(name);
    const auto found = files_.all().find(name);
    if (found == files_.all().end()) {
        problems_.push_back(name + " is missing");
    } else if (const StoredTensor& stored = found->second; !stored.isFloat()) {
        problems_.push_back(stored.name + " is " + stored.type + ", not F32, BF16 or F16");
    } else if (stored.shape != shape) {
        problems_.push_back(Failure::joined(stored.name, " is ", at::IntArrayRef(stored.shape),
                                            " and should be ", at::IntArrayRef(shape)));
    }
    return {};
}

void Survey::skip(const std::string& prefix) {
    std::erase_if(unused_, [&](const std::string& name) { return name.starts_with(prefix); });
}

void Survey::conclude(const std::string& model) const {
    std::vector<std::string> problems = problems_;
    for (const std::string& name : unused_) {
        problems.push_back(files_.all().at(name).name + " has no place in it");
    }
    constexpr std::size_t listed = 8;
    std::string text;
    for (std::size_t i = 0; i < std::min(problems.size(), listed); ++i) {
        text += (i == 0 ? "" : "; ") + problems[i];
    }
    if (problems.size() > listed) {
        text += Failure::joined("; and ", problems.size() - listed, " more");
    }
    if (!problems.empty()) {
        throw Failure(model, ": the tensors do not fit the configuration: ", text, ".");
    }
}

Tensor RandomTensors::take(const std::string& name, const Shape& shape) {
    at::Generator generator = at::globalContext().defaultGenerator(where_).clone();
    generator.set_current_seed(std::hash<std::string>()(name));
    Tensor noise = at::randn(shape, generator, at::device(where_));
    if (shape.size() == 1) {
        return noise.mul_(0.1).add_(name.ends_with("weight") ? 1 : 0);
    }
    const std::int64_t inputs = noise.numel() / shape.front();
    return name.ends_with("embed_tokens.weight")
               ? noise
               : noise.div_(std::sqrt(static_cast<double>(inputs)));
}

} // namespace eagle::model
