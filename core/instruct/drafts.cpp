#include "core/instruct/drafts.h"

#include "core/domain/error.h"
#include "core/domain/names.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <algorithm>

namespace eagle {
namespace {

QString afterThinking(const QString& reply) {
    static const QRegularExpression thinking(R"(^(?!\s*[{`]).*?</think(?:ing)?>|^\s*<think.*)",
                                             QRegularExpression::DotMatchesEverythingOption);
    return reply.mid(thinking.match(reply).capturedLength());
}

Draft wellFormed(const QString& type, const QString& question, const QString& answer) {
    constexpr qsizetype longest = 8000;
    for (const QString& text : {question, answer}) {
        if (std::ranges::none_of(text, [](QChar letter) { return letter.isLetterOrNumber(); })) {
            throw Error(Text::tr("A pair of the reply lacks its question or its answer."));
        }
        if (text.size() > longest) {
            throw Error(Text::tr("A text of the reply is longer than 8,000 characters."));
        }
    }
    return {type, question.trimmed(), answer.trimmed()};
}

} // namespace

QList<Draft> draftsIn(const QString& reply, const QStringList& types) {
    static const QRegularExpression start(R"(\{\s*"|\[\s*\{)");
    const QString text = afterThinking(reply);
    const qsizetype from = text.indexOf(start);
    const qsizetype to = from < 0 ? -1 : text.lastIndexOf(text[from] == u'{' ? '}' : ']');
    const QJsonDocument json =
        QJsonDocument::fromJson(to < from ? "" : text.mid(from, to + 1 - from).toUtf8());
    const QJsonArray items = json.isArray() ? json.array() : json["pairs"].toArray();
    constexpr qsizetype mostPairs = 100;
    if (items.empty() || items.size() > mostPairs) {
        throw Error(json.isNull() ? Text::tr("The reply is not the JSON that was asked for.")
                                  : fill(Text::tr("The reply holds %1 pairs."), items.size()));
    }
    QList<Draft> drafts;
    for (const QJsonValue item : items) {
        const QString type = typeName(item["type"].toString());
        if (!types.contains(type)) {
            throw Error(
                fill(Text::tr("The reply has a pair of the unknown type “%1”."), type.left(40)));
        }
        drafts << wellFormed(type, item["question"].toString(), item["answer"].toString());
    }
    return drafts;
}

Draft draftIn(const QString& reply, const QString& type) {
    static const QRegularExpression lines(
        R"(\bQuestion\W{0,3}:\**([^\n]+?)\s+\W{0,3}Answer\W{0,3}:\**\s*(.+?)\s*(?:\n\s*\n|\n\W{0,4}Question\b|$))",
        QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch match = lines.match(afterThinking(reply));
    if (!match.hasMatch()) {
        throw Error(Text::tr("The reply is not a question and an answer."));
    }
    return wellFormed(type, match.captured(1), match.captured(2));
}

} // namespace eagle
