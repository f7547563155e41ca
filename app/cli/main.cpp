#include "app/cli/verb.h"
#include "core/platform/system.h"

#include <QJsonDocument>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <iostream>

namespace eagle::cli {
namespace {

enum ExitCode { Success, Failure, WrongUsage };

/// A label or a file's name must not be able to send commands to a terminal.
void printLine(std::ostream& out, QString text) {
    std::ranges::replace_if(
        text,
        [](QChar c) { return c.category() == QChar::Other_Control && c != u'\n' && c != u'\t'; },
        QChar(u' '));
    out << text.toStdString() << '\n';
}

void printJson(const QJsonObject& object) {
    std::cout << QJsonDocument(object).toJson(QJsonDocument::Compact).constData() << '\n';
}

/// One line on a terminal, rewritten in place, for tasks that take a while.
class ProgressLine {
public:
    void show(const QString& stage, double fraction) {
        const auto now = std::chrono::steady_clock::now();
        if (now < next_) {
            return;
        }
        next_ = now + 200ms;
        shown_ = true;
        const double left = std::chrono::duration<double>(now - start_).count() * (1 - fraction) /
                            std::max(fraction, 1e-3);
        const QString line =
            fill(QString("%1% %2"), int(100 * fraction), stage.simplified().left(50)) +
            (fraction > 0.03 ? fill(Text::tr(", %1 s left"), qRound(left)) : QString());
        std::cerr << "\r\33[K" << line.toStdString() << std::flush;
    }
    void clear() const { std::cerr << (shown_ ? "\r\33[K" : ""); }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point next_ =
        errorsGoToTerminal() ? start_ + 400ms : std::chrono::steady_clock::time_point::max();
    bool shown_ = false;
};

void declare(CLI::App& app, const Verb& verb) {
    CLI::App* command = app.add_subcommand(verb.name, verb.help);
    for (const Parameter& parameter : verb.parameters) {
        if (parameter.kind == Parameter::Flag) {
            command->add_flag(parameter.name)->description(parameter.help);
            continue;
        }
        CLI::Option* option = command->add_option(parameter.name)
                                  ->description(parameter.help)
                                  ->type_name(parameter.value);
        option->required(parameter.kind == Parameter::Required ||
                         parameter.kind == Parameter::AtLeastOne);
        if (parameter.kind == Parameter::Several) {
            option->take_all();
        } else if (parameter.kind == Parameter::AtLeastOne) {
            option->expected(1, -1)->allow_extra_args();
        }
    }
    command->add_flag("--json")->description("Print one JSON object");
}

Reply call(const CLI::App& command, const Verb& verb, const Progress& progress) {
    Call call{{}, progress, {userName(), true}, command.count("--json") > 0};
    for (const Parameter& parameter : verb.parameters) {
        for (const std::string& value : command.get_option(parameter.name)->results()) {
            call.values[parameter.name] << QString::fromStdString(value);
        }
    }
    return verb.run(call);
}

int run(int argc, char** argv, const std::stop_token& stop) {
    const std::vector<Verb> verbs{newVerb(),      demoVerb(),     importVerb(), relinkVerb(),
                                  removeVerb(),   settingsVerb(), statsVerb(),  clipsVerb(),
                                  showVerb(),     frameVerb(),    trackVerb(),  editVerb(),
                                  generateVerb(), pairsVerb(),    reviewVerb(), markVerb(),
                                  historyVerb(),  undoVerb(),     redoVerb(),   exportVerb()};
    CLI::App app("EAGLE Workbench from the command line. Times are seconds.", "eagle");
    app.set_version_flag("--version", EAGLE_VERSION);
    app.require_subcommand(0, 1);
    for (const Verb& verb : verbs) {
        declare(app, verb);
    }
    const bool json = std::count(argv, argv + argc, std::string_view("--json")) > 0;
    ProgressLine line;
    const auto fail = [&](const QString& message, ExitCode code) {
        line.clear();
        printLine(std::cerr, "eagle: " + message);
        if (json) {
            printJson({{"error", message}});
        }
        return code;
    };
    try {
        app.parse(argc, argv);
        const auto verb = std::ranges::find_if(
            verbs, [&](const Verb& each) { return app.got_subcommand(each.name); });
        if (verb == verbs.end()) {
            std::cerr << app.help();
            return fail(Text::tr("Say what to do."), WrongUsage);
        }
        Reply reply = call(
            *app.get_subcommand(verb->name), *verb,
            {[&](const QString& stage, double fraction) { line.show(stage, fraction); }, stop});
        line.clear();
        QJsonArray notices;
        for (const Notice& notice : reply.notices) {
            printLine(std::cerr, notice.text());
            notices << QJsonObject{{"message", notice.text()},
                                   {"file", notice.place.file},
                                   {"line", notice.place.line
                                                ? QJsonValue(qint64(*notice.place.line))
                                                : QJsonValue()}};
        }
        if (!notices.empty()) {
            reply.json["notices"] = notices;
        }
        json ? printJson(reply.json) : printLine(std::cout, reply.text);
        return std::cout.flush() ? Success : Failure;
    } catch (const CLI::Success& helpOrVersion) {
        return app.exit(helpOrVersion);
    } catch (const CLI::ParseError& error) {
        return fail(fill(Text::tr("%1. Add --help to see the usage."), QString(error.what())),
                    WrongUsage);
    } catch (const UsageError& error) {
        return fail(error.text(), WrongUsage);
    } catch (const std::exception& error) {
        return fail(error.what(), Failure);
    }
}

} // namespace
} // namespace eagle::cli

int main(int argc, char** argv) try {
    const std::stop_token stop = eagle::stopOnInterrupt();
    eagle::surviveFileSizeLimit();
    eagle::reuseLargeAllocations();
    int programNameOnly = 1; // Qt would take options of its own out of the arguments.
    const QCoreApplication application(programNameOnly, argv);
    return eagle::cli::run(argc, argv, stop);
} catch (const std::exception& error) {
    std::cerr << "eagle: " << error.what() << '\n';
    return eagle::cli::Failure;
}
