#include "core/formats/json_records.h"

#include "core/domain/names.h"
#include "core/formats/datasets.h"
#include "core/formats/spellings.h"
#include "core/formats/table.h"

#include <cmath>

namespace eagle {
namespace {

Time checkedTime(double seconds, const char* name) {
    if (seconds < -1 || seconds > toSeconds(longestVideo)) {
        throw Error(fill(Text::tr("“%1” is %2, but times run from 0 to %3 hours."), QString(name),
                         seconds, longestVideo / 1h));
    }
    return fromSeconds(std::max(0.0, seconds));
}

class RecordBuilder : public JsonListener {
public:
    RecordBuilder(LabelFile& file, std::size_t depth, const JsonRecordListener& take)
        : file_(file), depth_(depth), take_(take) {}

    void text(Path path, std::string_view value) override {
        add(path, {.type = JsonValue::String, .bytes = std::string(value)});
    }
    void number(Path path, double value) override {
        add(path, {.type = JsonValue::Number, .value = value});
    }
    void flag(Path path, bool value) override {
        add(path, {.type = JsonValue::Flag, .value = value ? 1.0 : 0.0});
    }
    void end(Path path) override {
        if (path.size() >= depth_) {
            // A copy of the exact size leaves the room in place for the next one at this depth.
            std::vector<JsonValue>& items = open_.at(path.size());
            JsonValue whole{
                .type = JsonValue::Container,
                .items = {std::move_iterator(items.begin()), std::move_iterator(items.end())}};
            items.clear();
            add(path, std::move(whole));
        }
    }

private:
    void add(Path path, JsonValue&& value) {
        if (path.size() > depth_) {
            open_.at(path.size() - 1).emplace_back(std::move(value)).key = path.back();
        } else if (!path.empty()) {
            try {
                take_(path, value);
            } catch (const Error& error) {
                noteOddRow(file_, error.notice());
            }
        }
    }

    LabelFile& file_;
    std::size_t depth_;
    const JsonRecordListener& take_;
    std::array<std::vector<JsonValue>, deepestJson> open_; ///< The items so far, by depth.
};

} // namespace

const JsonValue& JsonValue::operator[](std::string_view name) const {
    static const JsonValue absent;
    const auto found = std::ranges::find(items, name, &JsonValue::key);
    return found == items.end() ? absent : *found;
}

QString JsonValue::words() const {
    return type == Number ? QString::number(value, 'g', 16)
                          : QString::fromStdString(bytes).simplified().normalized(
                                QString::NormalizationForm_C);
}

Split JsonValue::split() const {
    const QString word = words();
    // Of Ego4D's videos with clips in several splits, at least one clip is held out.
    const Split split = word == u"multi" ? Split::Validation : splitNamedIn(word);
    if (split == Split::None && !parseSplit(word)) {
        throw Error(
            fill(Text::tr("The split “%1” is none of train, val and test."), word.left(40)));
    }
    return split;
}

QString JsonValue::text(const char* name) const {
    QString found = (*this)[name].words();
    if (found.isEmpty()) {
        throw Error(fill(Text::tr("“%1” is missing or empty."), QString(name)));
    }
    return found;
}

double JsonValue::number(const char* name) const {
    if (const JsonValue& found = (*this)[name];
        found.type == Number && std::isfinite(found.value)) {
        return found.value;
    }
    bool decimalComma = false;
    return parseNumber(text(name), decimalComma);
}

Time JsonValue::time(const char* name) const {
    return checkedTime(number(name), name);
}

TimeRange JsonValue::range(const char* start, const char* end, double shift) const {
    const double from = number(start);
    const double to = number(end);
    if (to < from) {
        throw Error(fill(Text::tr("“%1” (%2) is before “%3” (%4)."), QString(end), to,
                         QString(start), from));
    }
    return {checkedTime(std::max(0.0, from + shift), start), checkedTime(to + shift, end)};
}

void readJsonRecords(LabelFile& file, std::size_t depth, const Progress& progress,
                     const JsonRecordListener& take) {
    RecordBuilder builder(file, depth, take);
    streamJson(file.path, builder, progress);
}

void readJsonItems(LabelFile& file, const QString& video, const JsonValue& list,
                   const std::function<void(const JsonValue&)>& take) {
    for (const JsonValue& item : list.items) {
        try {
            take(item);
        } catch (const Error& error) {
            noteOddRow(file, {fill(Text::tr("In “%1”: %2"), video, error.notice().what)});
        }
    }
}

} // namespace eagle
