#include "app/workbench/shell/main_window.h"
#include "app/workbench/widgets/icons.h"
#include "app/workbench/widgets/theme.h"
#include "core/platform/system.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QSettings>

int main(int argc, char** argv) {
    using namespace eagle;
    const std::stop_token interrupted = stopOnInterrupt();
    surviveFileSizeLimit();
    reuseLargeAllocations();
    QApplication::setOrganizationName("eagle");
    QApplication::setApplicationName("eagle-workbench");
    QApplication::setApplicationVersion(EAGLE_VERSION);
    const QApplication application(argc, argv);
    const std::stop_callback quit(
        interrupted, [] { QMetaObject::invokeMethod(qApp, [] { QApplication::exit(); }); });

    QCommandLineParser parser;
    parser.setApplicationDescription(Text::tr("Review and correct first-person video clips. With "
                                              "no arguments, it opens the last project."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"demo", Text::tr("Open the demo, creating it the first time.")});
    parser.addPositionalArgument(
        "paths", Text::tr("A project, and videos, label files or folders to import."), "[PATH...]");
    parser.process(application);

    applyTheme(QSettings().value("lightTheme").toBool() ? Theme::Light : Theme::Dark);
    QApplication::setWindowIcon(icon("bounding-box", Colours::of(QApplication::palette()).accent));
    MainWindow window;
    const QString last = QSettings().value("lastProject").toString();
    if (parser.isSet("demo")) {
        window.openDemo();
    } else if (!parser.positionalArguments().empty()) {
        window.openPaths(parser.positionalArguments());
    } else if (QFileInfo::exists(last)) {
        window.openPaths({last});
    }
    window.show();
    return QApplication::exec();
}
