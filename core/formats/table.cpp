#include "core/formats/table.h"

#include "core/formats/records.h"
#include "core/formats/spellings.h"
#include "core/formats/table_writer.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <cmath>

namespace eagle {
namespace {

constexpr int headerWithin = 30;
constexpr std::size_t mostNotices = 100;

/// "Start Time (s)" gives "starttime".
QString plainName(const QString& name) {
    static const QRegularExpression noise(
        R"([(\[](s|secs?|seconds)[)\]]|[ _](s|secs?|seconds)$|[^\p{L}\p{N}])");
    return name.left(100).trimmed().toLower().remove(noise);
}

/// For each column, the places in `names` of its first spelling that occurs there.
std::vector<QList<int>> placesOf(std::span<const Column> columns, const QStringList& names) {
    std::vector<QList<int>> places;
    for (const Column& column : columns) {
        QList<int>& found = places.emplace_back();
        for (const QString& spelling : QString(column.names).remove('_').split('|')) {
            for (auto i = names.indexOf(spelling); i >= 0; i = names.indexOf(spelling, i + 1)) {
                found << int(i);
            }
            if (!found.empty()) {
                break;
            }
        }
    }
    return places;
}

QStringList plainNames(QStringList names) {
    std::ranges::transform(names, names.begin(), plainName);
    return names;
}

QJsonObject parseObject(const QString& line) {
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(line.toUtf8(), &error);
    if (!document.isObject()) {
        throw Error(error.error ? fill(Text::tr("This is not valid JSON: %1."), error.errorString())
                                : Text::tr("This is not a JSON object."));
    }
    return document.object();
}

} // namespace

void noteOddRow(LabelFile& file, Notice notice) {
    ++file.skippedRows;
    if (file.notices.size() < mostNotices) {
        notice.place.file = file.path;
        file.notices.push_back(std::move(notice));
    }
}

Error Row::problem(int column, const QString& what, const QString& advice) const {
    return Error(fill(Text::tr("Column “%1”: %2"), columns_[column].name(), what), {}, advice);
}

bool Row::hasValue(int column) const {
    static const QStringList blanks{"", "-", "na", "n/a", "#n/a", "nan", "null", "none"};
    const auto& cell = cells_[column];
    return cell && (cell->size() > 4 || !blanks.contains(*cell, Qt::CaseInsensitive));
}

QString Row::text(int column) const {
    if (!cells_[column] || cells_[column]->isEmpty()) {
        throw problem(column, Text::tr("It is empty."));
    }
    return *cells_[column];
}

template <typename Parse>
auto Row::parsed(int column, Parse parse) const {
    const QString cell = text(column);
    try {
        return parse(cell);
    } catch (const Error& error) {
        throw problem(column, error.notice().what, error.notice().advice);
    }
}

double Row::number(int column) const {
    return parsed(column, [this](const QString& cell) { return parseNumber(cell, decimalComma_); });
}

int Row::count(int column) const {
    const double value = number(column);
    if (value < 0 || value > 1e9 || value != std::floor(value)) {
        throw problem(column,
                      fill(Text::tr("“%1” is not a whole number from 0."), text(column).left(40)));
    }
    return static_cast<int>(value);
}

Time Row::time(int column) const {
    return parsed(column, [this](const QString& cell) { return parseTime(cell, decimalComma_); });
}

bool Row::flag(int column, bool otherwise) const {
    return hasValue(column) ? parsed(column, parseFlag) : otherwise;
}

Table::Table(QString path) : path_(std::move(path)) {
    QStringList start;
    readLines(path_, [&](const QStringList& text, std::int64_t line) {
        start << text[0];
        return line < headerWithin;
    });
    static const QRegularExpression outerQuotes(R"(^\s*"|"\s*$)");
    for (int i = 0; i < start.size(); ++i) {
        if (start[i].trimmed().startsWith('{')) {
            candidates_.push_back(
                {0, 0, plainNames(QJsonDocument::fromJson(start[i].toUtf8()).object().keys())});
            continue;
        }
        for (const char separator : {',', ';', '\t', '|'}) {
            // Good enough to find the header; reading takes its fields from the real parser.
            const QStringList names =
                start[i].left(20'000).split(separator).replaceInStrings(outerQuotes, {});
            candidates_.push_back({separator, i + 1, plainNames(names)});
        }
    }
}

std::pair<const Table::Header*, QStringList>
Table::bestHeader(std::span<const Column> columns) const {
    const auto lackingIn = [&](const QStringList& names) {
        const auto places = placesOf(columns, names);
        QStringList lacking;
        QStringList alternatives;
        bool alternativeFound = false;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            if (columns[i].need == Column::OneOf) {
                alternatives << columns[i].name();
                alternativeFound = alternativeFound || !places[i].empty();
            } else if (columns[i].need == Column::Required && places[i].empty()) {
                lacking << columns[i].name();
            }
        }
        return alternatives.empty() || alternativeFound ? lacking
                                                        : lacking << alternatives.join('/');
    };
    std::pair<const Header*, QStringList> best{nullptr, lackingIn({})};
    for (auto header = candidates_.begin(); header != candidates_.end() && !best.second.empty();
         ++header) {
        if (const QStringList lacking = lackingIn(header->names);
            lacking.size() < best.second.size()) {
            best = {&*header, lacking};
        }
    }
    return best;
}

QStringList Table::missing(std::span<const Column> columns) const {
    return bestHeader(columns).second;
}

bool Table::hasAny(std::span<const Column> columns, std::span<const Column> others) const {
    const Header* header = bestHeader(columns).first;
    return header && !std::ranges::all_of(placesOf(others, header->names), &QList<int>::empty);
}

void Table::read(std::span<const Column> columns, LabelFile& file, const Progress& progress,
                 const std::function<void(const Row&)>& take) const {
    const Header& header = *bestHeader(columns).first;
    Row row(columns);
    row.decimalComma_ = header.separator == ';';
    QStringList names;
    std::vector<QList<int>> places;
    std::int64_t taken = 0;

    const auto takeFields = [&](const QStringList& fields) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            row.cells_[i] = places[i].empty()
                                ? std::nullopt
                                : std::optional(fields.value(places[i].first())
                                                    .trimmed()
                                                    .normalized(QString::NormalizationForm_C));
            if (row.cells_[i] && header.separator != 0) {
                row.cells_[i] = withoutFormulaGuard(*row.cells_[i]);
            }
        }
        take(row);
        ++taken;
    };
    const auto takeJson = [&](const QString& line) {
        const QJsonObject object = parseObject(line);
        if (const QStringList keys = object.keys(); keys != names || places.empty()) {
            names = keys;
            places = placesOf(columns, plainNames(keys));
        }
        QStringList fields;
        for (const QJsonValue value : object) {
            fields << (value.isNull() ? QString() : value.toVariant().toString());
        }
        takeFields(fields);
    };
    const auto isBlank = [](const QString& field) { return QStringView(field).trimmed().empty(); };
    const auto takeRecord = [&](const QStringList& fields, std::int64_t line) {
        row.line_ = line;
        if (header.separator != 0 && places.empty()) {
            names = fields;
            places = placesOf(columns, plainNames(names));
            if (const auto twice =
                    std::ranges::find_if(places, [](const auto& at) { return at.size() > 1; });
                twice != places.end()) {
                throw Error(fill(Text::tr("Two columns are called “%1”."), names[twice->first()]),
                            {path_, line}, Text::tr("Rename or remove one."));
            }
        } else if (!std::ranges::all_of(fields, isBlank) && fields != names) {
            try {
                if (header.separator == 0) {
                    takeJson(fields[0]);
                } else if (fields.size() > names.size() &&
                           !std::ranges::all_of(fields.sliced(names.size()), isBlank)) {
                    throw Error(fill(Text::tr("The row has %1 fields and the header %2."),
                                     fields.size(), names.size()),
                                {},
                                Text::tr("Put text that holds the separator in quotation marks."));
                } else if (fields.size() == 1) {
                    throw Error(Text::tr("This line is no row: it has no separator."));
                } else {
                    takeFields(fields);
                }
            } catch (const Error& error) {
                noteOddRow(file, {error.notice().what, {.line = line}, error.notice().advice});
            }
        }
        return true;
    };

    if (header.separator == 0) {
        readLines(path_, takeRecord, progress);
    } else {
        readDelimited(path_, {header.separator, header.line}, takeRecord, progress);
    }
    if (taken == 0 && !file.notices.empty()) {
        const Notice& first = file.notices.front();
        throw Error(fill(Text::tr("%1 No row of the file can be read."), first.what), first.place,
                    first.advice);
    }
}

} // namespace eagle
