#pragma once

namespace eagle {

class Commands;
class Models;
class ReviewState;

/// Having a model write pairs: many, or the open clip's or the selected one anew.
void addWritingCommands(Commands& commands, ReviewState& state, Models& models);

} // namespace eagle
