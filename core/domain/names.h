#pragma once

// The words that stand for the domain's enumerations in files and on the command line.
// They are never translated. Parsing ignores letter case and knows the usual synonyms.

#include "core/domain/action.h"
#include "core/domain/clip.h"
#include "core/domain/pair.h"
#include "core/domain/track.h"
#include "core/domain/video.h"

namespace eagle {

QString nameOf(Split split);
QString nameOf(Origin origin);
QString nameOf(PairStatus status);
QString nameOf(ClipState state);
QString nameOf(Action::Kind kind);
QString nameOf(Action::Outcome outcome);

std::optional<Split> parseSplit(const QString& word);
std::optional<Origin> parseOrigin(const QString& word);
std::optional<PairStatus> parsePairStatus(const QString& word);
std::optional<ClipState> parseClipState(const QString& word);
std::optional<Action::Kind> parseActionKind(const QString& word);
std::optional<Action::Outcome> parseOutcome(const QString& word);

/// A pair's type as it is stored: "Event Localization" gives "event_localization".
QString typeName(const QString& words);

} // namespace eagle
