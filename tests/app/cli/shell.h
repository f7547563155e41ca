#pragma once

#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace eagle::test {

/// Runs `eagle` in a scratch folder, with --json.
class Shell : public QObject {
protected:
    struct Outcome {
        int code = -1;
        QJsonObject json;
        QString errors;
    };

    Outcome run(const QString& line) const {
        QProcess process;
        start(process, line);
        return outcomeOf(process);
    }

    void start(QProcess& process, const QString& line) const {
        process.setWorkingDirectory(scratch_->path());
        process.start(EAGLE_PROGRAM, QProcess::splitCommand(line) << "--json");
    }

    static Outcome outcomeOf(QProcess& process) {
        process.waitForFinished(120'000);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                QJsonDocument::fromJson(process.readAllStandardOutput()).object(),
                process.readAllStandardError()};
    }

    QJsonValue ok(const QString& line, const QString& field = {}) const {
        const Outcome outcome = run(line);
        if (outcome.code != 0 || outcome.json.empty()) {
            QTest::qFail(qPrintable(line + ": " + outcome.errors), __FILE__, __LINE__);
        }
        return field.isEmpty() ? QJsonValue(outcome.json) : outcome.json[field];
    }

    std::optional<Scratch> scratch_;
};

} // namespace eagle::test
