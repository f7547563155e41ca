#pragma once

#include "core/workflows/selection.h"

#include <QComboBox>

namespace eagle {

class ReviewState;

/// Which part of the project a dialog's work is for: all, the open video or clip, a split or the
/// sample.
class ScopeBox : public QComboBox {
public:
    enum Scope { Everything, OpenVideo, OpenClip, Train, Validation, Test, Sample };

    explicit ScopeBox(const ReviewState& state);
    Selection selection() const;

private:
    QString video_;
    int clip_;
};

} // namespace eagle
