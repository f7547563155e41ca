#pragma once

// The answers that a project holds.

#include "core/services/model_frames.h"
#include "core/workflows/selection.h"

namespace eagle {

ClipFootage footageOfClip(const Labels& labels, int clip);

/// What an answer rests on. `frames` is `ClipFootage::digest`.
std::int64_t answerDigest(const Pair& pair, std::int64_t frames);
/// Whether the question, or the frames of its clip, have changed since the model answered.
bool isStale(const Answer& answer, const Pair& pair, const Labels& labels);

/// The model's name, and whether the answer is stale or was cut off.
QString remarkedName(const Answer& answer, bool stale);

/// The names that these models' answers are stored under. A folder, or a hub name's last part,
/// serves too. Throws Error, listing the names, for a model that has no answers.
QStringList storedNames(const Project& project, const QStringList& models);

/// Those to the selected pairs, by video, pair and model.
void forEachAnswer(
    const Project& project, const Selection& selection, const Progress& progress,
    const std::function<void(const Labels&, const Pair&, const Answer&, bool stale)>& visit);

} // namespace eagle
