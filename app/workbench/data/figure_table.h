#pragma once

#include "core/workflows/figures.h"

#include <QTableView>

#include <optional>
#include <vector>

namespace eagle {

/// The way from a figure to its clips.
struct FigureLink {
    QString label; ///< Says which clips they are.
    ClipQuery query;

    bool operator==(const FigureLink&) const = default;
};

struct FigureCell {
    enum class Tone { Plain, Warning, Bad };

    QString text;
    std::optional<FigureLink> link; ///< Unset if no clip is behind it.
    std::optional<double> bar;      ///< From 0 to 1.
    Tone tone = Tone::Plain;

    bool operator==(const FigureCell&) const = default;
};

struct FigureRow {
    std::vector<FigureCell> cells;
    bool sum = false;

    bool operator==(const FigureRow&) const = default;
};

struct FigureColumn {
    enum class Kind { Name, Number, Bar };

    QString title; ///< A table with no titles has no header.
    Kind kind = Kind::Number;
    QString meaning;
};

class FigureModel;

/// A table or a bar chart, as high as its rows, whose cells are links. A click, Enter or Space
/// follows one.
class FigureTable : public QTableView {
    Q_OBJECT
public:
    explicit FigureTable(std::vector<FigureColumn> columns);

    void setRows(std::vector<FigureRow> rows);

Q_SIGNALS:
    void followed(const eagle::FigureLink& link);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void follow(const QModelIndex& index);

    FigureModel* model_;
};

} // namespace eagle
