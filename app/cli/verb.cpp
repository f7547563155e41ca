#include "app/cli/verb.h"

#include "core/domain/names.h"
#include "core/formats/spellings.h"
#include "core/workflows/frame_folders.h"

namespace eagle::cli {
namespace {

template <typename Parse>
auto parsedValue(const Call& call, const char* name, Parse parse)
    -> std::optional<decltype(parse(QString()))> {
    try {
        return call.has(name) ? std::optional(parse(call.text(name))) : std::nullopt;
    } catch (const Error& error) {
        throw UsageError(error.notice().what, {name}, error.notice().advice);
    }
}

int parseCount(const QString& text) {
    bool ok = false;
    const int value = text.toInt(&ok);
    if (!ok || value < 0) {
        throw UsageError(fill(Text::tr("“%1” is not a whole number from 0."), text));
    }
    return value;
}

QStringList commaSeparated(const QStringList& values) {
    return values.join(',').split(',', Qt::SkipEmptyParts);
}

} // namespace

Parameters withSelection(Parameters own, bool ofPairs) {
    own.insert(own.end(),
               {{"--video", Parameter::Several, "ID", "Only this video"},
                {"--clip", Parameter::Several, "N", "Only these clips: 3, 3-7, or VIDEO:3"},
                {"--source", Parameter::Several, "NAME", "Only videos of this source"},
                {"--split", Parameter::Several, "SPLIT", "Only train, validation or test"},
                {"--sampled", Parameter::Flag, "", "Only the clips of the project's sample"}});
    if (ofPairs) {
        own.insert(own.end(), {{"--type", Parameter::Several, "TYPE", "Only pairs of this type"},
                               {"--status", Parameter::Several, "STATUS",
                                "pending, accepted, rejected, stale, failing, audit or all"},
                               {"--id", Parameter::Several, "ID", "Only this pair"},
                               {"--search", Parameter::Optional, "WORDS",
                                "Only pairs that hold all these words"}});
    }
    return own;
}

QStringList Call::list(const char* name) const {
    return has(name) ? values.at(name) : QStringList();
}

std::optional<Time> Call::time(const char* name) const {
    return parsedValue(*this, name, [](const QString& text) { return parseTime(text); });
}

std::optional<double> Call::number(const char* name) const {
    bool decimalComma = false;
    return parsedValue(*this, name,
                       [&](const QString& text) { return parseNumber(text, decimalComma); });
}

std::optional<double> Call::fps() const {
    return parsedValue(*this, fpsParameter.name, parseFrameRate);
}

std::optional<int> Call::count(const char* name) const {
    return parsedValue(*this, name, parseCount);
}

std::optional<int> Call::positive(const char* name) const {
    if (count(name) == 0) {
        throw UsageError(Text::tr("It must be at least 1."), {name});
    }
    return count(name);
}

QString Call::oneOf(const char* name, const QStringList& words) const {
    QString word = text(name).toLower();
    if (has(name) && !words.contains(word)) {
        throw UsageError(fill(Text::tr("“%1” is none of %2."), word, words.join(", ")), {name});
    }
    return word;
}

Selection Call::selection() const {
    Selection selection{.videos = list("--video"),
                        .sources = list("--source"),
                        .types = commaSeparated(list("--type")),
                        .pairIds = list("--id"),
                        .words = text("--search"),
                        .sampled = has("--sampled")};
    for (const QString& given : list("--clip")) {
        if (given.contains(':')) {
            selection.videos << given.section(':', 0, -2);
            selection.videos.removeDuplicates();
            if (selection.videos.size() > 1) {
                throw UsageError(Text::tr("--clip VIDEO:N selects within one video."));
            }
        }
        for (const QString& clips : commaSeparated({given.section(':', -1)})) {
            const int last = std::min(parseCount(clips.section('-', -1)), int(longestVideo / 1s));
            const int first = parseCount(clips.section('-', 0, 0));
            selection.clips.insert(first);
            for (int clip = first; clip <= last; ++clip) {
                selection.clips.insert(clip);
            }
        }
    }
    for (const QString& split : commaSeparated(list("--split"))) {
        selection.splits.insert(word(split, parseSplit, "train, validation, test"));
    }
    for (const QString& status : commaSeparated(list("--status"))) {
        const QString name = typeName(status);
        selection.stale |= name == u"stale" || name == u"all";
        selection.failing |= name == u"failing" || name == u"all";
        selection.audit |= name == u"audit";
        if (name == u"all") {
            selection.statuses = {PairStatus::Pending, PairStatus::Accepted, PairStatus::Rejected};
        } else if (!QStringList{"stale", "failing", "audit"}.contains(name)) {
            selection.statuses.insert(
                word(status, parsePairStatus,
                     "pending, accepted, rejected, stale, failing, audit, all"));
        }
    }
    return selection;
}

std::pair<QString, int> parseClipName(const QString& text) {
    if (!text.contains(':')) {
        throw UsageError(fill(Text::tr("“%1” names no clip."), text), {},
                         Text::tr("Write VIDEO:CLIP, such as P01_01:3."));
    }
    return {text.section(':', 0, -2), parseCount(text.section(':', -1))};
}

const Track& requireTrack(const Labels& labels, const QString& name) {
    if (const Track* track = labels.trackNamed(name)) {
        return *track;
    }
    QStringList names;
    for (const Track& track : labels.tracks.mid(0, 30)) {
        names << track.name;
    }
    throw Error(fill(Text::tr("“%1” has no track “%2”."), labels.video.name, name), {},
                names.empty() ? QString()
                              : fill(Text::tr("Among its tracks are: %1."), names.join(", ")));
}

QJsonArray leftOutJson(const std::map<QString, std::int64_t>& countsByReason) {
    QJsonArray leftOut;
    for (const auto& [reason, count] : countsByReason) {
        leftOut << QJsonObject{{"reason", reason}, {"count", qint64(count)}};
    }
    return leftOut;
}

QJsonObject pairJson(const Pair& pair, bool stale) {
    return {{"id", pair.name},
            {"type", pair.type},
            {"question", pair.question},
            {"answer", pair.answer},
            {"status", nameOf(pair.status)},
            {"stale", stale},
            {"reason", pair.reason},
            {"note", pair.note},
            {"writer", pair.writer},
            {"bulk", pair.bulk ? QJsonValue(qint64(pair.bulk.value)) : QJsonValue()},
            {"audit", QJsonArray{QJsonValue(), "waiting", "passed", "failed"}.at(
                          static_cast<int>(pair.audit))},
            {"before_repair", pair.answerWas.isEmpty() ? QJsonValue()
                                                       : QJsonObject{{"question", pair.questionWas},
                                                                     {"answer", pair.answerWas}}}};
}

QString pairText(const Pair& pair, bool stale) {
    QStringList tags{nameOf(pair.status),
                     pair.bulk && pair.audit == Audit::None ? Text::tr("in bulk") : "",
                     pair.audit == Audit::Drawn ? Text::tr("awaits its audit") : "",
                     stale ? "stale" : "",
                     pair.answerWas.isEmpty() ? "" : Text::tr("repaired"),
                     pair.type,
                     pair.writer.isEmpty() || pair.writer == templateWriter
                         ? ""
                         : fill(Text::tr("written by %1"), pair.writer),
                     pair.reason.isEmpty() ? "" : fill(Text::tr("reason: %1"), pair.reason),
                     pair.note.isEmpty() ? "" : fill(Text::tr("note: %1"), pair.note)};
    tags.removeAll("");
    return fill(QString("%1 [%2]\n  Q: %3\n  A: %4"), pair.name, tags.join(", "), pair.question,
                pair.answer);
}

} // namespace eagle::cli
