#pragma once

// Internal to the quick tracker: what it sees in a patch of picture.

#include <opencv2/core.hpp>

#include <vector>

namespace eagle {

constexpr int featureCell = 4;

/// The part of `picture` (8-bit BGRA) of `size` around `centre`, resized to `to`.
cv::Mat patchOf(const cv::Mat& picture, cv::Point2d centre, cv::Size2d size, cv::Size to);

/// Gradient orientations and colour, averaged over cells: one float plane for each channel.
/// The patch's sides are multiples of `featureCell`.
std::vector<cv::Mat> cellFeatures(const cv::Mat& patch);

/// Which colours belong to the object rather than to its surroundings.
class ColourModel {
public:
    /// Blends in the patch, whose middle `object` pixels are the object, at `rate` from 0 to 1.
    void learn(const cv::Mat& patch, cv::Size2d object, double rate);
    /// For each pixel, the chance that it is the object's.
    cv::Mat likelihood(const cv::Mat& patch) const;

private:
    cv::Mat object_;
    cv::Mat surroundings_;
};

} // namespace eagle
