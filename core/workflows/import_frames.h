#pragma once

#include "core/media/frame_folder.h"
#include "core/store/reading.h"

#include <map>

namespace eagle {

/// The folders of frames that an import meets, and why some cannot be taken.
class FoundFrames {
public:
    enum class Met {
        Alone,   ///< It is all that the user named, so `fps` overrides what its names state.
        Named,   ///< Beside other paths.
        Passing, ///< In a tree or a table.
    };

    FoundFrames(const std::vector<FileEntry>& known, std::optional<double> fps);

    /// Whether the folder is a video that can be imported.
    bool consider(const FolderListing& listing, Met met);
    /// Null for any other path.
    const FrameFolder* find(const QString& path) const;

    /// Throws the first reason for which `tree` or a folder in it was left out, if there is one.
    void throwRefusalUnder(const QString& tree) const;
    /// One for each different reason or remark.
    std::vector<Notice> notices() const;
    const QStringList& withoutRate() const { return withoutRate_; }

private:
    std::optional<FrameFolder> knownAs(const FrameFolder& folder, Met met) const;
    FrameFolder described(FrameFolder folder, Met met);

    std::vector<std::pair<FileEntry, FrameFolder>> known_;
    std::optional<double> fps_;
    std::map<QString, FrameFolder> taken_;
    std::map<QString, Notice> refused_;
    QStringList withoutRate_;
    QStringList withOwnRate_; ///< Other than `fps`.
};

} // namespace eagle
