#pragma once

// The figures in words, as the tables of the Data workspace show them.

#include "app/workbench/data/figure_table.h"

namespace eagle {

struct FigureSection {
    const char* name;
    QString title;
    QString otherwise; ///< Shown in place of a table with no rows.
    std::vector<FigureColumn> columns;
    std::vector<FigureRow> (*rowsOf)(const Figures& figures);
};

FigureSection sourcesSection();
FigureSection pairsSection();
FigureSection lackingSection();
FigureSection actionsSection();
FigureSection objectsSection();

} // namespace eagle
