#pragma once

#include <QByteArray>
#include <QStringList>

#include <initializer_list>
#include <span>

class QIODevice;

namespace eagle {

enum class TableKind { Csv, Tsv, JsonLines };

/// By the name's ending: .tsv, .jsonl or .ndjson, and CSV for any other.
TableKind tableKindOf(const QString& path);

struct Cell {
    QString text; ///< An empty number is null in JSON Lines.
    bool isNumber = false;

    Cell(QString text = {}) : text(std::move(text)) {}
    static Cell number(QString digits = {});
    static Cell number(std::int64_t value) { return number(QString::number(value)); }
};

/// Writes UTF-8 with a header row. The device's own state tells whether writing failed.
class TableWriter {
public:
    TableWriter(QIODevice& out, TableKind kind, const QStringList& columns);

    /// Cells beyond the columns are dropped, so that optional last columns need no second call.
    void write(std::span<const Cell> cells);
    void write(std::initializer_list<Cell> cells) { write(std::span(cells)); }

private:
    void appendField(const QString& text);

    QIODevice& out_;
    TableKind kind_;
    QByteArrayList columns_;
    QByteArray line_;
};

/// A spreadsheet would run a cell that starts with = + - or @, so such text is written with a
/// leading apostrophe. This takes it off again.
QString withoutFormulaGuard(const QString& text);

/// `text` as a JSON string, with its quotation marks.
QByteArray jsonString(const QString& text);

} // namespace eagle
