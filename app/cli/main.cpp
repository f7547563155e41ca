#include "app/cli/model_options.h"
#include "app/cli/terminal.h"
#include "app/cli/verb.h"
#include "core/jobs/job_process.h"
#include "core/platform/system.h"
#include "core/services/endpoint.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <iostream>

namespace eagle::cli {
namespace {

enum ExitCode { Success, Failure, WrongUsage };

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

Reply inBackground(const Call& call, QStringList arguments) {
    arguments.removeOne(backgroundParameter.name);
    arguments.removeOne("--json");
    if (call.has(projectParameter.name)) {
        const Project checked(call.project());
    }
    // What is plainly wrong is said here, and not in a log.
    call.selection();
    if (call.has("--endpoint")) { // Nor may a key that was typed in the wrong place reach the job's
                                  // record.
        Endpoint::at(call.text("--endpoint"), {}).findKey(call.text("--key-env"));
    } else {
        ModelFiles::find(modelChoiceOf(call).model);
    }
    samplingOf(call);
    const QString id = startJob("eagle " + arguments.join(' '), call.project(), arguments);
    return {fill(Text::tr("Started job %1. “eagle jobs” shows how it goes."), id), {{"job", id}}};
}

class Program {
public:
    Program(int argc, char** argv, std::stop_token stop)
        : arguments_(argv + 1, argv + argc), stop_(std::move(stop)) {}

    int run(int argc, char** argv) {
        const std::vector<Verb> verbs{
            newVerb(),      demoVerb(),    importVerb(),  relinkVerb(),   removeVerb(),
            settingsVerb(), splitVerb(),   assignVerb(),  sampleVerb(),   statsVerb(),
            clipsVerb(),    showVerb(),    frameVerb(),   trackVerb(),    editVerb(),
            generateVerb(), promptsVerb(), repliesVerb(), keyVerb(),      pairsVerb(),
            reviewVerb(),   auditVerb(),   markVerb(),    historyVerb(),  undoVerb(),
            redoVerb(),     exportVerb(),  checkVerb(),   synonymsVerb(), modelsVerb(),
            askVerb(),      inferVerb(),   answersVerb(), jobsVerb()};
        CLI::App app("EAGLE Workbench from the command line. Times are seconds.", "eagle");
        app.set_version_flag("--version", EAGLE_VERSION);
        app.require_subcommand(0, 1);
        for (const Verb& verb : verbs) {
            declare(app, verb);
        }
        try {
            app.parse(argc, argv);
            const auto verb = std::ranges::find_if(
                verbs, [&](const Verb& each) { return app.got_subcommand(each.name); });
            if (verb == verbs.end()) {
                std::cerr << app.help();
                return fail(Text::tr("Say what to do."), WrongUsage);
            }
            const Call call = callOf(*app.get_subcommand(verb->name), *verb);
            return succeed(call.has(backgroundParameter.name) ? inBackground(call, arguments_)
                                                              : verb->run(call));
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

private:
    Call callOf(const CLI::App& command, const Verb& verb) {
        const auto report = [this](const QString& stage, double fraction) {
            job_ ? job_->report(stage, fraction) : terminal_.showProgress(stage, fraction);
        };
        Call call{{},
                  {report, stop_, [this](const QString& sentences) { tell({sentences}); }},
                  {userName(), true},
                  json_,
                  [this](const QString& text) { terminal_.print(text); }};
        for (const Parameter& parameter : verb.parameters) {
            for (const std::string& value : command.get_option(parameter.name)->results()) {
                call.values[parameter.name] << QString::fromStdString(value);
            }
        }
        return call;
    }

    void tell(const Notice& notice) {
        terminal_.remark(notice.text());
        notices_ << QJsonObject{
            {"message", notice.text()},
            {"file", notice.place.file},
            {"line", notice.place.line ? QJsonValue(qint64(*notice.place.line)) : QJsonValue()}};
    }

    int succeed(Reply reply) {
        for (const Notice& notice : reply.notices) {
            tell(notice);
        }
        if (!notices_.empty()) {
            reply.json["notices"] = notices_;
        }
        json_ ? terminal_.printJson(reply.json)
              : terminal_.print(reply.text.isEmpty() ? "" : reply.text + '\n');
        if (job_) {
            job_->end(Job::State::Done, reply.text);
        }
        return terminal_.flush() ? Success : Failure;
    }

    int fail(const QString& message, ExitCode code) {
        terminal_.remark("eagle: " + message);
        if (json_) {
            terminal_.printJson({{"error", message}});
        }
        if (job_) {
            job_->end(stop_.stop_requested() ? Job::State::Stopped : Job::State::Failed, message);
        }
        return code;
    }

    QStringList arguments_;
    bool json_ = arguments_.mid(0, arguments_.indexOf("--")).contains("--json");
    std::stop_token stop_;
    std::unique_ptr<JobProcess> job_ = JobProcess::ofThisProcess();
    Terminal terminal_;
    QJsonArray notices_;
};

} // namespace
} // namespace eagle::cli

int main(int argc, char** argv) try {
    const std::stop_token stop = eagle::stopOnInterrupt();
    eagle::surviveFileSizeLimit();
    eagle::reuseLargeAllocations();
    int programNameOnly = 1; // Qt would take options of its own out of the arguments.
    const QCoreApplication application(programNameOnly, argv);
    return eagle::cli::Program(argc, argv, stop).run(argc, argv);
} catch (const std::exception& error) {
    std::cerr << "eagle: " << error.what() << '\n';
    return eagle::cli::Failure;
}
