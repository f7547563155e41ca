#include "app/workbench/review/side_panels.h"
#include "app/workbench/widgets/theme.h"
#include "core/instruct/clip_context.h"

#include <QScrollBar>
#include <QTextBrowser>

namespace eagle {
namespace {

void writeContext(QTextBrowser& view, const ReviewState& state) {
    const ClipContext context = clipContext(state.labels(), state.clip().clip);
    const int scrolled = view.verticalScrollBar()->value();
    view.clear();
    QTextCursor cursor(view.document());
    cursor.beginEditBlock();
    const auto section = [&](const QString& title, const QStringList& lines) {
        QTextCharFormat heading;
        heading.setFontWeight(QFont::DemiBold);
        heading.setForeground(Colours::of(view.palette()).muted);
        cursor.insertText(title + '\n', heading);
        cursor.insertText((lines.empty() ? Text::tr("None") : lines.join('\n')) + "\n\n", {});
    };
    const auto inOneLine = [](const std::vector<Action>& actions) {
        return actions.empty() ? QStringList() : QStringList{textsOf(actions).join(", ")};
    };
    QStringList current;
    for (const Action& action : context.current) {
        current << detailedText(action);
    }
    QStringList trajectories;
    for (const Trajectory& trajectory : context.trajectories) {
        trajectories << trajectory.label + ": " + pointsText(trajectory) + '\n';
    }
    const double reach = toSeconds(state.labels().rules.context);
    const Video& video = state.labels().video;
    if (state.labels().isRedacted(context.clip)) {
        section(Text::tr("Redacted"),
                {Text::tr("The publisher has blanked some or all of this clip.")});
    }
    if (!video.task.isEmpty()) {
        section(Text::tr("Task"), {video.task});
    }
    section(fill(Text::tr("Past %1 seconds"), reach), inOneLine(context.past));
    section(Text::tr("Current"), current);
    section(fill(Text::tr("Future %1 seconds"), reach), inOneLine(context.future));
    QStringList recipe;
    for (const QString& step : state.labels().recipe) {
        recipe << fill(QString("%1. %2"), recipe.size() + 1, step);
    }
    if (!recipe.empty()) {
        section(Text::tr("Recipe"), recipe);
    }
    if (!video.skippedSteps.empty()) {
        section(Text::tr("Skipped steps"), video.skippedSteps);
    }
    section(Text::tr("Trajectories [second, x, y]"), trajectories);
    cursor.endEditBlock();
    view.verticalScrollBar()->setValue(scrolled);
}

} // namespace

QWidget* contextPanel(ReviewState& state) {
    auto* view = new QTextBrowser;
    view->setObjectName("context");
    view->setFocusPolicy(Qt::NoFocus);
    view->setFrameShape(QFrame::NoFrame);
    view->document()->setDocumentMargin(10);
    view->document()->setUndoRedoEnabled(false);
    QObject::connect(&state, &ReviewState::changed, view,
                     whenVisible(view, [view, &state] { writeContext(*view, state); }));
    return view;
}

} // namespace eagle
