#include "core/domain/names.h"

#include <QStringList>

#include <array>
#include <cstring>
#include <span>

namespace eagle {
namespace {

// One entry for each value, in the enumeration's order: its name, then its synonyms.
using Words = std::span<const char* const>;
constexpr std::array splitWords{"|none", "train|training", "validation|val|valid|dev",
                                "test|testing"};
constexpr std::array originWords{
    "person|manual|human|user|annotator",    "imported|import|file", "sparse",
    "tracker|auto|automatic|model|proposed", "interpolated",         "guess"};
constexpr std::array statusWords{"pending", "accepted|accept|approved", "rejected|reject"};
constexpr std::array stateWords{"todo|to_do", "tracks_checked|checked", "done", "unusable"};
constexpr std::array kindWords{"action", "narration", "activity|moment", "step", "bystander|other"};
constexpr std::array outcomeWords{"unknown|unsure|?", "correct|right|ok|success|good",
                                  "wrong|incorrect|error|mistake|failed|fail|bad"};

template <typename Enum>
QString firstWord(Words words, Enum value) {
    const char* all = words[static_cast<std::size_t>(value)];
    return QString::fromLatin1(all, qsizetype(std::strcspn(all, "|")));
}

template <typename Enum>
std::optional<Enum> parseWord(Words words, const QString& word) {
    const QString wanted = typeName(word);
    for (std::size_t i = 0; i < words.size(); ++i) {
        for (const auto known : QLatin1StringView(words[i]).tokenize(u'|')) {
            if (known == wanted) {
                return static_cast<Enum>(i);
            }
        }
    }
    return std::nullopt;
}

} // namespace

QString nameOf(Split split) {
    return firstWord(splitWords, split);
}
QString nameOf(Origin origin) {
    return firstWord(originWords, origin);
}
QString nameOf(PairStatus status) {
    return firstWord(statusWords, status);
}
QString nameOf(ClipState state) {
    return firstWord(stateWords, state);
}
QString nameOf(Action::Kind kind) {
    return firstWord(kindWords, kind);
}
QString nameOf(Action::Outcome outcome) {
    return firstWord(outcomeWords, outcome);
}

std::optional<Split> parseSplit(const QString& word) {
    return parseWord<Split>(splitWords, word);
}
std::optional<Origin> parseOrigin(const QString& word) {
    return parseWord<Origin>(originWords, word);
}
std::optional<PairStatus> parsePairStatus(const QString& word) {
    return parseWord<PairStatus>(statusWords, word);
}
std::optional<ClipState> parseClipState(const QString& word) {
    return parseWord<ClipState>(stateWords, word);
}
std::optional<Action::Kind> parseActionKind(const QString& word) {
    return parseWord<Action::Kind>(kindWords, word);
}
std::optional<Action::Outcome> parseOutcome(const QString& word) {
    return parseWord<Action::Outcome>(outcomeWords, word);
}

QString typeName(const QString& words) {
    return words.simplified().toLower().replace(u' ', u'_').replace(u'-', u'_');
}

} // namespace eagle
