#pragma once

// Small questions to, and requests of, the operating system.

#include <QString>

#include <stop_token>

namespace eagle {

/// The name that steps in the history carry: EAGLE_USER if set, else the login name.
QString userName();

/// Whether `folder` is on a disk of this machine that no sync client is known to watch.
bool isPlainLocalFolder(const QString& folder);

/// Lets other threads go first, for good. Threads started by this one inherit that. `niceness` runs
/// from 1 (a little) to 19.
void lowerThreadPriority(int niceness);

/// Turns Ctrl+C and SIGTERM into a stop request; a second one ends the program. Call it once.
std::stop_token stopOnInterrupt();

/// Makes a write past a file size limit fail as one to a full disk does, instead of ending the
/// program.
void surviveFileSizeLimit();

/// Pictures of megabytes come and go many times a second. By default each would be mapped and
/// unmapped, and the page faults would cost more than converting it.
void reuseLargeAllocations();

/// A line of the input. A terminal shows `prompt`, and not what is typed.
QString readSecret(const QString& prompt);

bool errorsGoToTerminal();
bool outputGoesToTerminal();

/// The path of another of our programs. They lie in one folder.
QString programBeside(const QString& name);
/// "~/x" as a shell would expand it.
QString withHomeExpanded(const QString& path);

} // namespace eagle
