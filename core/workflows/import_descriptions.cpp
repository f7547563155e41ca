#include "core/workflows/import_descriptions.h"

#include <QDir>
#include <QRegularExpression>

namespace eagle {
namespace {

VideoInfo joined(VideoInfo info, const VideoInfo& said) {
    info.duration = said.duration > 0s ? said.duration : info.duration;
    info.split = std::max(info.split, said.split);
    for (const auto field : {&VideoInfo::source, &VideoInfo::participant, &VideoInfo::place}) {
        info.*field = (said.*field).isEmpty() ? info.*field : said.*field;
    }
    info.redacted = said.source == ego4dSource ? said.redacted : info.redacted;
    return info;
}

template <typename Value>
void setIfNews(std::map<QString, Value>& all, std::map<QString, Value>& changed,
               const QString& name, const Value& value) {
    if (const auto known = all.find(name); known == all.end() || known->second != value) {
        all[name] = changed[name] = value;
    }
}

/// Goal-Step joins several videos into one, and calls it "grp-" and the first one's id.
QString firstOfGroup(const QString& video) {
    return video.startsWith(u"grp-") ? video.mid(4) : QString();
}

} // namespace

DescriptionNews::DescriptionNews(const Project& project, const std::vector<LabelFile>& files)
    : all(loadDescriptions(project)) {
    for (const LabelFile& file : files) {
        for (const VideoInfoRow& row : file.infos) {
            const auto known = all.videos.find(row.video);
            const VideoInfo old = known == all.videos.end() ? VideoInfo() : known->second;
            const VideoInfo info = joined(old, row);
            setIfNews(all.videos, changed.videos, row.video, info);
            if (info.duration != old.duration) {
                newLengths << row.video;
            }
        }
        for (const auto& [name, part] : file.parts) {
            setIfNews(all.parts, changed.parts, name, part);
        }
        for (const auto& [title, steps] : file.recipes) {
            const auto* same = recipeFor(title, all.recipes);
            setIfNews(all.recipes, changed.recipes,
                      same && isSameTask(same->first, title) ? QString(same->first) : title, steps);
        }
    }
}

std::optional<VideoInfo> DescriptionNews::infoOf(const QString& video) const {
    if (const auto own = all.videos.find(video); own != all.videos.end()) {
        return own->second;
    }
    const auto first = all.videos.find(firstOfGroup(video));
    if (first == all.videos.end()) {
        return std::nullopt;
    }
    VideoInfo info = first->second;
    info.duration = 0s;
    return info;
}

bool DescriptionNews::concerns(const Video& video) const {
    return changed.videos.contains(video.name) ||
           changed.videos.contains(firstOfGroup(video.name)) ||
           recipeFor(video.task, changed.recipes);
}

std::optional<VideoPart> DescriptionNews::publishedPlaceOf(const QString& path) const {
    static const QRegularExpression captainCook(R"(^(\d+_\d+)_(?:360p|4K)$)",
                                                QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression ego4dId(
        R"(^(grp-)?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$)");
    const QFileInfo file(path);
    const QString stem = file.completeBaseName();
    if (const auto part = all.parts.find(stem); part != all.parts.end()) {
        return part->second;
    }
    if (const auto match = captainCook.match(stem); match.hasMatch()) {
        return VideoPart{match.captured(1)};
    }
    const auto info = infoOf(stem);
    if (stem.contains(ego4dId) || (info && info->source == ego4dSource) ||
        QStringList{"full_scale", "video_540ss"}.contains(file.dir().dirName())) {
        return VideoPart{stem};
    }
    return std::nullopt;
}

} // namespace eagle
