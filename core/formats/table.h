#pragma once

// Reading tables of named columns from CSV, TSV and JSON Lines. Internal to core/formats.

#include "core/domain/progress.h"
#include "core/formats/label_file.h"

#include <span>

namespace eagle {

struct Column {
    enum Need { Optional, Required, OneOf /*< Of those so marked, at least one. */ };

    const char* names; ///< Its name, then other spellings, separated by '|'.
    Need need = Required;

    QString name() const { return QString(names).section('|', 0, 0); }
};

/// One row. Columns go by their index in the format's list. The getters throw Error for a cell
/// that is empty or unreadable, which makes it an odd row: reported and skipped.
class Row {
public:
    explicit Row(std::span<const Column> columns) : columns_(columns), cells_(columns.size()) {}

    std::int64_t line() const { return line_; }
    /// Nothing if the table lacks the column.
    const std::optional<QString>& cell(int column) const { return cells_[column]; }
    /// False for an empty cell, and for what spreadsheets and pandas write in place of a number.
    bool hasValue(int column) const;

    QString text(int column) const;
    double number(int column) const;
    int count(int column) const; ///< A whole number from 0.
    Time time(int column) const;
    bool flag(int column, bool otherwise) const;

    /// One of a few words, which `parse` knows.
    template <typename Value>
    Value word(int column, std::optional<Value> (*parse)(const QString&),
               const char* choices) const {
        if (const auto value = parse(text(column))) {
            return *value;
        }
        throw problem(
            column, fill(Text::tr("“%1” is none of %2."), text(column).left(40), QString(choices)));
    }
    Error problem(int column, const QString& what, const QString& advice = {}) const;

private:
    friend class Table;
    template <typename Parse>
    auto parsed(int column, Parse parse) const;

    std::span<const Column> columns_;
    std::vector<std::optional<QString>> cells_;
    std::int64_t line_ = 0;
    mutable bool decimalComma_ = false;
};

/// A table whose header has been found, under any title rows and with any usual separator.
class Table {
public:
    /// Looks at the start of the file once, so that many formats can be tried. Throws Error if it
    /// is not text.
    explicit Table(QString path);

    /// The names of the columns that are needed and lacking, for the row that is most like a
    /// header.
    QStringList missing(std::span<const Column> columns) const;
    /// Whether that row has any of `others` too.
    bool hasAny(std::span<const Column> columns, std::span<const Column> others) const;
    /// Calls `take` for each row, noting odd ones in `file`. Throws Error if all are odd.
    void read(std::span<const Column> columns, LabelFile& file, const Progress& progress,
              const std::function<void(const Row&)>& take) const;

private:
    struct Header {
        char separator = 0; ///< 0 for JSON Lines.
        std::int64_t line = 0;
        QStringList names;
    };
    std::pair<const Header*, QStringList> bestHeader(std::span<const Column> columns) const;

    QString path_;
    std::vector<Header> candidates_;
};

/// Counts a row as skipped, and says why unless many have been already.
void noteOddRow(LabelFile& file, Notice notice);

} // namespace eagle
