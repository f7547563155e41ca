#pragma once

// The one list of formats, for dialogs and the command line alike.

#include "core/domain/progress.h"
#include "core/formats/label_file.h"

#include <map>

namespace eagle {

struct Format {
    QString name; ///< As `--format` takes it.
    QString title;
    bool imports = false;
    bool exports = false;
    bool forTrainers = false; ///< A folder of accepted pairs and their clips, not one table.
};

std::vector<Format> formats();
/// Throws Error, listing the others, if there is no such format with that `ability`.
Format formatNamed(const QString& name, bool Format::* ability);
QStringList formatNames(bool Format::* ability);

/// The endings, without the dot, of files that may hold labels.
const QStringList& labelSuffixes();
/// Those of recipes, which most files with these endings are not.
const QStringList& recipeSuffixes();
constexpr const char* recipeFormat = "recipe";

/// The name of VISOR's frames_to_timestamps.json, which only times other files.
constexpr const char* visorTimestampsFormat = "visor-timestamps";

/// Official times by video and frame number.
using FrameClock = std::map<QString, std::map<int, Time>>;

struct ReadOptions {
    FrameClock visorClock;
};

/// Tells the format from the content. Throws Error, saying what it looks like and lacks, if it is
/// none.
QString recognise(const QString& path);

/// Throws Error if the file as a whole cannot be read as `format`; odd rows become notices.
LabelFile readLabelFile(const QString& path, const QString& format, const ReadOptions& options = {},
                        const Progress& progress = {});
FrameClock readVisorTimestamps(const QString& path, const Progress& progress = {});

} // namespace eagle
