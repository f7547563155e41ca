#pragma once

// What datasets say apart from any one video of the project. Each map is by name.

#include "core/domain/recipe.h"
#include "core/domain/video.h"
#include "core/store/project.h"

#include <map>

namespace eagle {

struct Descriptions {
    std::map<QString, VideoInfo> videos;
    std::map<QString, VideoPart> parts;
    Recipes recipes;

    bool empty() const { return videos.empty() && parts.empty() && recipes.empty(); }
};

Descriptions loadDescriptions(const Project& project);
Recipes loadRecipes(const Project& project);

class Statements;
/// For core/store. Adds these, or replaces those of the same names.
void writeDescriptions(Statements& statements, const Descriptions& descriptions);

} // namespace eagle
