#pragma once

#include <QColor>
#include <QIcon>

namespace eagle {

/// One of the Bootstrap icons that resources/icons.txt lists, drawn at the screen's density in
/// `colour`, or by default in the current palette's text colour.
QIcon icon(const QString& name, const QColor& colour = {});

} // namespace eagle
