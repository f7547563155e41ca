#include "core/tracks/correlation_filter.h"

namespace eagle {

CorrelationFilter::CorrelationFilter(const cv::Mat& peak, Channels channels)
    : channels_(channels), peak_(spectrum(peak)) {}

cv::Mat CorrelationFilter::spectrum(const cv::Mat& matrix) const {
    cv::Mat result;
    cv::dft(matrix, result,
            cv::DFT_COMPLEX_OUTPUT | (channels_ == Channels::Rows ? cv::DFT_ROWS : 0));
    return result;
}

cv::Mat CorrelationFilter::summed(const cv::Mat& spectrum) const {
    if (channels_ == Channels::Planes) {
        return spectrum;
    }
    cv::Mat row;
    cv::reduce(spectrum, row, 0, cv::REDUCE_SUM);
    return row;
}

void CorrelationFilter::learn(const std::vector<cv::Mat>& sample, double rate) {
    const auto blend = [rate](cv::Mat& model, const cv::Mat& seen) {
        if (model.empty()) {
            model = seen;
        } else {
            cv::addWeighted(model, 1 - rate, seen, rate, 0, model);
        }
    };
    spectra_.resize(sample.size());
    cv::Mat power = cv::Mat::zeros(peak_.size(), CV_32FC2);
    cv::Mat product;
    for (std::size_t i = 0; i < sample.size(); ++i) {
        const cv::Mat seen = spectrum(sample[i]);
        cv::mulSpectrums(seen, seen, product, 0, true);
        power += summed(product);
        blend(spectra_[i], seen);
    }
    cv::Mat real;
    cv::extractChannel(power, real, 0);
    blend(power_, real);
}

cv::Mat CorrelationFilter::answer(const std::vector<cv::Mat>& sample) const {
    cv::Mat total = cv::Mat::zeros(peak_.size(), CV_32FC2);
    cv::Mat product;
    for (std::size_t i = 0; i < sample.size(); ++i) {
        cv::mulSpectrums(spectrum(sample[i]), spectra_[i], product, 0, true);
        total += summed(product);
    }
    cv::mulSpectrums(total, peak_, total, 0);
    const cv::Mat damped = power_ + 1e-2;
    cv::Mat divisor;
    cv::merge(std::vector{damped, damped}, divisor);
    cv::Mat result;
    cv::idft(total / divisor, result, cv::DFT_REAL_OUTPUT | cv::DFT_SCALE);
    return result;
}

} // namespace eagle
