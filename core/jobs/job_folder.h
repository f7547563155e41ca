#pragma once

// The files of a job. Internal to core/jobs.
//
//   job.json     what to run; written once
//   status.json  how far it is; the starter writes the first, and the job the rest
//   log          its standard output and error
//   lock         held while its process lives

#include <QDir>

namespace eagle {

/// Tells a child process which job it is.
constexpr const char* jobVariable = "EAGLE_JOB";

/// For this machine, because a home folder may be shared and a process id is not.
QDir jobsFolder();

} // namespace eagle
