#pragma once

// What every test file includes. A file NAME_test.cpp holds one Qt Test class and ends with
// EAGLE_TEST(ClassName) and its .moc include. `test_FOLDER NAME_test [Qt Test arguments]` runs it.

#include "core/domain/error.h"
#include "core/domain/time.h"

#include <QTemporaryDir>
#include <QTest>

#include <functional>
#include <memory>

namespace eagle::test {

bool registerTest(const char* file, std::unique_ptr<QObject> (*make)());

/// A path in the source tree.
QString sourcePath(const QString& relative);
/// A path under ../shared/data, which may be absent.
QString sharedData(const QString& relative);

/// A folder that goes away with the test.
class Scratch {
public:
    QString path(const QString& name = {}) const { return dir_.filePath(name); }
    /// Writes a file, with the folders that lead to it, and returns its path.
    QString write(const QString& name, const QByteArray& content) const;

private:
    QTemporaryDir dir_;
};

QByteArray readFile(const QString& path);
/// The text of the Error that `action` throws, or an empty string if it throws none.
QString errorOf(const std::function<void()>& action);

} // namespace eagle::test

template <>
inline char* QTest::toString(const eagle::Time& t) {
    return toString(eagle::secondsText(t));
}

#define EAGLE_TEST(Class)                                                                          \
    static const bool registered##Class = eagle::test::registerTest(                               \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

#define SKIP_WITHOUT_SHARED_DATA()                                                                 \
    if (!QFileInfo::exists(eagle::test::sharedData({}))) {                                         \
        QSKIP("../shared/data is absent");                                                         \
    }

#define COMPARE_NEAR(actual, expected, tolerance)                                                  \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                       \
             qPrintable(eagle::fill(QString("%1 is not %2"), double(actual), double(expected))))

#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const QString whole = QString() + (text); /* A copy: `text` may be part of a temporary. */ \
        QVERIFY2(whole.contains(part), qPrintable("got: " + whole));                               \
    } while (false)
