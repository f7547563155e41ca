#include "app/workbench/shell/dialogs.h"
#include "app/workbench/widgets/form_dialog.h"

#include <QPlainTextEdit>

namespace eagle {

void askSynonyms(QWidget* parent, const QString& text,
                 const std::function<void(const QString&)>& confirmed) {
    auto* dialog = new FormDialog(parent, Text::tr("Synonyms"), Text::tr("Keep"));
    auto* box = new QPlainTextEdit(text);
    box->setPlaceholderText("hob, stove, cooker");
    box->setTabChangesFocus(true);
    box->setMinimumSize(640, 320);
    dialog->addRow({}, box);
    dialog->explain(
        Text::tr("The checks take the words of one line for the same. Everyday ones are known "
                 "already, and importing EPIC's noun and verb classes adds theirs."));
    dialog->ask([=] { confirmed(box->toPlainText()); });
}

} // namespace eagle
