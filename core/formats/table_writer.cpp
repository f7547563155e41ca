#include "core/formats/table_writer.h"

#include <QFileInfo>
#include <QIODevice>

#include <csv.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace eagle {
namespace {

/// Apostrophes before the sign count too, so that guarding and unguarding give any text back.
bool looksLikeFormula(QStringView text) {
    const auto* first =
        std::ranges::find_if(text, [](QChar c) { return c != u'\'' && !c.isSpace(); });
    return first != text.end() && QStringView(u"=+-@").contains(*first);
}

} // namespace

TableKind tableKindOf(const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix == u"jsonl" || suffix == u"ndjson") {
        return TableKind::JsonLines;
    }
    return suffix == u"tsv" ? TableKind::Tsv : TableKind::Csv;
}

QString withoutFormulaGuard(const QString& text) {
    return text.startsWith(u'\'') && looksLikeFormula(text) ? text.mid(1) : text;
}

QByteArray jsonString(const QString& text) {
    const QByteArray utf8 = text.toUtf8();
    rapidjson::StringBuffer buffer;
    rapidjson::Writer writer(buffer);
    writer.String(utf8.constData(), static_cast<rapidjson::SizeType>(utf8.size()));
    return {buffer.GetString(), qsizetype(buffer.GetSize())};
}

Cell Cell::number(QString digits) {
    Cell cell(std::move(digits));
    cell.isNumber = true;
    return cell;
}

TableWriter::TableWriter(QIODevice& out, TableKind kind, const QStringList& columns)
    : out_(out), kind_(kind) {
    for (const QString& column : columns) {
        columns_ << column.toUtf8();
    }
    if (kind_ != TableKind::JsonLines) {
        out_.write(columns_.join(kind_ == TableKind::Tsv ? '\t' : ',') + '\n');
    }
}

void TableWriter::appendField(const QString& text) {
    const QByteArray bytes = (looksLikeFormula(text) ? u'\'' + text : text).toUtf8();
    // Semicolons and tabs too: spreadsheets in other locales split on them.
    if (std::ranges::none_of(bytes, [](char c) {
            return std::string_view(",;\t\"\r\n").find(c) != std::string_view::npos;
        })) {
        line_ += bytes;
        return;
    }
    QByteArray quoted(2 * bytes.size() + 2, Qt::Uninitialized);
    line_.append(quoted.constData(), qsizetype(csv_write(quoted.data(), quoted.size(),
                                                         bytes.constData(), bytes.size())));
}

void TableWriter::write(std::span<const Cell> cells) {
    const bool json = kind_ == TableKind::JsonLines;
    line_.resize(0);
    for (qsizetype i = 0; i < columns_.size(); ++i) {
        const Cell& cell = cells[i];
        if (json) {
            line_ += (i == 0 ? "{\"" : ", \"") + columns_[i] + "\": ";
        } else if (i > 0) {
            line_ += kind_ == TableKind::Tsv ? '\t' : ',';
        }
        if (cell.isNumber) {
            line_ += json && cell.text.isEmpty() ? "null" : cell.text.toLatin1();
        } else if (json) {
            line_ += jsonString(cell.text);
        } else {
            appendField(cell.text);
        }
    }
    line_ += json ? "}\n" : "\n";
    out_.write(line_);
}

} // namespace eagle
