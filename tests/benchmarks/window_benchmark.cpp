// Times one thing in the real window and prints the samples, in milliseconds, as JSON.
// player.py runs it, once for each thing, so that every one starts cold.
//
//     window_benchmark PROJECT open [VIDEO] | forward | backward | jumps FRAME... | near FRAME... |
//     clips | play | edit

#include "app/workbench/review/canvas.h"
#include "app/workbench/shell/main_window.h"
#include "app/workbench/widgets/theme.h"
#include "core/platform/system.h"

#include <QApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

#include <iostream>

using namespace eagle;

namespace {

double nowMs() {
    return std::chrono::duration<double, std::milli>(
               std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

class Benchmark {
public:
    Benchmark(const QString& project, const QStringList& more) {
        window_.setWindowState(Qt::WindowNoState);
        window_.resize(1920, 1050);
        window_.openPaths(QStringList{project} + more);
        window_.show();
        // Queued, so that the time is taken after the window has been sent to the display.
        QObject::connect(
            window_.findChild<Canvas*>(), &Canvas::painted, &window_,
            [this](Time time, bool sharp) {
                paints_.push_back({nowMs(), sharp ? footage().frameAt(time)->value : -1});
            },
            Qt::QueuedConnection);
        runUntil([this] { return !paints_.empty(); });
        results["first_picture_at"] = paints_.front().at;
        window_.activateWindow();
        runUntil([this] { return window_.isActiveWindow(); });
    }

    QJsonObject results;

    void holdStepKey(int direction) {
        constexpr int steps = 2877; // Three clips.
        const int first = direction > 0 ? 0 : 3000;
        jumpTo(first);
        paints_.clear();
        const double start = nowMs();
        const auto due = [&](int step) { return start + step * 1000.0 / 30; };
        for (int step = 1; step <= steps; ++step) {
            runUntilTime(due(step));
            QTest::keyClick(window_.windowHandle(), direction > 0 ? Qt::Key_F : Qt::Key_D);
        }
        runUntilTime(nowMs() + 500);
        std::vector<double> delays(steps, 1e6); // A step that never reaches the screen is late.
        for (const Paint& paint : paints_) {
            if (const int step = (paint.frame - first) * direction; step >= 1 && step <= steps) {
                delays[step - 1] = std::min(delays[step - 1], paint.at - due(step));
            }
        }
        std::ranges::for_each(delays, [this](double delay) { add("step", delay); });
    }

    /// Each frame is far from the last, with a pause to look at it, as a person jumps.
    void jumpAround(const QStringList& frames, double firstLook) {
        runUntilTime(nowMs() + firstLook);
        for (const QString& frame : frames) {
            const double start = jumpTo(frame.toInt());
            add("preview", paints_.front().at - start);
            add("exact", paints_.back().at - start);
            runUntilTime(nowMs() + 400);
        }
    }

    void goThroughClips() {
        for (int clip = 1; clip < std::min(40, state().labels().clipCount()); ++clip) {
            runUntilTime(nowMs() + 1000);
            const int frame = footage().frameAt(clip * 16s)->value;
            const double start = nowMs();
            paints_.clear();
            QTest::keyClick(window_.windowHandle(), Qt::Key_PageDown);
            runUntil([&] { return !paints_.empty() && paints_.back().frame == frame; });
            add("next_clip", paints_.back().at - start);
        }
    }

    /// Plays 48 s while recording what the sound server puts out. The footage beeps once a second.
    void play() {
        constexpr double samplesPerMs = 48;
        std::vector<double> beeps;
        QProcess recorder;
        QObject::connect(&recorder, &QProcess::readyRead, [&] {
            const QByteArray bytes = recorder.read(recorder.bytesAvailable() / 2 * 2);
            const std::span samples(reinterpret_cast<const std::int16_t*>(bytes.constData()),
                                    bytes.size() / 2);
            const auto loud =
                std::ranges::find_if(samples, [](std::int16_t sample) { return sample > 8000; });
            if (loud != samples.end() && (beeps.empty() || nowMs() > beeps.back() + 500)) {
                beeps.push_back(nowMs() - double(samples.end() - loud) / samplesPerMs);
            }
        });
        recorder.start("parec", {"--device=@DEFAULT_MONITOR@", "--format=s16le", "--rate=48000",
                                 "--channels=1", "--latency-msec=4"});
        runUntilTime(nowMs() + 2500);
        state().setLooping(false);
        paints_.clear();
        QTest::keyClick(window_.windowHandle(), Qt::Key_Space);
        runUntil([this] { return state().player().position() >= 48s; });
        QTest::keyClick(window_.windowHandle(), Qt::Key_Space);
        recorder.kill();
        recorder.waitForFinished();

        std::map<int, double> shownAt;
        for (const Paint& paint : paints_) {
            shownAt.try_emplace(paint.frame, paint.at);
        }
        results["dropped_share"] =
            1 - double(shownAt.size()) / (shownAt.rbegin()->first - shownAt.begin()->first + 1);
        for (int second = 1; second < std::min<int>(48, beeps.size()); ++second) {
            const auto shown = shownAt.lower_bound(footage().frameAt(second * 1s)->value);
            add("picture_after_sound",
                shown->second -
                    (1000 * toSeconds(footage().timeOf({shown->first})) - 1000.0 * second) -
                    beeps[second]);
        }
    }

    /// Confirms a box as a key, on frame after frame.
    void edit() {
        QTest::keyClick(window_.windowHandle(), Qt::Key_Tab);
        for (int frame = 100; frame < 300; ++frame) {
            jumpTo(frame);
            runUntilTime(nowMs() + 150);
            paints_.clear();
            const double start = nowMs();
            QTest::keyClick(window_.windowHandle(), Qt::Key_K);
            auto saved = std::async(std::launch::async, [saved = state().document().whenSaved()] {
                saved.wait();
                return nowMs();
            });
            runUntil([this] { return !paints_.empty(); });
            add("edit_shown", paints_.front().at - start);
            add("edit_durable", saved.get() - start);
        }
    }

private:
    struct Paint {
        double at = 0;
        int frame = 0; ///< -1 for an enlarged thumbnail.
    };

    ReviewState& state() const { return *window_.state(); }
    const Footage& footage() const { return state().labels().footage; }
    void add(const QString& name, double sample) {
        results[name] = results[name].toArray() << sample;
    }

    static void runUntil(const std::function<bool()>& done) {
        while (!done()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    }

    static void runUntilTime(double time) {
        QTimer wake;
        wake.setTimerType(Qt::PreciseTimer);
        wake.start(std::max(1, int(time - nowMs())));
        QObject::connect(&wake, &QTimer::timeout, [&wake] { wake.setInterval(0); });
        runUntil([time] { return nowMs() >= time; });
    }

    /// Returns when it started. Leaves in `paints_` the new pictures up to the exact one.
    double jumpTo(int frame) {
        const int old = footage().frameAt(state().player().shown().time)->value;
        paints_.clear();
        const double start = nowMs();
        state().player().seek(footage().timeOf({frame}));
        runUntil([&] { return !paints_.empty() && paints_.back().frame == frame; });
        std::erase_if(paints_,
                      [&](const Paint& paint) { return paint.frame == old && old != frame; });
        return start;
    }

    MainWindow window_;
    std::vector<Paint> paints_;
};

} // namespace

int main(int argc, char** argv) {
    reuseLargeAllocations();
    QApplication::setOrganizationName("eagle-benchmark");
    const QApplication application(argc, argv);
    applyTheme(Theme::Dark);
    const QStringList arguments = QApplication::arguments();
    const QString what = arguments.value(2);
    Benchmark benchmark(arguments.value(1), what == u"open" ? arguments.mid(3) : QStringList());
    if (what == u"forward" || what == u"backward") {
        benchmark.holdStepKey(what == u"forward" ? 1 : -1);
    } else if (what == u"jumps" || what == u"near") {
        benchmark.jumpAround(arguments.mid(3), what == u"near" ? 4000 : 0);
    } else if (what == u"clips") {
        benchmark.goThroughClips();
    } else if (what == u"play") {
        benchmark.play();
    } else if (what == u"edit") {
        benchmark.edit();
    }
    std::cout << QJsonDocument(benchmark.results).toJson(QJsonDocument::Compact).constData()
              << '\n';
}
