// The commands on many pairs at once, and on where a pair came from.

#include "app/workbench/document/project_work.h"
#include "app/workbench/review/canvas.h"
#include "app/workbench/review/pair_view.h"
#include "app/workbench/review/review_commands.h"
#include "app/workbench/shell/scope_box.h"
#include "app/workbench/widgets/form_dialog.h"
#include "core/workflows/audit.h"
#include "core/workflows/replies.h"
#include "core/workflows/review.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace eagle {
namespace {

void onProject(const ReviewParts& parts, const QString& title, const ProjectWork& work) {
    startOnProject(parts.tasks, parts.state.document(), title, work);
}

void askBulk(const ReviewParts& parts) {
    auto* dialog =
        new FormDialog(parts.canvas.window(), Text::tr("Accept pairs in bulk"), Text::tr("Accept"));
    auto* scope = new ScopeBox(parts.state);
    scope->setCurrentIndex(ScopeBox::OpenVideo);
    auto* type = new QComboBox;
    type->addItem(Text::tr("Any type"));
    for (const QString& each : parts.state.document().overview().types) {
        type->addItem(titleOfType(each), each);
    }
    auto* which = new QComboBox;
    which->addItems({Text::tr("Pending ones that are fresh and pass the checks"),
                     Text::tr("Stale ones whose numbers alone have moved, refreshed")});
    dialog->addRow(Text::tr("In"), scope);
    dialog->addRow(Text::tr("Type"), type);
    dialog->addRow(Text::tr("Pairs"), which);
    dialog->explain(
        Text::tr("Each is recorded as accepted in bulk, unread. An audit of a random sample then "
                 "tells how many of them are wrong. It is one step, which Ctrl+Z undoes."));
    dialog->ask([=, &parts] {
        Selection selection = scope->selection();
        selection.types =
            type->currentIndex() > 0 ? QStringList{type->currentData().toString()} : QStringList();
        const Verdict verdict{.status = PairStatus::Accepted,
                              .refresh = which->currentIndex() == 1};
        onProject(
            parts, Text::tr("Accepting pairs"),
            [=, &parts](Project& project, const Author& author, const Progress& progress) {
                return [&parts,
                        report = reviewPairs(project, author, selection, verdict, progress)] {
                    Q_EMIT parts.state.document().message(
                        {Message::Kind::Done, report.summary(), {}, Text::tr("Audit…"), [&parts] {
                             parts.commands.action("audit")->trigger();
                         }});
                };
            });
    });
}

void askAudit(const ReviewParts& parts, const std::vector<Bulk>& bulks) {
    if (bulks.empty()) {
        parts.say(Message::Kind::Refusal,
                  Text::tr("No pairs have been accepted in bulk, so there is nothing to audit."));
        return;
    }
    auto* dialog =
        new FormDialog(parts.canvas.window(), Text::tr("Audit an acceptance in bulk"), {});
    auto* which = new QComboBox;
    which->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* count = new QSpinBox;
    for (const Bulk& bulk : bulks) {
        which->addItem(bulkTitle(bulk));
    }
    dialog->addRow(Text::tr("Acceptance"), which);
    dialog->addRow(Text::tr("Pairs to draw"), count);
    const auto follow = [=] {
        const Bulk& bulk = bulks.at(which->currentIndex());
        const std::int64_t drawn = bulk.waiting + bulk.passed + bulk.failed;
        count->setRange(0, int(std::min<std::int64_t>(bulk.pairs - drawn, 100'000)));
        count->setValue(drawn == 0 ? 100 : 0);
        dialog->explain(auditSummary(bulk) + "\n\n" +
                        Text::tr("Accept each drawn pair that is right. One that you reject, edit "
                                 "or repair counts as an error."));
    };
    const auto caption = [=] {
        dialog->setConfirmation(count->value() > 0 ? Text::tr("Draw and review")
                                : bulks.at(which->currentIndex()).waiting > 0
                                    ? Text::tr("Review the drawn pairs")
                                    : Text::tr("Done"));
    };
    QObject::connect(which, &QComboBox::currentIndexChanged, dialog, follow);
    QObject::connect(which, &QComboBox::currentIndexChanged, dialog, caption);
    QObject::connect(count, &QSpinBox::valueChanged, dialog, caption);
    which->setCurrentIndex(which->count() - 1);
    follow();
    caption();
    dialog->ask([=, &parts] {
        const Bulk& bulk = bulks.at(which->currentIndex());
        if (count->value() + bulk.waiting == 0) {
            return;
        }
        onProject(parts, Text::tr("Drawing pairs"),
                  [&parts, id = bulk.id, wanted = count->value()](
                      Project& project, const Author& author, const Progress& progress) {
                      if (wanted > 0) {
                          drawAudit(project, author, id, wanted, 0, progress);
                      }
                      return [&parts] { goOnAuditing(parts); };
                  });
    });
}

void showExchange(QWidget* parent, const QString& text) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Text::tr("Where this pair came from"));
    auto* view = new QPlainTextEdit(text);
    view->setReadOnly(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(view);
    layout->addWidget(buttons);
    dialog->resize(860, 600);
    dialog->open();
}

} // namespace

void goOnAuditing(const ReviewParts& parts) {
    onProject(parts, Text::tr("Finding the next pair"),
              [&parts](Project& project, const Author&, const Progress&) {
                  const std::optional<ClipRef> clip = clipToAudit(project);
                  return [&parts, clip, bulks = clip ? std::vector<Bulk>() : listBulks(project)] {
                      parts.showPairs();
                      parts.state.setFilter({.auditOnly = clip.has_value()});
                      clip ? parts.state.goTo(*clip) : askAudit(parts, bulks);
                  };
              });
}

void addBulkCommands(const ReviewParts& parts) {
    const auto showReply = [&] {
        const Selection pair{.videos = {parts.labels().video.name},
                             .pairIds = {parts.state.pair()->name}};
        onProject(parts, Text::tr("Reading the reply"),
                  [&parts, pair](Project& project, const Author&, const Progress&) {
                      return [&parts, found = exchangesOf(project, pair)] {
                          for (const Exchange& exchange : found) {
                              showExchange(parts.canvas.window(), exchange.text());
                          }
                      };
                  });
    };
    parts.commands.add(
        {"reply", Text::tr("Show the model's request and reply"), {}, {}, showReply, [&] {
             return parts.state.pair() && parts.state.pair()->reply
                        ? QString()
                        : Text::tr("Select a pair that a model has generated.");
         }});
    parts.commands.section(Text::tr("Pai&r"));
    parts.commands.add({"bulk",
                        Text::tr("Accept in bulk…"),
                        "Ctrl+B",
                        {},
                        [&] { askBulk(parts); },
                        parts.needsClip()});
    parts.commands.add({"audit",
                        Text::tr("Audit…"),
                        "Ctrl+Shift+B",
                        {},
                        [&] {
                            onProject(parts, Text::tr("Counting the audits"),
                                      [&parts](Project& project, const Author&, const Progress&) {
                                          return [&parts, bulks = listBulks(project)] {
                                              askAudit(parts, bulks);
                                          };
                                      });
                        },
                        parts.needsClip()});
}

} // namespace eagle
