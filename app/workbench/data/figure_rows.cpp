#include "app/workbench/data/figure_rows.h"

#include "core/domain/names.h"
#include "core/domain/text.h"
#include "core/workflows/split_plan.h"

#include <QLocale>

namespace eagle {
namespace {

using ColumnKind = FigureColumn::Kind;

FigureCell linkedIf(bool any, const QString& text, const FigureLink& link) {
    return {text, any ? std::optional(link) : std::nullopt};
}

FigureCell countCell(std::int64_t count, const FigureLink& link) {
    return linkedIf(count > 0, QLocale().toString(qint64(count)), link);
}

/// Never 0% for some, or 100% for fewer than all.
QString percentText(std::int64_t part, std::int64_t whole) {
    const std::int64_t percent = whole > 0 ? (200 * part + whole) / (2 * whole) : 0;
    return percent == 0 && part > 0         ? QString("<1%")
           : percent == 100 && part < whole ? QString(">99%")
                                            : QString::number(percent) + '%';
}

std::vector<FigureRow> sourceRows(const Figures& figures) {
    std::vector<FigureRow> rows;
    for (const Figures::Part& part : figures.parts) {
        const QString source = part.source ? sourceTitle(*part.source) : Text::tr("All sources");
        const QString split = !part.split                 ? Text::tr("all")
                              : part.split == Split::None ? Text::tr("no split")
                                                          : nameOf(*part.split);
        const QString name = part.split ? source + ", " + split : source;
        const FigureLink all{name, {part.source, part.split}};
        const FigureLink full{fill(Text::tr("%1: full clips"), name),
                              {.source = part.source, .split = part.split, .fullOnly = true}};
        const bool any = part.clips > 0;
        rows.push_back(
            {{{source, all},
              {split, all},
              countCell(part.videos, all),
              countCell(part.clips, full),
              linkedIf(any, percentText(part.clips, figures.parts.back().clips), full),
              linkedIf(any, QLocale().toString(part.actionsPerClip(), 'f', 2), full),
              {QLocale().toString(part.hours(), 'f', part.hours() < 1 ? 2 : 1), all},
              countCell(part.pairs,
                        {fill(Text::tr("%1: with pairs"), name),
                         {.source = part.source, .split = part.split, .standing = Standing::Any}}),
              countCell(part.sampled,
                        {fill(Text::tr("%1: the sample"), name),
                         {.source = part.source, .split = part.split, .sampledOnly = true}})},
             !part.split});
    }
    return rows;
}

std::vector<FigureRow> pairRows(const Figures& figures) {
    const std::array labels{
        Text::tr("With pairs"),          Text::tr("With pending pairs"),
        Text::tr("With accepted pairs"), Text::tr("With pairs accepted in bulk"),
        Text::tr("With rejected pairs"), Text::tr("With stale pairs"),
        Text::tr("With failing pairs")};
    std::vector<FigureRow> rows;
    for (const auto& [type, counts] : figures.pairs) {
        const QString name = !type             ? Text::tr("All types")
                             : type->isEmpty() ? Text::tr("(no type)")
                                               : QString(*type).replace('_', ' ');
        FigureRow row{{{name}}, !type};
        for (std::size_t i = 0; i < counts.size(); ++i) {
            const auto standing = static_cast<Standing>(i);
            row.cells.push_back(countCell(counts[i], {type ? labels[i] + ": " + name : labels[i],
                                                      {.standing = standing, .type = type}}));
            row.cells.back().tone = standing == Standing::Stale     ? FigureCell::Tone::Warning
                                    : standing == Standing::Failing ? FigureCell::Tone::Bad
                                                                    : FigureCell::Tone::Plain;
        }
        row.cells[0].link = row.cells[1].link;
        if (row.cells[0].link) {
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

std::vector<FigureRow> lackingRows(const Figures& figures) {
    const std::array names{std::pair(Text::tr("Footage"), Text::tr("Lacking footage")),
                           std::pair(Text::tr("Actions"), Text::tr("Lacking actions")),
                           std::pair(Text::tr("Tracks"), Text::tr("Lacking tracks")),
                           std::pair(Text::tr("Pairs"), Text::tr("Lacking pairs")),
                           std::pair(Text::tr("A split"), Text::tr("Lacking a split"))};
    std::vector<FigureRow> rows;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto [clips, videos] = figures.lacking[i];
        const FigureLink link{names[i].second, {.lacking = static_cast<Lack>(i)}};
        FigureCell share = linkedIf(clips > 0, percentText(clips, figures.allClips), link);
        share.bar = double(clips) / double(std::max<std::int64_t>(1, figures.allClips));
        rows.push_back({{linkedIf(clips > 0, names[i].first, link), countCell(videos, link),
                         countCell(clips, link), share}});
    }
    return rows;
}

std::vector<FigureRow> chartRows(const std::vector<Figures::Common>& commonest,
                                 const QString& label, std::optional<QString> ClipQuery::* field) {
    std::vector<FigureRow> rows;
    for (const auto& [words, clips] : commonest) {
        FigureLink link{fill(label, words)};
        link.query.*field = words;
        FigureCell bar = countCell(clips, link);
        bar.bar = double(clips) / double(commonest.front().clips);
        rows.push_back({{{words, link}, bar}});
    }
    return rows;
}

} // namespace

FigureSection sourcesSection() {
    return {"sources",
            Text::tr("Sources and splits"),
            {},
            {{Text::tr("Source"), ColumnKind::Name},
             {Text::tr("Split"), ColumnKind::Name},
             {Text::tr("Videos")},
             {Text::tr("Clips"), ColumnKind::Number,
              Text::tr("Full clips, empty ones too. The paper's Table 4 calls them videos.")},
             {Text::tr("Share"), ColumnKind::Number, Text::tr("Of the project's full clips")},
             {Text::tr("Actions a clip"), ColumnKind::Number,
              Text::tr("An action counts in every full clip that it overlaps.")},
             {Text::tr("Hours")},
             {Text::tr("Pairs")},
             {Text::tr("Sample"), ColumnKind::Number, Text::tr("Clips in the project's sample")}},
            sourceRows};
}

FigureSection pairsSection() {
    return {"pairs",
            Text::tr("Pairs by type and status"),
            Text::tr("No pairs yet. Generate pairs writes them from the labels."),
            {{Text::tr("Type"), ColumnKind::Name},
             {Text::tr("All")},
             {Text::tr("Pending")},
             {Text::tr("Accepted")},
             {Text::tr("In bulk"), ColumnKind::Number,
              Text::tr("Of the accepted, those that a bulk acceptance took")},
             {Text::tr("Rejected")},
             {Text::tr("Stale"), ColumnKind::Number,
              Text::tr("Pending or accepted, and resting on labels that have changed since")},
             {Text::tr("Failing"), ColumnKind::Number,
              Text::tr("Pending or accepted, and failing a check")}},
            pairRows};
}

FigureSection lackingSection() {
    return {"lacking",
            Text::tr("What is still lacking"),
            {},
            {{Text::tr("Lacking"), ColumnKind::Name},
             {Text::tr("Videos"), ColumnKind::Number, Text::tr("That have such a clip")},
             {Text::tr("Clips"), ColumnKind::Number,
              Text::tr("Short ones too. Footage counts as lacking if any part is.")},
             {Text::tr("Share of all clips"), ColumnKind::Bar}},
            lackingRows};
}

FigureSection actionsSection() {
    return {"actions",
            Text::tr("Commonest actions, in clips"),
            Text::tr("No actions yet. Import them, or mark them in Review."),
            {{{}, ColumnKind::Name}, {{}, ColumnKind::Bar}},
            [](const Figures& figures) {
                return chartRows(figures.actions, Text::tr("With the action “%1”"),
                                 &ClipQuery::action);
            }};
}

FigureSection objectsSection() {
    return {"objects",
            Text::tr("Commonest objects, in clips"),
            Text::tr("No tracks yet. Import them, or draw them in Review."),
            {{{}, ColumnKind::Name}, {{}, ColumnKind::Bar}},
            [](const Figures& figures) {
                return chartRows(figures.objects, Text::tr("With “%1” in view"),
                                 &ClipQuery::object);
            }};
}

} // namespace eagle
