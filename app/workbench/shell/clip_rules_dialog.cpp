#include "app/workbench/shell/dialogs.h"
#include "app/workbench/widgets/form_dialog.h"

#include <QDoubleSpinBox>

namespace eagle {

void askClipRules(QWidget* parent, const ClipRules& rules,
                  const std::function<void(const ClipRules&)>& confirmed) {
    auto* dialog = new FormDialog(parent, Text::tr("Clip lengths"), Text::tr("Apply"));
    const auto field = [dialog](const QString& label, Time value) {
        auto* box = new QDoubleSpinBox;
        box->setRange(0, 600);
        box->setSuffix(Text::tr(" s"));
        box->setValue(toSeconds(value));
        dialog->addRow(label, box);
        return box;
    };
    const std::array boxes{field(Text::tr("A clip lasts"), rules.length),
                           field(Text::tr("A frame for the model every"), rules.sampleEvery),
                           field(Text::tr("Past and future reach"), rules.context)};
    dialog->explain(Text::tr("The paper uses 16, 1 and 30 seconds. They are fixed once the project "
                             "has pairs. A new clip length makes every clip to do again."));
    dialog->ask([=] {
        confirmed({fromSeconds(boxes[0]->value()), fromSeconds(boxes[1]->value()),
                   fromSeconds(boxes[2]->value())});
    });
}

} // namespace eagle
