#pragma once

// The few questions that need a form. None blocks: each calls back when it is confirmed.

#include "core/workflows/export.h"
#include "core/workflows/import.h"

class QWidget;

namespace eagle {

class Commands;
class Models;
class ReviewState;

/// Lets the user say which video some files are, and where they start in it.
void askImportOptions(QWidget* parent, const ReviewState& state, const ImportRequest& request,
                      const std::function<void(const ImportRequest&)>& confirmed);
void askFrameRate(QWidget* parent, const QStringList& folders,
                  const std::function<void(double)>& confirmed);
void askExportOptions(QWidget* parent, const ReviewState& state,
                      const std::function<void(const ExportRequest&)>& confirmed);
void askTemplateScope(QWidget* parent, const ReviewState& state,
                      const std::function<void(const Selection&)>& confirmed);
/// Starts a job in which the chosen model answers.
void askInferOptions(Models& models, const ReviewState& state);
void askClipRules(QWidget* parent, const ClipRules& rules,
                  const std::function<void(const ClipRules&)>& confirmed);
void askSynonyms(QWidget* parent, const QString& text,
                 const std::function<void(const QString&)>& confirmed);
void showKeyList(QWidget* parent, const Commands& commands);

} // namespace eagle
