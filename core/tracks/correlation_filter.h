#pragma once

// Internal to the quick tracker.

#include <opencv2/core.hpp>

#include <vector>

namespace eagle {

/// A linear filter over many channels, learnt in the Fourier domain so that it answers the samples
/// seen so far with a narrow peak.
class CorrelationFilter {
public:
    enum class Channels {
        Planes, ///< A sample is one matrix for each channel, and shifts in two dimensions.
        Rows,   ///< A sample is one matrix with a row for each channel, and shifts along the rows.
    };

    /// `peak` is the wanted answer: a plane, or a single row.
    CorrelationFilter(const cv::Mat& peak, Channels channels);

    void learn(const std::vector<cv::Mat>& sample, double rate);
    /// Of the size of `peak`; near 1 where the sample fits as well as those learnt.
    cv::Mat answer(const std::vector<cv::Mat>& sample) const;

private:
    cv::Mat spectrum(const cv::Mat& matrix) const;
    cv::Mat summed(const cv::Mat& spectrum) const;

    Channels channels_;
    cv::Mat peak_;
    std::vector<cv::Mat> spectra_;
    cv::Mat power_;
};

} // namespace eagle
