#pragma once

class QWidget;

namespace eagle {

class Jobs;

/// The drawer's page of jobs: how far each is, its log, and buttons to stop and resume it.
QWidget* jobList(Jobs& jobs);

} // namespace eagle
