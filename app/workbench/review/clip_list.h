#pragma once

#include "app/workbench/review/clip_model.h"
#include "app/workbench/review/review_state.h"

#include <QWidget>

class QLabel;
class QTreeView;

namespace eagle {

/// The project's clips, with their state and progress, and the filter over them.
class ClipList : public QWidget {
    Q_OBJECT
public:
    explicit ClipList(ReviewState& state);

    const ClipModel& model() const { return model_; }

private:
    void showCurrent();
    void showProgress();

    ReviewState& state_;
    ClipModel model_;
    QTreeView* tree_;
    QLabel* progress_;
};

} // namespace eagle
