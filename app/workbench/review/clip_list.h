#pragma once

#include "app/workbench/review/clip_model.h"
#include "app/workbench/review/review_state.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QTreeView;

namespace eagle {

/// The project's clips, with their state and progress, and the filter over them.
class ClipList : public QWidget {
    Q_OBJECT
public:
    explicit ClipList(ReviewState& state);

    const ClipModel& model() const { return model_; }
    /// Lists exactly `clips`, under a label that can be removed, and goes to the first. The other
    /// filters give way, that of the pairs to `pairs`.
    void narrowTo(const QString& label, ClipSet clips, const PairFilter& pairs);

private:
    QWidget* narrowingLabel();
    void widen();
    void goToFirst();
    void showCurrent();
    void showProgress();

    ReviewState& state_;
    ClipModel model_;
    QLineEdit* name_;
    QComboBox* kind_;
    QLabel* narrowing_;
    PairFilter narrowedPairs_;
    QTreeView* tree_;
    QLabel* progress_;
};

} // namespace eagle
