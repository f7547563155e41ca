#include "app/workbench/shell/dialogs.h"
#include "app/workbench/widgets/commands.h"

#include <QBoxLayout>
#include <QDialog>
#include <QTextBrowser>

namespace eagle {

void showKeyList(QWidget* parent, const Commands& commands) {
    constexpr int columns = 3;
    std::array<QString, columns> html;
    std::array<int, columns> lines{};
    const QString keyColour = parent->palette().link().color().name();
    for (const auto& [title, actions] : commands.menus()) {
        const auto column = std::ranges::min_element(lines) - lines.begin();
        html[column] += "<tr><td colspan=2 style='padding-top:10px'><b>" +
                        QString(title).remove('&').toHtmlEscaped() + "</b></td></tr>";
        lines[column] += 2;
        for (const QAction* action : actions) {
            if (!action->shortcuts().empty()) {
                html[column] += fill(QString("<tr><td style='color:%1; padding-right:8px; "
                                             "white-space:nowrap'>%2</td><td>%3</td></tr>"),
                                     keyColour, keysOf(*action).toHtmlEscaped(),
                                     action->text().remove(u'…').toHtmlEscaped());
                ++lines[column];
            }
        }
    }
    QString page = "<table width=100% cellspacing=8><tr>";
    for (const QString& column : html) {
        page += "<td width=33%><table cellspacing=1>" + column + "</table></td>";
    }
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(Text::tr("Keys"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* view = new QTextBrowser;
    view->setFrameShape(QFrame::NoFrame);
    view->setHtml(page + "</tr></table>");
    auto* layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(view);
    dialog->resize(QSize(1160, 660).boundedTo(parent->size()));
    dialog->show();
}

} // namespace eagle
