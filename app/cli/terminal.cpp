#include "app/cli/terminal.h"

#include "core/domain/text.h"
#include "core/platform/system.h"

#include <QJsonDocument>

#include <iostream>

namespace eagle::cli {
namespace {

std::string harmless(QString text) {
    std::ranges::replace_if(
        text,
        [](QChar c) { return c.category() == QChar::Other_Control && c != u'\n' && c != u'\t'; },
        QChar(u' '));
    return text.toStdString();
}

} // namespace

void Terminal::showProgress(const QString& stage, double fraction) {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) {
        return;
    }
    next_ = now + std::chrono::milliseconds(200);
    if (errorsGoToTerminal() && !inLine_) {
        const std::optional<int> left = left_.at(fraction);
        progressShown_ = true;
        std::cerr << "\r\33[K"
                  << harmless(
                         fill(QString("%1% %2"), int(100 * fraction), stage.simplified().left(50)) +
                         (left ? ", " + TimeLeft::text(*left) : QString()))
                  << std::flush;
    }
}

void Terminal::clearProgress() {
    std::cerr << (std::exchange(progressShown_, false) ? "\r\33[K" : "");
}

void Terminal::print(const QString& text) {
    clearProgress();
    std::cout << harmless(text) << std::flush;
    inLine_ = text.isEmpty() ? inLine_ : !text.endsWith('\n');
}

void Terminal::printJson(const QJsonObject& object) {
    clearProgress();
    std::cout << QJsonDocument(object).toJson(QJsonDocument::Compact).constData() << '\n';
}

void Terminal::remark(const QString& text) {
    print(inLine_ ? "\n" : "");
    std::cerr << harmless(text) << '\n';
}

bool Terminal::flush() {
    clearProgress();
    return static_cast<bool>(std::cout.flush());
}

} // namespace eagle::cli
