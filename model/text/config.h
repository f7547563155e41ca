#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace eagle::model {

/// A value in one of a checkpoint's JSON files, or the absence of one, which null is too. The files
/// are not trusted: whatever is of the wrong type or out of range is a Failure that names it.
class Config {
public:
    Config() = default;
    static Config read(const std::filesystem::path& file);
    /// Absent if there is no such file.
    static Config readIfThere(const std::filesystem::path& file);
    static Config parse(std::string_view text, const std::string& name);

    explicit operator bool() const { return value_ != nullptr; }
    Config operator[](const std::string& key) const;
    /// This, or `other` if this is absent.
    Config operator|(const Config& other) const { return *this ? *this : other; }
    /// A list's items. Any other value counts as a list of itself.
    std::vector<Config> items() const;
    std::vector<std::string> keys() const;

    bool isText() const;
    std::string text(const std::string& otherwise = {}) const;
    bool flag(bool otherwise = false) const;
    double real(double otherwise) const;
    std::int64_t whole(std::int64_t otherwise, std::int64_t least, std::int64_t most) const;
    /// From 1 to 2^24.
    int size(int otherwise) const { return static_cast<int>(whole(otherwise, 1, 1 << 24)); }

    /// For long tables, which would be slow item by item. It must not be absent.
    const nlohmann::json& raw() const;
    [[noreturn]] void refuse(const std::string& why = "is not supported") const;

private:
    Config child(const nlohmann::json* value, const std::string& key) const;

    std::shared_ptr<const nlohmann::json> value_;
    std::string file_;
    std::string path_;
};

/// A file of at most 100 MB.
std::string readText(const std::filesystem::path& file);

} // namespace eagle::model
