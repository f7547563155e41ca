#pragma once

#include "app/workbench/review/review_commands.h"
#include "core/workflows/figures.h"

#include <QWidget>

class QTabWidget;

namespace eagle {

class AskPanel;
class ClipList;
class Models;
class Timeline;

/// The Review workspace: clips on the left, the video over its filmstrip and timeline, and pairs on
/// the right. It adds its commands to `commands`, which must have "generate" already.
class ReviewPage : public QWidget {
    Q_OBJECT
public:
    ReviewPage(ReviewState& state, Commands& commands, Tasks& tasks, Models& models);
    ~ReviewPage() override;

    /// Opens `video` at its first footage, once the overview lists it.
    void showVideo(VideoId video);
    /// Narrows the list to `clips` under `label`, and the pairs to those that pass `pairs`.
    void showClips(const QString& label, ClipSet clips, const PairFilter& pairs);
    /// Stops whatever is under way, before another workspace is shown.
    void leave();
    /// Keeps what is being typed. Call it before the document goes.
    void finishEditing();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addAskCommands(AskPanel* ask);
    void arrange(QWidget* side);
    void openSomething();
    void offerMenu(QWidget* widget);

    ReviewState& state_;
    Canvas* canvas_;
    Timeline* timeline_;
    ClipList* clips_;
    PairPanel* pairs_;
    QTabWidget* tabs_;
    ReviewParts parts_;
    VideoId wanted_;
};

} // namespace eagle
