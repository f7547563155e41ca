#include "app/workbench/shell/dialogs.h"
#include "app/workbench/shell/scope_box.h"
#include "app/workbench/widgets/form_dialog.h"

namespace eagle {

void askTemplateScope(QWidget* parent, const ReviewState& state,
                      const std::function<void(const Selection&)>& confirmed) {
    auto* dialog =
        new FormDialog(parent, Text::tr("Generate pairs by templates"), Text::tr("Generate"));
    auto* scope = new ScopeBox(state);
    dialog->addRow(Text::tr("For"), scope);
    dialog->explain(Text::tr("Templates state only what the labels state, and cost nothing. Pairs "
                             "that anybody has touched stay as they are."));
    dialog->ask([scope, confirmed] { confirmed(scope->selection()); });
}

} // namespace eagle
