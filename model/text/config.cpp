#include "model/text/config.h"

#include "model/protocol/failure.h"

#include <fstream>
#include <nlohmann/json.hpp>

namespace eagle::model {

std::string readText(const std::filesystem::path& file) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) {
        throw Failure(file.string(), " cannot be read: ", error.message(), ".");
    }
    if (size > 100'000'000) {
        throw Failure(file.string(), " is larger than the limit of 100 MB.");
    }
    std::string text(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text))) {
        throw Failure(file.string(), " cannot be read.");
    }
    return text;
}

Config Config::read(const std::filesystem::path& file) {
    return parse(readText(file), file.string());
}

Config Config::readIfThere(const std::filesystem::path& file) {
    return std::filesystem::exists(file) ? read(file) : Config();
}

Config Config::parse(std::string_view text, const std::string& name) {
    Config config;
    config.file_ = name;
    try {
        config.value_ = std::make_shared<const nlohmann::json>(nlohmann::json::parse(text));
    } catch (const nlohmann::json::parse_error& error) {
        throw Failure(name, " is damaged or cut off: it is not JSON at byte ", error.byte, ".");
    } catch (const nlohmann::json::out_of_range&) {
        throw Failure(name, " holds a number that is out of range.");
    }
    if (!config.value_->is_object()) {
        throw Failure(name, " is not a JSON object.");
    }
    return config;
}

Config Config::child(const nlohmann::json* value, const std::string& key) const {
    Config config;
    if (value && !value->is_null()) {
        config.value_ = {value_, value};
    }
    config.file_ = file_;
    config.path_ = path_.empty() ? key : path_ + '.' + key;
    return config;
}

Config Config::operator[](const std::string& key) const {
    return child(value_ && value_->contains(key) ? &value_->at(key) : nullptr, key);
}

std::vector<Config> Config::items() const {
    std::vector<Config> items;
    if (value_ && value_->is_array()) {
        for (const nlohmann::json& item : *value_) {
            items.push_back(child(&item, std::to_string(items.size())));
        }
    } else if (value_) {
        items.push_back(*this);
    }
    return items;
}

std::vector<std::string> Config::keys() const {
    std::vector<std::string> keys;
    if (value_ && value_->is_object()) {
        for (const auto& item : value_->items()) {
            keys.push_back(item.key());
        }
    }
    return keys;
}

bool Config::isText() const {
    return value_ && value_->is_string();
}

std::string Config::text(const std::string& otherwise) const {
    if (value_ && !isText()) {
        refuse("is not text");
    }
    return value_ ? value_->get<std::string>() : otherwise;
}

bool Config::flag(bool otherwise) const {
    if (value_ && !value_->is_boolean()) {
        refuse("is neither true nor false");
    }
    return value_ ? value_->get<bool>() : otherwise;
}

double Config::real(double otherwise) const {
    if (value_ && (!value_->is_number() || value_->get<double>() < 0)) {
        refuse("is not a number from 0");
    }
    return value_ ? value_->get<double>() : otherwise;
}

std::int64_t Config::whole(std::int64_t otherwise, std::int64_t least, std::int64_t most) const {
    if (value_ && !value_->is_number_integer()) {
        refuse("is not a whole number");
    }
    const std::int64_t number = value_ ? value_->get<std::int64_t>() : otherwise;
    if (number < least || number > most) {
        refuse(value_ ? Failure::joined("is not from ", least, " to ", most) : "is missing");
    }
    return number;
}

const nlohmann::json& Config::raw() const {
    if (!value_) {
        refuse("is missing");
    }
    return *value_;
}

void Config::refuse(const std::string& why) const {
    const bool shown = value_ && value_->is_primitive();
    throw Failure(file_, ": ", path_, shown ? " " + value_->dump().substr(0, 80) : "", " ", why,
                  ".");
}

} // namespace eagle::model
