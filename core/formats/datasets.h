#pragma once

// The readers of files that are no tables. Internal to core/formats; each is in its own file.

#include "core/domain/progress.h"
#include "core/formats/label_file.h"

namespace eagle {

void readEgo4dMetadata(LabelFile& file, const Progress& progress);
void readEgo4dNarrations(LabelFile& file, const Progress& progress);
void readEgo4dQueries(LabelFile& file, const Progress& progress);
void readEgo4dMoments(LabelFile& file, const Progress& progress);
void readEgo4dForecasts(LabelFile& file, const Progress& progress);
void readEgo4dGoalSteps(LabelFile& file, const Progress& progress);
void readCaptainCook(LabelFile& file, const Progress& progress);
void readRecipe(LabelFile& file, const Progress& progress);

/// Whether a text file is laid out as a recipe. A list of steps that has neither a heading, numbers
/// nor bullets is read only on request.
bool looksLikeRecipe(const QString& path);

/// The split that a file's name tells, as in "EPIC_100_validation.csv".
Split splitNamedIn(const QString& path);

/// An EPIC-KITCHENS video, with the participant and the kitchen that its name tells.
VideoRow epicVideo(const QString& name);

} // namespace eagle
