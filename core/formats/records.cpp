#include "core/formats/records.h"

#include "core/domain/error.h"

#include <QFile>
#include <QTextStream>

#include <csv.h>

namespace eagle {
namespace {

Error tooLong(const QString& path, std::int64_t line) {
    return Error(
        fill(Text::tr("This row is longer than the limit of %1 characters."), longestRecord),
        {path, line},
        Text::tr("Check that this is the right file and that its quotation marks are closed."));
}

/// Collects libcsv's callbacks, through which nothing may be thrown.
struct CsvParser {
    csv_parser parser{};
    QStringList fields;
    std::vector<QStringList> finished;

    explicit CsvParser(char separator) {
        csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
        csv_set_delim(&parser, separator);
    }
    ~CsvParser() { csv_free(&parser); }
    Q_DISABLE_COPY_MOVE(CsvParser)

    static void field(void* text, std::size_t size, void* self) {
        static_cast<CsvParser*>(self)->fields
            << QString::fromUtf8(static_cast<const char*>(text), qsizetype(size));
    }
    static void record(int /*terminator*/, void* opaque) {
        auto& self = *static_cast<CsvParser*>(opaque);
        self.finished.push_back(std::exchange(self.fields, {}));
        self.fields.reserve(self.finished.back().size());
    }

    /// False if a quoted field goes on after its closing quote.
    bool parse(QByteArrayView bytes) {
        while (!bytes.empty()) {
            bytes = bytes.sliced(
                qsizetype(csv_parse(&parser, bytes.data(), bytes.size(), field, record, this)));
            if (!bytes.empty()) {
                if (parser.quoted) {
                    return false;
                }
                // A quote inside a plain field, as in 5" pan, is only a character.
                const int options = csv_get_opts(&parser);
                csv_set_opts(&parser, 0);
                csv_parse(&parser, bytes.data(), 1, field, record, this);
                csv_set_opts(&parser, options);
                bytes = bytes.sliced(1);
            }
        }
        return true;
    }
};

} // namespace

void readLines(const QString& path, const RecordListener& listener, const Progress& progress) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error(fill(Text::tr("It cannot be read: %1."), file.errorString()), {path});
    }
    QTextStream in(&file);
    QStringList record{QString()};
    QString text;
    for (std::int64_t line = 1; in.readLineInto(&text, longestRecord);) {
        // Some spreadsheets end lines with a carriage return alone.
        for (const QStringView part : text.tokenize(u'\r')) {
            if (text.size() >= longestRecord) {
                throw tooLong(path, line);
            }
            if (part.contains(QChar::ReplacementCharacter) || part.contains(QChar::Null)) {
                throw Error(Text::tr("This is not UTF-8 text."), {path, line},
                            Text::tr("If it is a table, save it as “CSV UTF-8”."));
            }
            record[0] = part.size() == text.size() ? text : part.toString();
            if (!listener(record, line++)) {
                return;
            }
        }
        if (line % 1024 == 0) {
            progress.report(double(file.pos()), double(file.size()));
        }
    }
}

void readDelimited(const QString& path, Dialect dialect, const RecordListener& listener,
                   const Progress& progress) {
    CsvParser csv(dialect.separator);
    std::int64_t startLine = 0;
    qsizetype length = 0;
    const auto unclosed = [&] {
        return Error(
            Text::tr("A quotation mark opens a field here and does not close it properly."),
            {path, startLine},
            Text::tr("Put the whole field in quotation marks, and double those inside it."));
    };
    bool going = true;
    readLines(
        path,
        [&](const QStringList& text, std::int64_t line) {
            if (line < dialect.firstLine) {
                return true;
            }
            startLine = length == 0 ? line : startLine;
            length += text[0].size();
            if (length > longestRecord) {
                throw tooLong(path, startLine);
            }
            if (!csv.parse(text[0].toUtf8() + '\n')) {
                throw unclosed();
            }
            for (const QStringList& fields : csv.finished) {
                going = going && listener(fields, startLine);
            }
            length = csv.finished.empty() && csv.parser.quoted ? length : 0;
            csv.finished.clear();
            return going;
        },
        progress);
    if (going && csv_fini(&csv.parser, nullptr, nullptr, nullptr) != 0) {
        throw unclosed();
    }
}

} // namespace eagle
