#include "core/media/picture_series.h"

#include "core/domain/error.h"
#include "core/media/picture_file.h"

#include <QDirIterator>
#include <QFile>
#include <QRegularExpression>

#include <algorithm>
#include <charconv>
#include <map>

namespace eagle {
namespace {

using PictureNames = std::vector<std::string_view>;

constexpr std::size_t longestNumber = 18;

bool isAsciiDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

QString decodedName(std::string_view name) {
    return QFile::decodeName(std::string(name).c_str());
}

/// Groups of names that are alike but for their digits, the largest first.
std::vector<PictureNames> namesByShape(const std::vector<std::string>& names) {
    std::map<std::string, PictureNames> groups;
    std::string shape;
    for (const std::string& name : names) {
        shape.clear();
        for (const char letter : name) {
            if (!isAsciiDigit(letter)) {
                shape += letter;
            } else if (!shape.ends_with('/')) {
                shape += '/';
            }
        }
        groups[shape].push_back(name);
    }
    std::vector<PictureNames> sorted;
    sorted.reserve(groups.size());
    for (auto& [_, group] : groups) {
        sorted.push_back(std::move(group));
    }
    std::ranges::stable_sort(sorted, std::greater{}, &PictureNames::size);
    return sorted;
}

/// What all the names start and end with, up to the numbers in which they differ.
std::pair<std::string_view, std::string_view> sharedEnds(const PictureNames& names) {
    std::string_view start = names.front();
    std::string_view end = names.front();
    for (const std::string_view name : names) {
        while (!name.starts_with(start)) {
            start.remove_suffix(1);
        }
        while (!name.ends_with(end)) {
            end.remove_prefix(1);
        }
    }
    while (!start.empty() && isAsciiDigit(start.back())) {
        start.remove_suffix(1);
    }
    while (!end.empty() && isAsciiDigit(end.front())) {
        end.remove_prefix(1);
    }
    return {start, end};
}

Error notOneSeries(const QString& folder, std::string_view one, std::string_view other) {
    return Error(fill(Text::tr("Its pictures are not one numbered series: there are %1 and %2."),
                      decodedName(one), decodedName(other)),
                 {folder},
                 Text::tr("Give each video a folder of its own, with names that differ only in the "
                          "frame's number."));
}

Error withHoles(const QString& folder, const PictureSeries& series,
                const std::vector<qint64>& numbers) {
    const qint64 span = numbers.back() - numbers.front() + 1;
    if (span > 4 * qint64{series.count}) {
        return Error(Text::tr("Its pictures are single frames with wide holes between their "
                              "numbers, as VISOR's are, and no continuous video."),
                     {folder}, Text::tr("Import the video, or a folder with all its frames."));
    }
    const auto before =
        std::ranges::adjacent_find(numbers, [](qint64 a, qint64 b) { return b != a + 1; });
    return Error(fill(Text::tr("Pictures are missing: %1 of %2, and the first is %3."),
                      span - series.count, span,
                      series.nameOf(static_cast<int>(before - numbers.begin()) + 1)),
                 {folder},
                 Text::tr("Unpack or copy the folder again. Or move each unbroken run to a folder "
                          "of its own, and import those under one video id."));
}

} // namespace

QString PictureSeries::nameOf(int index) const {
    return prefix + QString::number(first + index).rightJustified(digits, '0') + suffix;
}

QString PictureSeries::toText() const {
    return fill(QString("%1/%2/%3/%4/%5"), prefix, digits, suffix, first, count);
}

std::optional<PictureSeries> PictureSeries::fromText(const QString& text) {
    static const QRegularExpression form(
        R"(\A([^/\\\x00]*)/(\d\d?)/([^/\\\x00]*)/(\d{1,18})/([1-9]\d{0,8})\z)");
    const QRegularExpressionMatch parts = form.match(text);
    if (!parts.hasMatch() || !isPictureName(parts.captured(3).toStdString())) {
        return std::nullopt;
    }
    return PictureSeries{parts.captured(1), parts.captured(3), parts.captured(2).toInt(),
                         parts.captured(4).toLongLong(), parts.captured(5).toInt()};
}

std::optional<PictureSeries> seriesIn(const FolderListing& listing, int fewest) {
    const std::vector<PictureNames> groups = namesByShape(listing.pictures);
    if (groups.empty() || std::ssize(groups[0]) < std::max(fewest, 2)) {
        return std::nullopt;
    }
    const PictureNames& names = groups[0];
    if (groups.size() > 1 &&
        groups[1].size() >= std::min<std::size_t>(fewestFrames, names.size())) {
        throw notOneSeries(listing.path, std::ranges::min(names), std::ranges::min(groups[1]));
    }

    const auto [start, end] = sharedEnds(names);
    const std::string_view shortest = std::ranges::min(names, {}, &std::string_view::size);
    const std::size_t around = start.size() + end.size();
    std::vector<qint64> numbers;
    numbers.reserve(names.size());
    for (const std::string_view name : names) {
        const std::string_view number = name.substr(start.size(), name.size() - around);
        const char* const past = std::to_address(number.end());
        if (number.size() > longestNumber || (name.size() > shortest.size() && number[0] == '0') ||
            std::from_chars(std::to_address(number.begin()), past, numbers.emplace_back()).ptr !=
                past) {
            const auto [lowest, highest] = std::ranges::minmax(names);
            throw notOneSeries(listing.path, lowest, highest);
        }
    }
    const auto [lowest, highest] = std::ranges::minmax(numbers);
    PictureSeries series{decodedName(start), decodedName(end),
                         static_cast<int>(shortest.size() - around), lowest,
                         static_cast<int>(numbers.size())};
    if (highest - lowest >= series.count) {
        std::ranges::sort(numbers);
        throw withHoles(listing.path, series, numbers);
    }
    if (!PictureSeries::fromText(series.toText()) ||
        QFile::encodeName(series.prefix + series.suffix).toStdString() !=
            std::string(start).append(end)) {
        throw Error(Text::tr("Its pictures' names hold a backslash, or are not in UTF-8."),
                    {listing.path}, Text::tr("Rename them."));
    }
    return series;
}

bool holdsManyPictures(const QString& path) {
    int count = 0;
    for (QDirIterator files(path, QDir::Files); count < fewestFrames && files.hasNext();) {
        count += isPictureName(files.next().toStdString()) ? 1 : 0;
    }
    return count == fewestFrames;
}

} // namespace eagle
