#pragma once

#include "app/workbench/review/review_state.h"
#include "core/workflows/review_edits.h"

#include <QWidget>

class QComboBox;
class QPlainTextEdit;

namespace eagle {

/// Rewords a pair or writes a new one. Ctrl+Enter keeps the text and Esc drops it. Going elsewhere
/// keeps it too: there is no Save to forget.
class PairEditor : public QWidget {
    Q_OBJECT
public:
    explicit PairEditor(ReviewState& state);

    void edit(const Pair& pair);
    void add();
    bool active() const { return clip_.has_value(); }
    /// False if the text is not complete yet, in which case the editor stays open.
    bool keep();

Q_SIGNALS:
    void activeChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void start(Pair pair);
    void stop();

    ReviewState& state_;
    std::optional<ClipRef> clip_;
    Pair original_; ///< With a null id for a new pair.
    QComboBox* type_;
    QPlainTextEdit* question_;
    QPlainTextEdit* answer_;
};

} // namespace eagle
