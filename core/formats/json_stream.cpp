#include "core/formats/json_stream.h"

#include "core/domain/error.h"

#include <QFile>

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>
#include <zip.h>

namespace eagle {
namespace {

constexpr std::uint64_t largestUnzipped = std::uint64_t{32} << 30U;
/// Bounds the memory that one string can take.
constexpr std::size_t longestValue = std::size_t{16} << 20U;

/// Gives up to `size` bytes; 0 at the end.
using ByteSource = std::function<qint64(char* bytes, qint64 size)>;
using DocumentListener = std::function<bool(const QString& name, const ByteSource& bytes,
                                            double size, const Progress& progress)>;

void forEachDocument(const QString& path, const Progress& progress, const DocumentListener& take) {
    if (!isZip(path)) {
        QFile file(path);
        const auto checked = [&](qint64 result) {
            if (result < 0) {
                throw Error(fill(Text::tr("It cannot be read: %1."), file.errorString()), {path});
            }
            return result;
        };
        checked(file.open(QIODevice::ReadOnly) ? 0 : -1);
        take(
            path, [&](char* bytes, qint64 size) { return checked(file.read(bytes, size)); },
            double(file.size()), progress);
        return;
    }
    const auto damaged = [&] {
        return Error(Text::tr("The zip file is cut short, damaged or encrypted."), {path},
                     Text::tr("Download it again."));
    };
    const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
        zip_open(QFile::encodeName(path), ZIP_RDONLY, nullptr), zip_discard);
    if (!zip) {
        throw damaged();
    }
    const zip_int64_t count = zip_get_num_entries(zip.get(), 0);
    for (zip_int64_t i = 0; i < count; ++i) {
        zip_stat_t entry{};
        const QString name = zip_stat_index(zip.get(), i, 0, &entry) == 0
                                 ? QString::fromUtf8(entry.name)
                                 : QString();
        if (!name.endsWith(".json", Qt::CaseInsensitive) || name.section('/', -1).startsWith('.')) {
            continue;
        }
        if (entry.size > largestUnzipped) {
            throw Error(fill(Text::tr("%1 is larger than the limit of %2 GB."), name,
                             largestUnzipped >> 30U),
                        {path});
        }
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
            zip_fopen_index(zip.get(), i, 0), zip_fclose);
        std::uint64_t total = 0;
        const auto read = [&](char* bytes, qint64 size) {
            const zip_int64_t got = file ? zip_fread(file.get(), bytes, size) : -1;
            total += got;
            if (got < 0 || total > entry.size) {
                throw damaged();
            }
            return qint64(got);
        };
        if (!take(path + '/' + name, read, double(entry.size),
                  progress.part(double(i) / double(count), double(i + 1) / double(count)))) {
            return;
        }
    }
}

// These two classes' functions have the names that RapidJSON calls.
// NOLINTBEGIN(readability-identifier-naming)
class Input {
public:
    using Ch = char;

    Input(const ByteSource& source, double size, const Progress& progress)
        : source_(source), size_(size), progress_(progress) {
        refill();
        if (std::string_view(at_, end_).starts_with("\xEF\xBB\xBF")) {
            at_ += 3;
        }
    }

    char Peek() const { return *at_; }
    char Take() {
        const char c = *at_;
        if (++at_ >= end_) {
            refill();
        }
        return c;
    }
    std::size_t Tell() const { return passed_ + (at_ - buffer_.data()); }
    char* PutBegin() { return nullptr; }
    void Put(char) {}
    std::size_t PutEnd(char*) { return 0; }

    std::int64_t line() const { return lines_ + std::count(buffer_.data(), at_, '\n'); }
    bool exhausted() const { return at_ == end_; }
    void valueEnded() { sinceValue_ = 0; }
    bool overlong() const { return sinceValue_ > longestValue; }

private:
    void refill() {
        lines_ += std::count(std::as_const(buffer_).data(), end_, '\n');
        passed_ += end_ - buffer_.data();
        progress_.report(double(passed_), size_);
        const qint64 got = overlong() ? 0 : source_(buffer_.data(), std::ssize(buffer_) - 1);
        sinceValue_ += got;
        buffer_[got] = '\0';
        at_ = buffer_.data();
        end_ = at_ + got;
    }

    const ByteSource& source_;
    double size_;
    const Progress& progress_;
    std::vector<char> buffer_ = std::vector<char>(1 << 18);
    const char* at_ = buffer_.data();
    const char* end_ = at_;
    std::size_t passed_ = 0;
    std::size_t sinceValue_ = 0;
    std::int64_t lines_ = 1;
};

class Handler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler> {
public:
    Handler(JsonListener& listener, Input& input) : listener_(listener), input_(input) {}

    bool Double(double value) {
        listener_.number(path(), value);
        return Default();
    }
    bool Int(int value) { return Double(value); }
    bool Uint(unsigned value) { return Double(value); }
    bool Int64(std::int64_t value) { return Double(double(value)); }
    bool Uint64(std::uint64_t value) { return Double(double(value)); }
    bool Bool(bool value) {
        listener_.flag(path(), value);
        return Default();
    }
    bool String(const char* text, rapidjson::SizeType size, bool) {
        listener_.text(path(), {text, size});
        return Default();
    }
    bool Key(const char* text, rapidjson::SizeType size, bool) {
        keys_[depth_ - 1].assign(text, size);
        return true;
    }
    bool StartObject() { return StartArray(); }
    bool EndObject(rapidjson::SizeType size) { return EndArray(size); }
    bool StartArray() {
        if (depth_ == deepestJson) {
            return false;
        }
        keys_[depth_++].clear();
        return true;
    }
    bool EndArray(rapidjson::SizeType) {
        --depth_;
        listener_.end(path());
        return true;
    }
    bool Default() {
        input_.valueEnded();
        return true;
    }

private:
    JsonListener::Path path() const { return std::span(keys_).first(depth_); }

    JsonListener& listener_;
    Input& input_;
    std::array<std::string, deepestJson> keys_;
    std::size_t depth_ = 0;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

bool isZip(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && file.read(4) == "PK\x03\x04";
}

void streamJson(const QString& path, JsonListener& listener, const Progress& progress) {
    forEachDocument(
        path, progress,
        [&](const QString& name, const ByteSource& bytes, double size, const Progress& part) {
            Input input(bytes, size, part);
            Handler handler(listener, input);
            const rapidjson::ParseResult result =
                rapidjson::Reader().Parse<rapidjson::kParseNanAndInfFlag>(input, handler);
            const Place place{name, input.line()};
            if (result.Code() == rapidjson::kParseErrorTermination || input.overlong()) {
                throw Error(fill(Text::tr("The JSON passes a limit: %1 levels of nesting, or %2 MB "
                                          "for one value."),
                                 deepestJson, longestValue >> 20U),
                            place);
            }
            if (result.IsError()) {
                throw Error(input.exhausted()
                                ? Text::tr("The file is cut short.")
                                : fill(Text::tr("This is not valid JSON: %1"),
                                       QString(rapidjson::GetParseError_En(result.Code()))),
                            place, Text::tr("Copy or download it again."));
            }
            return true;
        });
}

QByteArray startOfJson(const QString& path, qint64 size) {
    QByteArray start;
    forEachDocument(path, {},
                    [&](const QString&, const ByteSource& bytes, double, const Progress&) {
                        start.resize(size);
                        start.resize(bytes(start.data(), size));
                        return false;
                    });
    return start;
}

} // namespace eagle
