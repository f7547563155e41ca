#pragma once

// What a verb of `eagle` is. Each parses its arguments, calls one workflow and words the result.
// Only main.cpp sees the argument parser, which is slow to compile.

#include "core/domain/error.h"
#include "core/store/step.h"
#include "core/workflows/selection.h"

#include <QJsonArray>
#include <QJsonObject>

namespace eagle::cli {

struct Parameter {
    enum Kind { Flag, Optional, Required, Several, AtLeastOne };

    const char* name; ///< "--name" for an option, "NAME" for a positional argument.
    Kind kind;
    const char* value; ///< What the help shows for an option's value.
    const char* help;
};
using Parameters = std::vector<Parameter>;

constexpr Parameter projectParameter{"P", Parameter::Required, "", "The project file"};
constexpr Parameter backgroundParameter{"--background", Parameter::Flag, "",
                                        "Run it as a job, which outlives this shell"};
constexpr Parameter fpsParameter{"--fps", Parameter::Optional, "N",
                                 "The frames a second of a folder of frames: 30, or 30000/1001"};
/// `own` and then the options that select videos and clips, and with `ofPairs` also pairs.
Parameters withSelection(Parameters own, bool ofPairs);

/// The command line is wrong, whatever the project holds: exit code 2.
class UsageError : public Error {
public:
    using Error::Error;
};

/// One call's arguments. The getters throw UsageError for a value that does not parse.
struct Call {
    std::map<std::string, QStringList> values;
    Progress progress;
    Author author;
    bool json = false; ///< Whether the reply's JSON is printed rather than its text.
    /// For output that cannot wait for the reply.
    std::function<void(const QString&)> print;

    bool has(const char* name) const { return values.contains(name); }
    QStringList list(const char* name) const;
    QString text(const char* name) const { return list(name).value(0); }
    std::optional<Time> time(const char* name) const;
    std::optional<double> number(const char* name) const;
    std::optional<double> fps() const;
    std::optional<int> count(const char* name) const;
    std::optional<int> positive(const char* name) const;
    /// In lower case. It must be one of `words` if it is given.
    QString oneOf(const char* name, const QStringList& words) const;
    QString project() const { return text(projectParameter.name); }
    Selection selection() const;

    template <typename Value>
    static Value word(const QString& text, std::optional<Value> (*parse)(const QString&),
                      const char* choices) {
        if (const auto value = parse(text)) {
            return *value;
        }
        throw UsageError(fill(Text::tr("“%1” is none of %2."), text, QString(choices)));
    }
};

struct Reply {
    QString text;     ///< For people.
    QJsonObject json; ///< For --json.
    std::vector<Notice> notices;
};

struct Verb {
    const char* name;
    const char* help;
    Parameters parameters;
    Reply (*run)(const Call& call);
};

/// "P01_01:3"
std::pair<QString, int> parseClipName(const QString& text);
/// Throws Error, listing the others, if the video has no track of this visible id.
const Track& requireTrack(const Labels& labels, const QString& name);
QJsonArray leftOutJson(const std::map<QString, std::int64_t>& countsByReason);
QJsonObject pairJson(const Pair& pair, bool stale);
QString pairText(const Pair& pair, bool stale);

Verb newVerb();
Verb demoVerb();
Verb importVerb();
Verb relinkVerb();
Verb removeVerb();
Verb settingsVerb();
Verb splitVerb();
Verb assignVerb();
Verb sampleVerb();
Verb statsVerb();
Verb clipsVerb();
Verb showVerb();
Verb frameVerb();
Verb trackVerb();
Verb editVerb();
Verb generateVerb();
Verb promptsVerb();
Verb repliesVerb();
Verb keyVerb();
Verb auditVerb();
Verb pairsVerb();
Verb reviewVerb();
Verb markVerb();
Verb historyVerb();
Verb undoVerb();
Verb redoVerb();
Verb exportVerb();
Verb checkVerb();
Verb synonymsVerb();
Verb modelsVerb();
Verb askVerb();
Verb inferVerb();
Verb answersVerb();
Verb jobsVerb();

} // namespace eagle::cli
