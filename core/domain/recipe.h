#pragma once

#include <QStringList>

#include <map>

namespace eagle {

/// The steps of each task, by the recipe's title.
using Recipes = std::map<QString, QStringList>;

/// Whether two names are of one task, whatever their letter case, punctuation and plurals.
bool isSameTask(const QString& a, const QString& b);

/// The recipe of that name, or else the only one whose title ends in it, as "Pour-over Coffee" does
/// in "coffee". Null if there is none.
const Recipes::value_type* recipeFor(const QString& task, const Recipes& recipes);

/// The words of step `number`, counted from 1. "step 4" stands in while the recipe lacks it.
QString stepText(int number, const QStringList& recipe);
/// 4 for "step 4", and 0 for any other text.
int standInNumber(const QString& text);

} // namespace eagle
