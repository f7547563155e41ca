#include "app/workbench/writing/writing_commands.h"

#include "app/workbench/models/models.h"
#include "app/workbench/review/review_state.h"
#include "app/workbench/widgets/commands.h"
#include "app/workbench/writing/writer_form.h"
#include "app/workbench/writing/writing_dialog.h"

namespace eagle {

void addWritingCommands(Commands& commands, ReviewState& state, Models& models) {
    const auto needsClip = [&] {
        return state.duration() > 0s ? QString() : Text::tr("Import videos or labels first.");
    };
    const auto setUp = [&] {
        models.refresh();
        (new WritingDialog(models, state))->open();
    };
    const auto again = [&, setUp](const QString& title, const QStringList& pairIds) {
        if (!WriterForm::isSetUp()) {
            setUp();
            return;
        }
        WritingRequest request = WriterForm(models).request();
        request.selection = {.videos = {state.labels().video.name},
                             .clips = {state.clip().clip},
                             .pairIds = pairIds};
        request.prompt = WritingDialog::lastPrompt(state.document());
        request.redo = WritingRequest::Redo::Anyway;
        startWriting(models, state.document(),
                     fill(title, state.labels().video.name, state.clip().clip,
                          writerName(request).section('/', -1)),
                     request.arguments());
    };
    commands.add(
        {"write", Text::tr("Generate pairs with a model…"), "Ctrl+Alt+G", {}, setUp, needsClip});
    commands.confineTo(Text::tr("Review"));
    commands.add({"writeClip",
                  Text::tr("Have it write this clip's pairs again"),
                  "Alt+Shift+W",
                  {},
                  [again] { again(Text::tr("%1:%2: pairs by %3"), {}); },
                  needsClip});
    commands.add({"writePair",
                  Text::tr("Have it write the selected pair again"),
                  "Alt+W",
                  {},
                  [&, again] { again(Text::tr("%1:%2: one pair by %3"), {state.pair()->name}); },
                  [&] { return state.pair() ? QString() : Text::tr("No pair is selected."); }});
    commands.confineTo({});
}

} // namespace eagle
