#include "core/workflows/import.h"

#include "core/instruct/vocabulary.h"
#include "core/store/exported_rows.h"
#include "core/store/reading.h"
#include "core/workflows/editing.h"
#include "core/workflows/import_merge.h"
#include "core/workflows/row_ledger.h"

#include <QLocale>

namespace eagle {
namespace {

using NewsByVideo = std::map<QString, VideoNews>;

template <typename Row>
void distribute(NewsByVideo& videos, const LabelFile& file, const std::vector<Row>& rows,
                std::vector<const Row*> VideoRows::* list) {
    for (const Row& row : rows) {
        std::vector<VideoRows>& parts = videos[row.video].rows;
        if (parts.empty() || parts.back().file != &file) {
            parts.push_back({&file});
        }
        (parts.back().*list).push_back(&row);
    }
}

NewsByVideo sortByVideo(const ImportSources& sources, const ImportRequest& request,
                        const Project& project) {
    NewsByVideo videos;
    for (const LabelFile& file : sources.labelFiles) {
        distribute(videos, file, file.videos, &VideoRows::videos);
        distribute(videos, file, file.actions, &VideoRows::actions);
        distribute(videos, file, file.instants, &VideoRows::instants);
        distribute(videos, file, file.queries, &VideoRows::queries);
        distribute(videos, file, file.tracks, &VideoRows::tracks);
        distribute(videos, file, file.pairs, &VideoRows::pairs);
    }
    for (const Placement& placement : sources.placements) {
        videos[placement.video].placements.push_back(&placement);
    }
    for (auto& [name, news] : videos) {
        news.split = request.split;
    }
    const DescriptionNews& descriptions = sources.descriptions;
    for (const VideoEntry& entry :
         descriptions.changed.empty() ? std::vector<VideoEntry>() : listVideos(project)) {
        if (descriptions.concerns(entry.video)) {
            videos.try_emplace(entry.video.name);
        }
    }
    for (auto& [name, news] : videos) {
        news.name = name;
        news.description = descriptions.infoOf(name);
        news.durationIsNews = descriptions.newLengths.contains(name);
        news.recipes = &descriptions.all.recipes;
        news.overwrite = request.overwrite;
        for (VideoRows& rows : news.rows) {
            rows.source = sourceNamed(project, sourceNameOf(*rows.file));
        }
    }
    return videos;
}

void addDisputes(ImportReport& report, std::vector<Notice> disputes) {
    constexpr std::size_t mostNamed = 20;
    if (disputes.size() > mostNamed) {
        const Notice rest{fill(Text::tr("Further disagreements on a video's split: %1."),
                               disputes.size() - mostNamed)};
        disputes.resize(mostNamed);
        disputes.push_back(rest);
    }
    report.notices.insert(report.notices.end(), disputes.begin(), disputes.end());
}

void noteUnusedRecipes(ImportReport& report, const DescriptionNews& descriptions,
                       const Project& project) {
    Recipes unused = descriptions.changed.recipes;
    for (const VideoEntry& entry :
         unused.empty() ? std::vector<VideoEntry>() : listVideos(project)) {
        if (const auto* recipe = recipeFor(entry.video.task, descriptions.all.recipes)) {
            unused.erase(recipe->first);
        }
    }
    for (const auto& [title, steps] : unused) {
        report.notices.push_back(
            {fill(Text::tr("No video has the task “%1” yet."), title),
             {},
             Text::tr("The recipe waits for one: name it in the “task” column of a table of videos "
                      "or steps.")});
    }
}

MergeOutcome commitVideo(Step& step, const VideoNews& news) {
    const Project& project = step.project();
    while (true) {
        const Labels before = loadLabels(project, VideoId::of(news.name));
        ImportMemory remembered = loadImportMemory(project, VideoId::of(news.name));
        addExportedRows(remembered, project, VideoId::of(news.name));
        Labels after = before;
        ImportMemory memory = remembered;
        MergeOutcome outcome;
        project.read([&](SQLite::Database&) {
            outcome = mergeNews(after, memory, news,
                                [&](PairId pair) { return videoOfPair(project, pair); });
        });
        if (step.write(before, after, Step::Memory{remembered, memory})) {
            return outcome;
        }
    }
}

} // namespace

QString ImportReport::summary() const {
    const auto listOf =
        [](std::initializer_list<std::tuple<std::int64_t, QString, QString>> items) {
            QStringList parts;
            for (const auto& [count, one, many] : items) {
                if (count > 0) {
                    parts << (count == 1 ? one : fill(many, QLocale().toString(qint64(count))));
                }
            }
            return parts;
        };
    const QStringList added =
        listOf({{videos, Text::tr("1 video"), Text::tr("%1 videos")},
                {files, Text::tr("1 video file"), Text::tr("%1 video files")},
                {actions, Text::tr("1 action"), Text::tr("%1 actions")},
                {tracks, Text::tr("1 track"), Text::tr("%1 tracks")},
                {keys, Text::tr("1 key"), Text::tr("%1 keys")},
                {pairs, Text::tr("1 pair"), Text::tr("%1 pairs")},
                {synonyms, Text::tr("1 group of synonyms"), Text::tr("%1 groups of synonyms")},
                {skippedSteps, Text::tr("1 skipped step"), Text::tr("%1 skipped steps")},
                {recipes, Text::tr("1 recipe"), Text::tr("%1 recipes")},
                {described, Text::tr("metadata of 1 video"), Text::tr("metadata of %1 videos")}});
    const QStringList rest =
        listOf({{updated, Text::tr("Updated 1 entry."), Text::tr("Updated %1 entries.")},
                {relinked, Text::tr("Relinked 1 file."), Text::tr("Relinked %1 files.")},
                {kept, Text::tr("1 row has been corrected or deleted here, and stays so."),
                 Text::tr("%1 rows have been corrected or deleted here, and stay so.")},
                {redacted, Text::tr("Left out 1 label in redacted footage."),
                 Text::tr("Left out %1 labels in redacted footage.")},
                {spareFiles, Text::tr("1 video file is not used, as another shows the same."),
                 Text::tr("%1 video files are not used, as others show the same.")},
                {skipped, Text::tr("Skipped 1 odd row."), Text::tr("Skipped %1 odd rows.")}});
    const QString first = !added.empty()            ? fill(Text::tr("Added %1."), added.join(", "))
                          : updated + relinked == 0 ? Text::tr("Nothing new to add.")
                                                    : QString();
    return (QStringList{first} + rest).join(' ').trimmed();
}

ImportReport importFiles(Project& project, const Author& author, const ImportRequest& request,
                         const Progress& progress) {
    const ImportSources sources = readSources(project, request, progress.part(0, 0.6));
    ImportReport report;
    report.notices = sources.notices;
    report.withoutRate = sources.withoutRate;
    for (const LabelFile& file : sources.labelFiles) {
        report.skipped += file.skippedRows;
        report.notices.insert(report.notices.end(), file.notices.begin(), file.notices.end());
    }
    NewsByVideo videos = sortByVideo(sources, request, project);
    const Descriptions& described = sources.descriptions.changed;
    report.described = std::ssize(described.videos);
    report.recipes = std::ssize(described.recipes);

    const QString first = QFileInfo(QDir::cleanPath(request.paths.value(0))).fileName();
    Step step(project,
              request.paths.size() == 1
                  ? fill(Text::tr("Import %1"), first)
                  : fill(Text::tr("Import %1 and %2 more"), first, request.paths.size() - 1),
              author, Step::Size::Batches);
    if (!described.empty()) {
        step.describe(described);
    }
    for (const VideoId clip : sources.strayClips) {
        changeVideo(step, clip, [](Labels& labels) { labels = {.rules = labels.rules}; });
    }
    const QString known = loadVocabulary(project);
    QString vocabulary = known;
    for (const LabelFile& file : sources.labelFiles) {
        vocabulary = file.synonyms.empty() ? vocabulary : withSynonyms(vocabulary, file.synonyms);
    }
    if (vocabulary != known) {
        step.setVocabulary(vocabulary);
        report.synonyms = synonymsIn(vocabulary).size() - synonymsIn(known).size();
    }
    const Progress saving = progress.part(0.6, 1, Text::tr("Saving"));
    double done = 0;
    std::vector<Notice> disputes;
    for (const auto& [name, news] : videos) {
        saving.report(done++, double(videos.size()));
        const MergeOutcome outcome = commitVideo(step, news);
        using C = ImportCounts;
        for (const auto count : {&C::videos, &C::files, &C::actions, &C::tracks, &C::keys,
                                 &C::pairs, &C::updated, &C::relinked, &C::kept, &C::skipped,
                                 &C::skippedSteps, &C::redacted, &C::spareFiles}) {
            report.*count += outcome.counts.*count;
        }
        if (report.notices.size() < 1000) {
            report.notices.insert(report.notices.end(), outcome.notices.begin(),
                                  outcome.notices.end());
        }
        disputes.insert(disputes.end(), outcome.disputes.begin(), outcome.disputes.end());
    }
    addDisputes(report, std::move(disputes));
    noteUnusedRecipes(report, sources.descriptions, project);
    saving.check();
    step.finish();
    if (!videos.empty()) {
        report.firstVideo = VideoId::of(
            sources.placements.empty() ? videos.begin()->first : sources.placements.front().video);
    }
    return report;
}

} // namespace eagle
