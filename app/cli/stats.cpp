#include "app/cli/verb.h"
#include "core/domain/names.h"
#include "core/workflows/editing.h"
#include "core/workflows/figures.h"
#include "core/workflows/split_plan.h"

namespace eagle::cli {
namespace {

using TextRows = std::vector<QStringList>;

/// With the first `names` columns flush left and the rest flush right. Empty without a second row.
QString alignedRows(const TextRows& rows, int names) {
    QStringList lines(std::ssize(rows));
    for (int column = 0; column < rows.front().size(); ++column) {
        qsizetype width = 0;
        for (const QStringList& row : rows) {
            width = std::max(width, row[column].size());
        }
        for (int line = 0; const QStringList& row : rows) {
            lines[line++] += column < names ? row[column].leftJustified(width + 2)
                                            : row[column].rightJustified(width + 2);
        }
    }
    return rows.size() > 1 ? "\n\n" + lines.join('\n') : QString();
}

void addTotals(Reply& reply, const ProjectCounts& c, const Figures& figures) {
    QStringList lines;
    for (const auto& [name, count] : {std::pair("videos", c.videos),
                                      {"clips", c.clips},
                                      {"short_clips", c.shortClips},
                                      {"finished_clips", c.finishedClips},
                                      {"sampled_clips", figures.parts.back().sampled},
                                      {"actions", c.actions},
                                      {"clip_actions", c.clipActions},
                                      {"tracks", c.tracks},
                                      {"keys", c.keys},
                                      {"waiting_keys", c.waitingKeys},
                                      {"qa", c.pairs},
                                      {"accepted", c.accepted},
                                      {"rejected", c.rejected}}) {
        reply.json[name] = qint64(count);
        lines << QString(name).leftJustified(16) + QString::number(count);
    }
    reply.text = lines.join('\n');
}

void addParts(Reply& reply, const Figures& figures) {
    TextRows rows{
        {"source", "split", "videos", "clips", "actions a clip", "hours", "qa", "sampled"}};
    QJsonArray parts;
    for (const Figures::Part& part : figures.parts) {
        const QString split = !part.split                 ? "all"
                              : part.split == Split::None ? "none"
                                                          : nameOf(*part.split);
        rows.push_back({part.source ? sourceTitle(*part.source) : "all", split,
                        QString::number(part.videos), QString::number(part.clips),
                        QString::number(part.actionsPerClip(), 'f', 2),
                        QString::number(part.hours(), 'f', 2), QString::number(part.pairs),
                        QString::number(part.sampled)});
        if (part.split) {
            parts << QJsonObject{{"source", *part.source},
                                 {"split", split},
                                 {"videos", qint64(part.videos)},
                                 {"clips", qint64(part.clips)},
                                 {"clip_actions", qint64(part.clipActions)},
                                 {"actions_per_clip", part.actionsPerClip()},
                                 {"hours", part.hours()},
                                 {"qa", qint64(part.pairs)},
                                 {"sampled", qint64(part.sampled)}};
        }
    }
    reply.json["sources"] = parts;
    reply.json["hours"] = figures.parts.back().hours();
    reply.text += alignedRows(rows, 2);
}

void addPairTypes(Reply& reply, const Figures& figures) {
    TextRows rows{QStringList{"type"} + QStringList(standingNames.begin(), standingNames.end())};
    QJsonArray types;
    for (const auto& [type, counts] : figures.pairs) {
        QJsonObject own{{"type", type.value_or(QString())}};
        QStringList& row = rows.emplace_back(!type ? "all" : type->isEmpty() ? "(no type)" : *type);
        for (std::size_t i = 0; i < counts.size(); ++i) {
            (type ? own : reply.json)[standingNames[i]] = qint64(counts[i]);
            row << QString::number(counts[i]);
        }
        if (type) {
            types << own;
        }
    }
    reply.json["types"] = types;
    reply.text += types.empty() ? QString() : alignedRows(rows, 1);
}

void addLacking(Reply& reply, const Figures& figures) {
    TextRows rows{{"lacking", "clips", "videos"}};
    QJsonObject all;
    for (std::size_t i = 0; i < lackNames.size(); ++i) {
        const auto [clips, videos] = figures.lacking[i];
        all[lackNames[i]] = QJsonObject{{"clips", qint64(clips)}, {"videos", qint64(videos)}};
        rows.push_back({lackNames[i], QString::number(clips), QString::number(videos)});
    }
    reply.json["lacking"] = all;
    reply.text += alignedRows(rows, 1);
}

void addCommonest(Reply& reply, const QString& what, const std::vector<Figures::Common>& list) {
    TextRows rows{{what, "clips"}};
    QJsonArray all;
    for (const auto& [words, clips] : list) {
        all << QJsonObject{{what, words}, {"clips", qint64(clips)}};
        rows.push_back({words, QString::number(clips)});
    }
    reply.json["top_" + what + 's'] = all;
    reply.text += alignedRows(rows, 1);
}

Reply runStats(const Call& call) {
    const int commonest = call.count("--top").value_or(10);
    Project project(call.project());
    try {
        const Progress checking = call.progress.part(0, 1, Text::tr("Checking the changed pairs"));
        refreshDoubts(project, [&](double done) {
            checking.report(done, 1);
            return true;
        });
    } catch (const Error&) { // A full disk must not stop the counting: see the notice below.
        call.progress.check();
    }
    const Figures figures = figuresOf(project, takeCensus(project, call.progress), commonest);
    Reply reply;
    addTotals(reply, countProject(project), figures);
    addParts(reply, figures);
    addPairTypes(reply, figures);
    addLacking(reply, figures);
    addCommonest(reply, "action", figures.actions);
    addCommonest(reply, "object", figures.objects);
    if (figures.uncheckedVideos > 0) {
        reply.notices.push_back(
            {fill(Text::tr("Videos whose stale and failing pairs may be miscounted: %1."),
                  figures.uncheckedVideos),
             {},
             Text::tr("“eagle check” finds them afresh.")});
    }
    return reply;
}

} // namespace

Verb statsVerb() {
    return {"stats",
            "Count what a project holds, by source, split and type of pair",
            {projectParameter,
             {"--top", Parameter::Optional, "N", "How many of the commonest actions and objects"}},
            runStats};
}

} // namespace eagle::cli
