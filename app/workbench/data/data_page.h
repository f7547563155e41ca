#pragma once

#include "app/workbench/document/worker.h"
#include "core/workflows/figures.h"

#include <QWidget>

#include <functional>
#include <stop_token>
#include <vector>

class QLabel;
class QProgressBar;

namespace eagle {

class Document;
struct FigureSection;

/// The Data workspace: what the project holds and lacks. It counts on a thread of its own, and only
/// while it is shown.
class DataPage : public QWidget {
    Q_OBJECT
public:
    explicit DataPage(Document& document);
    ~DataPage() override;

    /// What the figures on screen were counted from. Empty before the first count.
    const Census& census() const { return census_; }
    bool counting() const { return counting_; }

Q_SIGNALS:
    void clipsChosen(const QString& label, const eagle::ClipSet& clips,
                     const eagle::PairFilter& pairs);
    void counted();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* addSection(const FigureSection& section);
    void recount();
    void present(const Figures& figures);

    Document& document_;
    QLabel* status_;
    QProgressBar* progress_;
    QWidget* tables_;
    std::vector<std::function<void(const Figures&)>> fillers_;
    Census census_;
    bool counting_ = false;
    bool behind_ = false; ///< The project has changed since the running count began.
    std::stop_source stop_;
    Worker worker_;
};

} // namespace eagle
