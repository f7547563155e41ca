#pragma once

// Internal to core/store: statements that take and give the domain's types.

#include "core/domain/error.h"
#include "core/domain/id.h"
#include "core/domain/time.h"

#include <SQLiteCpp/SQLiteCpp.h>

namespace eagle {

class Query {
public:
    /// Binds `values` to the statement's first parameters.
    template <typename... Values>
    Query(const SQLite::Database& database, const std::string& sql, const Values&... values)
        : statement_(database, sql) {
        bind(values...);
    }

    /// Starts the statement again with these values.
    template <typename... Values>
    Query& bind(const Values&... values) {
        statement_.reset();
        [[maybe_unused]] int index = 0;
        (bindOne(++index, values), ...);
        return *this;
    }

    bool next() { return statement_.executeStep(); }
    void run() { statement_.exec(); }

    bool isNull(int column) const { return statement_.isColumnNull(column); }
    std::int64_t number(int column) const { return statement_.getColumn(column).getInt64(); }
    int integer(int column) const { return statement_.getColumn(column).getInt(); }
    double real(int column) const { return statement_.getColumn(column).getDouble(); }
    QString text(int column) const;
    QByteArray bytes(int column) const;
    // The file is not trusted, so what indexes a table or sizes a list is kept within its range.
    Time time(int column) const { return std::clamp(Time(number(column)), Time{}, longestVideo); }
    template <typename Enum>
    Enum choice(int column, Enum last) const {
        return static_cast<Enum>(std::clamp(integer(column), 0, static_cast<int>(last)));
    }

private:
    void bindOne(int index, const QString& text);
    void bindOne(int index, const QByteArray& bytes);
    void bindOne(int index, double value) { statement_.bind(index, value); }
    void bindOne(int index, Time time) { bindOne(index, time.count()); }
    template <typename Tag>
    void bindOne(int index, Id<Tag> id) {
        bindOne(index, id.value);
    }
    template <typename Value>
        requires std::integral<Value> || std::is_enum_v<Value>
    void bindOne(int index, Value value) {
        statement_.bind(index, static_cast<std::int64_t>(value));
    }
    template <typename Value>
    void bindOne(int index, const std::optional<Value>& value) {
        value ? bindOne(index, *value) : statement_.bind(index);
    }

    SQLite::Statement statement_;
};

/// The first column of the first row, or 0.
template <typename... Values>
std::int64_t queryNumber(const SQLite::Database& database, const std::string& sql,
                         const Values&... values) {
    Query query(database, sql, values...);
    return query.next() ? query.number(0) : 0;
}

} // namespace eagle
