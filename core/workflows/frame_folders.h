#pragma once

// What the datasets' habits say about a folder of frames: its rate, its video, and what is none.

#include "core/media/frame_folder.h"

namespace eagle {

/// "30", "29.97" or "30000/1001". Throws Error, without a place.
double parseFrameRate(const QString& text);

/// The rate that EPIC-KITCHENS' names or a MOT sequence's seqinfo.ini state.
std::optional<double> statedRateOf(const FrameFolder& folder);

/// The id of the video that a folder of frames is.
QString videoNameOf(const QString& folder);

/// Says where an excerpt's numbers have put it.
Notice noticeOfExcerpt(const FrameFolder& folder);

/// EPIC-KITCHENS' optical flow is named like its frames.
bool isOpticalFlow(const QString& folder);

/// Indexes a video file or a folder of frames, whose rate `fps` gives or overrides.
VideoFile indexFootage(const QString& path, std::optional<double> fps,
                       const Progress& progress = {});

} // namespace eagle
