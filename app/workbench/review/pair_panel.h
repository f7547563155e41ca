#pragma once

#include "app/workbench/review/pair_editor.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QProgressBar;
class QStackedWidget;

namespace eagle {

class Commands;

/// The open clip's pairs: progress, filters, the list, and the selected pair to read or edit.
/// The filters also narrow the list of clips, which makes them a search of the whole project.
class PairPanel : public QWidget {
    Q_OBJECT
public:
    explicit PairPanel(ReviewState& state);

    /// Once the commands exist.
    void addButtons(const Commands& commands);
    PairEditor& editor() const { return *editor_; }
    void focusSearch();

protected:
    void changeEvent(QEvent* event) override;

private:
    void follow();
    void listPairs();
    void listTypes();
    void filter();
    /// Others set the filter too.
    void showFilter();

    ReviewState& state_;
    QLabel* count_;
    QLabel* caveat_;
    QProgressBar* progress_;
    QLineEdit* search_;
    QComboBox* status_;
    QComboBox* type_;
    QListWidget* list_;
    PairEditor* editor_;
    QWidget* reader_;
    QStackedWidget* detail_;
    PairFilter shown_;
    QWidget* none_ = nullptr;
    QWidget* noMatch_ = nullptr;
    std::vector<std::pair<Pair, bool>> listed_;
};

} // namespace eagle
