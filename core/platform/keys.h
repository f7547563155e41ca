#pragma once

// The keys of web services, each for one origin such as "https://example.org:443". A key is never
// written to a file of ours. Call these on the main thread: the keychain needs its event loop.

#include <QProcessEnvironment>

namespace eagle {

/// Puts the key in the system's keychain. Throws Error if there is none, or it refuses.
void storeKey(const QString& origin, const QString& key);
/// Keeps the key in memory, for this program and the jobs that it starts.
void holdKey(const QString& origin, const QString& key);
/// Returns whether there was one.
bool forgetKey(const QString& origin);
/// The held or the stored one, or nothing. Throws Error if the keychain does not give it back.
QString keyFor(const QString& origin);

/// The variables that hand the held keys to a job. Any thread.
QProcessEnvironment heldKeys();

} // namespace eagle
