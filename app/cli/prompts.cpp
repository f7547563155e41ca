#include "app/cli/verb.h"
#include "core/workflows/writing.h"

#include <QTextStream>

namespace eagle::cli {
namespace {

QJsonObject promptJson(const PromptVersion& prompt) {
    return {{"name", prompt.name},
            {"version", prompt.version},
            {"author", prompt.author},
            {"made", prompt.made.toString(Qt::ISODate)},
            {"text", prompt.text}};
}

} // namespace

Verb promptsVerb() {
    return {"prompts",
            "List, show and change the prompts that models write pairs by",
            {projectParameter,
             {"NAME", Parameter::Optional, "", "Show this one: default, NAME or NAME@VERSION"},
             {"--set", Parameter::Optional, "FILE", "Make this file's text its next version"}},
            [](const Call& call) -> Reply {
                Project project(call.project());
                if (call.has("--set")) {
                    QFile file(call.text("--set"));
                    if (!file.open(QIODevice::ReadOnly | QIODevice::Text)) {
                        throw Error(file.errorString() + '.', {file.fileName()});
                    }
                    const PromptVersion saved = changePrompt(
                        project, call.author, call.has("NAME") ? call.text("NAME") : "default",
                        QTextStream(&file).read(1 << 20));
                    return {fill(Text::tr("It is %1@%2."), saved.name, saved.version),
                            promptJson(saved)};
                }
                if (call.has("NAME")) {
                    const PromptVersion prompt = findPrompt(project, call.text("NAME"));
                    return {prompt.text, promptJson(prompt)};
                }
                QStringList lines;
                QJsonArray prompts;
                for (const PromptVersion& prompt : listPrompts(project)) {
                    lines << fill(QString("%1@%2\t%3\t%4"), prompt.name, prompt.version,
                                  prompt.made.toString("yyyy-MM-dd hh:mm"), prompt.author);
                    prompts << promptJson(prompt);
                }
                return {lines.empty()
                            ? Text::tr("The project has used no prompt yet. “default” is built in.")
                            : lines.join('\n'),
                        {{"prompts", prompts}}};
            }};
}

} // namespace eagle::cli
