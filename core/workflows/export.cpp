#include "core/workflows/export.h"

#include "core/formats/registry.h"

namespace eagle {

QString ExportReport::summary() const {
    const QString wrote =
        clips > 0 ? fill(Text::tr("Wrote %1. Pairs: %2. Clips: %3."), out, written, clips)
                  : fill(Text::tr("Wrote %1. Rows: %2."), out, written);
    return (QStringList{wrote} + omissionsOf(leftOut)).join('\n');
}

ExportReport exportProject(Project& project, const ExportRequest& request,
                           const Progress& progress) {
    const Format format = formatNamed(request.format, &Format::exports);
    if (request.out.isEmpty()) {
        throw Error(Text::tr("Say where the export should go."));
    }
    return format.forTrainers ? exportLlava(project, request, progress)
                              : exportTable(project, request, progress);
}

} // namespace eagle
