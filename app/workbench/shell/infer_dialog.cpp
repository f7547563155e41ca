#include "app/workbench/models/models.h"
#include "app/workbench/review/review_state.h"
#include "app/workbench/shell/dialogs.h"
#include "app/workbench/shell/scope_box.h"
#include "app/workbench/widgets/form_dialog.h"

#include <QLineEdit>

namespace eagle {

void askInferOptions(Models& models, const ReviewState& state) {
    auto* dialog =
        new FormDialog(models.window(), Text::tr("Answer the pairs' questions"), Text::tr("Start"));
    auto* scope = new ScopeBox(state);
    const bool heldOut =
        std::ranges::any_of(state.document().overview().videos, [](const VideoEntry& entry) {
            return entry.video.split == Split::Validation;
        });
    scope->setCurrentIndex(heldOut ? ScopeBox::Validation : ScopeBox::Everything);
    auto* which = new QComboBox;
    which->addItems({Text::tr("All but the rejected"), Text::tr("Only the accepted")});
    auto* name = new QLineEdit;
    name->setPlaceholderText(Text::tr("The model's name"));
    dialog->addFact(Text::tr("Model"), models.chosen().name + '\n' + models.chosen().kind);
    dialog->addFact(Text::tr("Longest answer"),
                    fill(Text::tr("%1 tokens"), models.settings().maxTokens));
    dialog->addRow(Text::tr("For"), scope);
    dialog->addRow(Text::tr("Pairs"), which);
    dialog->addRow(Text::tr("Store them as"), name);
    auto* others = new QComboBox;
    others->addItems(
        {Text::tr("Keep its answers, and do not start"), Text::tr("Replace its answers")});
    dialog->addRow(Text::tr("If that name had other settings"), others);
    dialog->explain(
        Text::tr("It runs as a job, which goes on when the window is closed and does only what "
                 "is missing or stale. Each answer then shows under its pair. The model and its "
                 "settings are chosen in the list of models."));
    dialog->ask([=, &models, &document = state.document()] {
        Selection selection = scope->selection();
        if (which->currentIndex() == 1) {
            selection.statuses = {PairStatus::Accepted};
        }
        const Models::Settings settings = models.settings();
        QStringList arguments{
            "infer", document.path(), "--max-tokens=" + QString::number(settings.maxTokens),
            "--precision=" + settings.choice.precision, "--device=" + settings.choice.device};
        if (!name->text().trimmed().isEmpty()) {
            arguments << "--name=" + name->text();
        }
        if (others->currentIndex() == 1) {
            arguments << "--replace";
        }
        const QString shown =
            name->text().trimmed().isEmpty() ? models.chosen().name : name->text();
        models.jobs().start(
            {.title =
                 fill(Text::tr("%1: answers by %2"), scope->currentText(), shown.section('/', -1)),
             .arguments = arguments + settings.choice.arguments() + selection.arguments(),
             .after = document.whenSaved()});
    });
}

} // namespace eagle
