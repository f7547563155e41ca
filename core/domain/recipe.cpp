#include "core/domain/recipe.h"

#include <QRegularExpression>

namespace eagle {
namespace {

/// Each word with a space before it, and without the endings by which a plural differs.
QString taskKey(const QString& task) {
    static const QRegularExpression separators(R"([^\p{L}\p{N}]+)");
    static const QRegularExpression ending("(?<=..)(ies|ie|y|es|e|(?<!s)s)$");
    QString key;
    for (QString word : task.toCaseFolded().split(separators, Qt::SkipEmptyParts)) {
        key += ' ' + word.remove(ending);
    }
    return key;
}

} // namespace

bool isSameTask(const QString& a, const QString& b) {
    return taskKey(a) == taskKey(b);
}

const Recipes::value_type* recipeFor(const QString& task, const Recipes& recipes) {
    const QString key = recipes.empty() ? QString() : taskKey(task);
    if (key.isEmpty()) {
        return nullptr;
    }
    QList<const Recipes::value_type*> endingAlike;
    for (const auto& recipe : recipes) {
        const QString title = taskKey(recipe.first);
        if (title == key) {
            return &recipe;
        }
        if (title.endsWith(key)) {
            endingAlike << &recipe;
        }
    }
    return endingAlike.size() == 1 ? endingAlike.front() : nullptr;
}

QString stepText(int number, const QStringList& recipe) {
    return recipe.value(number - 1, "step " + QString::number(number));
}

int standInNumber(const QString& text) {
    return text.startsWith(u"step ") ? int(QStringView(text).sliced(5).toUShort()) : 0;
}

} // namespace eagle
