#pragma once

// The forms of the Data menu. None blocks: each calls back when it is confirmed.

#include "core/workflows/sample.h"
#include "core/workflows/split.h"

#include <functional>

class QWidget;

namespace eagle {

/// Shows what the draw would do while its rules are chosen.
void askSplitRules(QWidget* parent, const std::vector<VideoEntry>& videos,
                   const std::function<void(const Selection&, const SplitRules&)>& confirmed);
void askAssignment(QWidget* parent, const std::vector<VideoEntry>& videos,
                   const std::function<void(const Selection&, const Assignment&)>& confirmed);
void askQuotas(QWidget* parent, const Census& census,
               const std::function<void(const SampleRequest&)>& confirmed);

/// The different values of a field, whatever their case, in order. The empty one is among them.
QStringList valuesAmong(const std::vector<VideoEntry>& videos, QString Video::* field);

} // namespace eagle
