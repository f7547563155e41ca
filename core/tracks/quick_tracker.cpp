#include "core/tracks/quick_tracker.h"

#include "core/tracks/correlation_filter.h"
#include "core/tracks/tracker_features.h"

#include <opencv2/imgproc.hpp>

namespace eagle {
namespace {

constexpr int gridCells = 32;
constexpr int patchSide = gridCells * featureCell;
constexpr int scaleCount = 15;
constexpr int middleScale = scaleCount / 2;
constexpr double scaleStep = 1.035;
constexpr double shapeRate = 0.025;
constexpr double colourRate = 0.04;
constexpr double colourShare = 0.35;
/// Under this share of its usual score, the tracker looks around; under the second it has lost.
constexpr double doubtful = 0.7;
constexpr double lost = 0.4;

cv::Mat viewOf(const QImage& picture) {
    return {picture.height(), picture.width(), CV_8UC4, const_cast<uchar*>(picture.constBits()),
            static_cast<std::size_t>(picture.bytesPerLine())};
}

/// A bell with its top on element (rows / 2, columns / 2).
cv::Mat bell(cv::Size size, cv::Size2d spread) {
    cv::Mat result(size, CV_32F);
    const cv::Point top(size.width / 2, size.height / 2);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const double u = (x - top.x) / spread.width;
            const double v = (y - top.y) / spread.height;
            result.at<float>(y, x) = float(std::exp(-(u * u + v * v) / 2));
        }
    }
    return result;
}

/// The highest element's place, refined by a parabola through its neighbours.
cv::Point2d summit(const cv::Mat& map, double& height) {
    cv::Point top;
    cv::minMaxLoc(map, nullptr, &height, nullptr, &top);
    const auto shift = [&](cv::Point step) {
        const cv::Rect all({}, map.size());
        if (!all.contains(top - step) || !all.contains(top + step)) {
            return 0.0;
        }
        const double before = map.at<float>(top - step);
        const double after = map.at<float>(top + step);
        const double bend = before + after - 2 * height;
        return bend < 0 ? (before - after) / (2 * bend) : 0.0;
    };
    return {top.x + shift({1, 0}), top.y + shift({0, 1})};
}

cv::Size2d windowFor(cv::Size2d object) {
    const double margin = 1.25 * std::sqrt(object.area()) + 8;
    return {object.width + margin, object.height + margin};
}

} // namespace

struct QuickTracker::State {
    struct Sighting {
        cv::Point2d centre;
        double score = 0;
    };

    cv::Point2d centre;
    cv::Point2d velocity;
    cv::Size2d size;
    cv::Size2d windowShare; ///< The search window over the object's size.
    cv::Mat taper;
    cv::Mat scaleTaper = bell({scaleCount, 1}, {scaleCount / 4.0, 1});
    CorrelationFilter shape{bell({gridCells, gridCells}, {1.0, 1.0}),
                            CorrelationFilter::Channels::Planes};
    CorrelationFilter scale{bell({scaleCount, 1}, {1.0, 1}), CorrelationFilter::Channels::Rows};
    ColourModel colours;
    double usualScore = 0;
    cv::Mat scene;        ///< The last picture, in a few pixels.
    bool missing = false; ///< Since a loss or a cut, after which only a good match is the object.

    /// Whether the picture has changed all over since the last call, as at a cut.
    bool sceneChanged(const cv::Mat& picture) {
        cv::Mat small;
        cv::resize(picture, small, {64, 48}, 0, 0, cv::INTER_NEAREST);
        cv::resize(small, small, {8, 6}, 0, 0, cv::INTER_AREA);
        const cv::Mat last = std::exchange(scene, small);
        return !last.empty() && cv::norm(last, small, cv::NORM_L1) / double(3 * small.total()) > 35;
    }

    cv::Size2d window() const {
        return {size.width * windowShare.width, size.height * windowShare.height};
    }
    cv::Size2d objectInPatch() const {
        return {patchSide / windowShare.width, patchSide / windowShare.height};
    }

    std::vector<cv::Mat> shapeSample(const cv::Mat& patch) const {
        std::vector<cv::Mat> planes = cellFeatures(patch);
        for (cv::Mat& plane : planes) {
            plane = plane.mul(taper);
        }
        return planes;
    }

    std::vector<cv::Mat> scaleSample(const cv::Mat& picture) const {
        // All sizes stand in one column of patches, so that one call computes their features.
        constexpr int side = 24;
        constexpr int cells = (side / featureCell) * (side / featureCell);
        const double largest = 1.1 * std::pow(scaleStep, middleScale);
        const cv::Mat around = patchOf(picture, centre, size * largest, {2 * side, 2 * side});
        cv::Mat column(side * scaleCount, side, CV_8UC4);
        for (int i = 0; i < scaleCount; ++i) {
            const double extent = 2 * side * std::pow(scaleStep, i - 2 * middleScale);
            patchOf(around, {side, side}, {extent, extent}, {side, side})
                .copyTo(column.rowRange(i * side, (i + 1) * side));
        }
        std::vector<cv::Mat> planes = cellFeatures(column);
        for (cv::Mat& plane : planes) {
            plane = plane.reshape(1, scaleCount).t();
        }
        cv::Mat rows;
        cv::vconcat(planes, rows);
        return {rows.mul(cv::repeat(scaleTaper, cells * int(planes.size()), 1))};
    }

    void learn(const cv::Mat& picture, double weight) {
        const cv::Mat patch = patchOf(picture, centre, window(), {patchSide, patchSide});
        shape.learn(shapeSample(patch), shapeRate * weight);
        colours.learn(patch, objectInPatch(), colourRate * weight);
        scale.learn(scaleSample(picture), shapeRate * weight);
    }

    Sighting look(const cv::Mat& picture, cv::Point2d around) const {
        const cv::Mat patch = patchOf(picture, around, window(), {patchSide, patchSide});
        cv::Mat colour = colours.likelihood(patch);
        const cv::Size2d object = objectInPatch();
        cv::blur(colour, colour, {int(object.width) | 1, int(object.height) | 1}, {-1, -1},
                 cv::BORDER_CONSTANT);
        const cv::Matx23d cellCorners(featureCell, 0, -0.5, 0, featureCell, -0.5);
        cv::warpAffine(colour, colour, cellCorners, {gridCells, gridCells},
                       int(cv::INTER_LINEAR) | int(cv::WARP_INVERSE_MAP));
        const cv::Mat both =
            (1 - colourShare) * shape.answer(shapeSample(patch)) + colourShare * colour;
        Sighting sighting;
        const cv::Point2d shift = summit(both, sighting.score) / gridCells - cv::Point2d(0.5, 0.5);
        sighting.centre = around + cv::Point2d(shift.x * window().width, shift.y * window().height);
        return sighting;
    }

    Sighting search(const cv::Mat& picture) const {
        Sighting best = look(picture, centre + velocity);
        if (best.score < doubtful * usualScore) {
            // A turn of the head can carry the object out of the window between two frames.
            for (const cv::Point2d side : {cv::Point2d(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
                const cv::Point2d away(side.x * window().width, side.y * window().height);
                const Sighting other = look(picture, look(picture, centre + 0.35 * away).centre);
                if (other.score > 1.1 * best.score) {
                    best = other;
                }
            }
        }
        return best;
    }
};

QuickTracker::QuickTracker(const QImage& picture, const Box& box)
    : state_(std::make_unique<State>()) {
    State& s = *state_;
    s.centre = {box.x * picture.width(), box.y * picture.height()};
    s.size = {std::max(2.0, box.w * picture.width()), std::max(2.0, box.h * picture.height())};
    const cv::Size2d window = windowFor(s.size);
    s.windowShare = {window.width / s.size.width, window.height / s.size.height};
    cv::createHanningWindow(s.taper, {gridCells, gridCells}, CV_32F);
    s.taper = s.taper.mul(s.taper); // OpenCV's is the root of a Hann window.
    s.learn(viewOf(picture), 1);
    s.sceneChanged(viewOf(picture));
}

QuickTracker::~QuickTracker() = default;

std::optional<Box> QuickTracker::follow(const QImage& picture) {
    State& s = *state_;
    const cv::Mat view = viewOf(picture);
    const State::Sighting sighting = s.search(view);
    if (s.usualScore == 0) {
        s.usualScore = std::min(sighting.score, 0.5);
    }
    const double needed = (s.sceneChanged(view) || s.missing ? doubtful : lost) * s.usualScore;
    s.missing = sighting.score < std::max(needed, 0.1) ||
                !cv::Rect2d(0, 0, view.cols, view.rows).contains(sighting.centre);
    if (s.missing) {
        s.velocity = {};
        return std::nullopt;
    }
    s.velocity = 0.5 * (sighting.centre - s.centre);
    s.centre = sighting.centre;

    double fit = 0;
    const double growth =
        std::pow(scaleStep, summit(s.scale.answer(s.scaleSample(view)), fit).x - middleScale);
    const cv::Size2d grown = s.size * std::clamp(growth, 0.92, 1.08);
    if (std::min(grown.width, grown.height) >= 2 && grown.width < 1.5 * view.cols &&
        grown.height < 1.5 * view.rows) {
        s.size = grown;
    }
    const double trust = std::min(1.0, sighting.score / s.usualScore);
    s.learn(view, trust * trust);
    s.usualScore += 0.05 * (sighting.score - s.usualScore);

    const Box box{s.centre.x / view.cols, s.centre.y / view.rows, s.size.width / view.cols,
                  s.size.height / view.rows};
    return Box::of(box.rect() & QRectF(0, 0, 1, 1));
}

} // namespace eagle
