#pragma once

// Drives the real window with keys and the mouse. Header-only, since the other tests do not link
// the window.

#include "app/workbench/document/jobs.h"
#include "app/workbench/review/canvas.h"
#include "app/workbench/review/timeline.h"
#include "app/workbench/shell/banner.h"
#include "app/workbench/shell/main_window.h"
#include "tests/support/test.h"

#include <QApplication>
#include <QSettings>
#include <QWindow>

namespace eagle::test {

struct WindowDriver {
    Scratch scratch;
    QString path = scratch.path("p.eagle");
    MainWindow window;

    /// On a new project with these files in it.
    explicit WindowDriver(const std::function<QStringList(const Scratch&)>& files) {
        Project::create(path);
        if (const QStringList paths = files(scratch); !paths.empty()) {
            Project project(path);
            importFiles(project, {"tester", true}, {paths});
        }
        window.setWindowState(Qt::WindowNoState);
        window.resize(1366, 740);
        window.show();
        window.openPaths({path});
        waitUntil([this] {
            return window.isActiveWindow() && state().document().overview().loaded &&
                   !state().travelling();
        });
        settle();
    }

    ReviewState& state() const { return *window.state(); }
    Player& player() const { return state().player(); }
    const Labels& labels() const { return state().labels(); }
    Canvas& canvas() const { return *window.findChild<Canvas*>(); }
    Timeline& timeline() const { return *window.findChild<Timeline*>(); }
    QString banner() const { return window.findChild<Banner*>()->text(); }
    int frame() const {
        return labels().footage.frameAt(player().position()).value_or(FrameNumber{-1}).value;
    }

    static void waitUntil(const std::function<bool()>& done) {
        if (!QTest::qWaitFor(done, 30'000)) {
            qFatal("The window never reached the awaited state");
        }
    }

    /// Until tasks are over, edits are saved and the playhead's picture is on screen.
    void settle() const {
        waitUntil([this] { return !window.tasks().busy() && !window.jobs().busy(); });
        state().document().whenSaved().wait();
        QCoreApplication::processEvents();
        waitUntil([this] {
            const Player::Shown& shown = player().shown();
            const bool picture = (!shown.image.isNull() && shown.sharp) || frame() < 0 ||
                                 !player().trouble().isEmpty();
            return player().playing() ||
                   (!state().travelling() && shown.time == player().position() && picture);
        });
    }

    /// Keys separated by spaces, such as "Tab Ctrl+T Return", each to whatever has the focus.
    void press(const QString& keys) const {
        for (const QString& name : keys.split(' ')) {
            const QKeyCombination key = QKeySequence(name)[0];
            QTest::keyClick(QGuiApplication::focusWindow(), key.key(), key.keyboardModifiers());
            settle();
        }
    }

    void type(const QString& text) const {
        for (const char letter : text.toLatin1()) {
            QTest::keyClick(QGuiApplication::focusWindow(), letter);
        }
        settle();
    }

    void drag(const QWidget& widget, QPointF from, QPointF to) const {
        const auto inWindow = [&](QPointF point) { return widget.mapTo(&window, point).toPoint(); };
        QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, inWindow(from));
        QTest::mouseMove(window.windowHandle(), inWindow((from + to) / 2));
        QTest::mouseMove(window.windowHandle(), inWindow(to));
        QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, inWindow(to));
        settle();
    }

    void click(const QWidget& widget, QPointF point) const { drag(widget, point, point); }
    /// In 0 to 1 of the picture.
    void dragOnVideo(QPointF from, QPointF to) const {
        drag(canvas(), canvas().view().toScreen(from), canvas().view().toScreen(to));
    }
    void goTo(Time time) const {
        player().seek(time);
        settle();
    }
    /// What is on the disk, which is what counts.
    Labels stored() const {
        settle();
        return loadLabels(Project(path), labels().video.id);
    }
};

} // namespace eagle::test
