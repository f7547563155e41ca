#include "app/cli/verb.h"
#include "core/instruct/vocabulary.h"
#include "core/workflows/check.h"

namespace eagle::cli {

Verb synonymsVerb() {
    return {"synonyms",
            "List or change the words that the checks take for the same",
            {projectParameter,
             {"--add", Parameter::Several, "WORDS", "A group, such as \"hob, stove\""},
             {"--remove", Parameter::Several, "WORD", "Take this word out of every group"}},
            [](const Call& call) -> Reply {
                Project project(call.project());
                QList<QStringList> groups = synonymsIn(loadVocabulary(project));
                for (const QString& word : call.list("--remove")) {
                    for (QStringList& group : groups) {
                        group.removeAll(word.simplified().toLower());
                    }
                }
                for (const QString& words : call.list("--add")) {
                    if (synonymsIn(words).empty()) {
                        throw UsageError(
                            Text::tr("Give two or more words, with commas between them."),
                            {"--add"});
                    }
                    groups << synonymsIn(words);
                }
                if (call.has("--add") || call.has("--remove")) {
                    changeVocabulary(project, call.author, withSynonyms({}, groups));
                }
                const QString text = loadVocabulary(project);
                QJsonArray listed;
                for (const QStringList& group : synonymsIn(text)) {
                    listed << QJsonArray::fromStringList(group);
                }
                return {text.isEmpty() ? Text::tr("The project has no synonyms of its own.") : text,
                        {{"synonyms", listed}}};
            }};
}

} // namespace eagle::cli
