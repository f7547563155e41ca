#include "core/services/engine.h"

#include "core/domain/error.h"
#include "core/platform/system.h"

#include <csignal>
#include <cstring>

namespace eagle {

Engine::Engine() {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    // By default OpenMP's idle threads spin for milliseconds, and starve whatever shares their
    // cores.
    environment.insert("GOMP_SPINCOUNT", environment.value("GOMP_SPINCOUNT", "1000"));
    process_.setProcessEnvironment(environment);
    const QString program = programBeside("eagle-engine");
    process_.start(program, {"serve"});
    if (!process_.waitForStarted(-1)) {
        throw Error(fill(Text::tr("The engine cannot be started: %1."), process_.errorString()),
                    {program}, Text::tr("Build it with packaging/run.sh."));
    }
}

Engine::~Engine() {
    process_.kill();
    process_.waitForFinished();
}

bool Engine::alive() {
    return process_.state() == QProcess::Running && !process_.waitForFinished(1);
}

void Engine::write(const protocol::Request& request) {
    const std::string line = protocol::encode(request);
    process_.write(line.data(), std::ssize(line));
    while (process_.bytesToWrite() > 0 && process_.waitForBytesWritten(1000)) {
    }
}

int Engine::send(protocol::Request::Body request) {
    if (process_.state() != QProcess::Running) {
        explainDeath();
    }
    write({++lastId_, std::move(request)});
    return lastId_;
}

std::optional<protocol::Event> Engine::receive() {
    if (!process_.canReadLine()) {
        process_.waitForReadyRead(20);
    }
    lastWords_ = (lastWords_ + process_.readAllStandardError()).right(600);
    if (process_.canReadLine()) {
        try {
            return protocol::decodeEvent(process_.readLine().toStdString());
        } catch (const std::exception& error) {
            throw Error(
                fill(Text::tr("The engine cannot be understood: %1"), QString(error.what())));
        }
    }
    if (process_.state() != QProcess::Running) {
        explainDeath();
    }
    return {};
}

void Engine::explainDeath() {
    const int code = process_.exitCode(); // After a crash, the signal.
    const bool crashed = process_.exitStatus() == QProcess::CrashExit;
    const QString how = !crashed ? fill(Text::tr("The engine ended with exit code %1."), code)
                        : code == SIGKILL
                            ? Text::tr("The engine was killed, perhaps because memory ran out.")
                            : fill(Text::tr("The engine died: %1."), QString(strsignal(code)));
    const QString words = QString(lastWords_ + process_.readAllStandardError()).simplified();
    throw Error(words.isEmpty() ? how : fill(Text::tr("%1 It said: %2"), how, words));
}

void Engine::await(int id, const Progress& progress, const Handler& handle) {
    const std::array stages{progress.part(0, 1, Text::tr("Loading the model")),
                            progress.part(0, 1, Text::tr("Reading the clip")),
                            progress.part(0, 1, Text::tr("Answering"))};
    try {
        while (true) {
            progress.check();
            const std::optional<protocol::Event> event = receive();
            const auto* working = event ? std::get_if<protocol::Working>(&event->body) : nullptr;
            // Whatever the engine is busy with, this request is waiting for it.
            if (working) {
                stages.at(static_cast<std::size_t>(working->stage)).report(working->fraction, 1);
            }
            if (!event || working || event->id != id) {
                continue;
            }
            if (const auto* failed = std::get_if<protocol::Failed>(&event->body)) {
                throw Error(QString::fromStdString(failed->reason));
            }
            if (std::holds_alternative<protocol::Done>(event->body)) {
                return;
            }
            if (handle) {
                handle(event->body);
            }
        }
    } catch (const Cancelled&) {
        write({id, protocol::Cancel{}});
        throw;
    }
}

} // namespace eagle
