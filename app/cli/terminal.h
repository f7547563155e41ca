#pragma once

#include "core/domain/time_left.h"

#include <QJsonObject>

namespace eagle::cli {

/// All that `eagle` prints. Users' and models' text cannot send commands to a terminal through it.
class Terminal {
public:
    /// One line of the errors, rewritten in place, if they go to a terminal and the task takes a
    /// while.
    void showProgress(const QString& stage, double fraction);
    /// To the output, at once, with no newline added.
    void print(const QString& text);
    void printJson(const QJsonObject& object);
    /// A line to the errors.
    void remark(const QString& text);
    /// Whether all the output has been written.
    bool flush();

private:
    void clearProgress();

    std::chrono::steady_clock::time_point next_ =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(400);
    TimeLeft left_;
    bool progressShown_ = false;
    bool inLine_ = false;
};

} // namespace eagle::cli
