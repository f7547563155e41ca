#include "core/tracks/tracker_features.h"

#include <opencv2/imgproc.hpp>

namespace eagle {
namespace {

constexpr int directions = 12;
constexpr int colourBins = 16 * 16 * 16;

int colourBin(const cv::Vec4b& pixel) {
    return (pixel[0] / 16) * 256 + (pixel[1] / 16) * 16 + pixel[2] / 16;
}

} // namespace

cv::Mat patchOf(const cv::Mat& picture, cv::Point2d centre, cv::Size2d size, cv::Size to) {
    // Sampling at twice the size and averaging keeps a large object from aliasing.
    const int over = size.width > 1.7 * to.width ? 2 : 1;
    const double scaleX = size.width / (to.width * over);
    const double scaleY = size.height / (to.height * over);
    const cv::Matx23d map(scaleX, 0, centre.x - size.width / 2 + scaleX / 2 - 0.5, //
                          0, scaleY, centre.y - size.height / 2 + scaleY / 2 - 0.5);
    cv::Mat patch;
    cv::warpAffine(picture, patch, map, to * over,
                   int(cv::INTER_LINEAR) | int(cv::WARP_INVERSE_MAP), cv::BORDER_REPLICATE);
    if (over > 1) {
        cv::resize(patch, patch, to, 0, 0, cv::INTER_AREA);
    }
    return patch;
}

std::vector<cv::Mat> cellFeatures(const cv::Mat& patch) {
    const cv::Size cells = patch.size() / featureCell;
    cv::Mat grey;
    cv::Mat dx;
    cv::Mat dy;
    cv::Mat strength;
    cv::Mat angle;
    cv::cvtColor(patch, grey, cv::COLOR_BGRA2GRAY);
    cv::Sobel(grey, dx, CV_32F, 1, 0, 1);
    cv::Sobel(grey, dy, CV_32F, 0, 1, 1);
    cv::cartToPolar(dx, dy, strength, angle);

    cv::Mat histograms = cv::Mat::zeros(cells, CV_32FC(directions));
    for (int y = 0; y < patch.rows; ++y) {
        const auto* strengths = strength.ptr<float>(y);
        const auto* angles = angle.ptr<float>(y);
        for (int x = 0; x < patch.cols; ++x) {
            const float bin = angles[x] * float(directions / (2 * CV_PI));
            const int lower = int(bin);
            const float upperShare = bin - float(lower);
            auto* cell = histograms.ptr<float>(y / featureCell, x / featureCell);
            cell[lower % directions] += strengths[x] * (1 - upperShare);
            cell[(lower + 1) % directions] += strengths[x] * upperShare;
        }
    }
    std::vector<cv::Mat> planes;
    cv::split(histograms, planes);

    // Dividing by the neighbourhood's energy, then capping, makes edges count whatever the light.
    cv::Mat energy = cv::Mat::zeros(cells, CV_32F);
    for (const cv::Mat& plane : planes) {
        cv::accumulateSquare(plane, energy);
    }
    cv::blur(energy, energy, {3, 3});
    cv::sqrt(energy + 400, energy);
    for (cv::Mat& plane : planes) {
        cv::min(plane / energy, 0.5, plane);
    }

    cv::Mat small;
    cv::resize(patch, small, cells, 0, 0, cv::INTER_AREA);
    small.convertTo(small, CV_32F, 1 / 255.0);
    std::vector<cv::Mat> bgr;
    cv::split(small - cv::mean(small), bgr);
    planes.emplace_back((bgr[0] + bgr[1] + bgr[2]) / 3);
    planes.emplace_back(2 * (bgr[2] - bgr[1]));
    planes.emplace_back(2 * bgr[0] - bgr[1] - bgr[2]);
    return planes;
}

void ColourModel::learn(const cv::Mat& patch, cv::Size2d object, double rate) {
    cv::Mat inside = cv::Mat::zeros(1, colourBins, CV_32F);
    cv::Mat outside = inside.clone();
    for (int y = 0; y < patch.rows; ++y) {
        const double v = std::abs(2 * y + 1 - patch.rows) / object.height;
        for (int x = 0; x < patch.cols; ++x) {
            const double u = std::abs(2 * x + 1 - patch.cols) / object.width;
            const int bin = colourBin(patch.at<cv::Vec4b>(y, x));
            if (u > 1 || v > 1) {
                outside.at<float>(bin) += 1;
            } else { // A box's corners are mostly background.
                inside.at<float>(bin) += float(std::max(0.0, 1 - u * u - v * v));
            }
        }
    }
    for (auto [model, seen] : {std::pair(&object_, &inside), std::pair(&surroundings_, &outside)}) {
        cv::normalize(*seen, *seen, 1, 0, cv::NORM_L1);
        *model = model->empty() ? *seen : cv::Mat(*model * (1 - rate) + *seen * rate);
    }
}

cv::Mat ColourModel::likelihood(const cv::Mat& patch) const {
    const cv::Mat chances = object_ / (object_ + surroundings_ + 1e-5);
    cv::Mat result(patch.size(), CV_32F);
    for (int y = 0; y < patch.rows; ++y) {
        for (int x = 0; x < patch.cols; ++x) {
            result.at<float>(y, x) = chances.at<float>(colourBin(patch.at<cv::Vec4b>(y, x)));
        }
    }
    return result;
}

} // namespace eagle
