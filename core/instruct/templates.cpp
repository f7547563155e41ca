#include "core/instruct/templates.h"

#include "core/instruct/pair_writer.h"

namespace eagle {

QList<Pair> templatePairs(const Labels& labels, int clip) {
    PairWriter writer(labels, clip);
    writeActionPairs(writer);
    writeObjectPairs(writer);
    writeProcedurePairs(writer);
    return writer.pairs;
}

const QStringList& pairTypes() {
    static const QStringList types{
        "description",         "detailed_description", "event_localization",
        "temporal_reasoning",  "anticipation",         "cross_referencing",
        "object_verification", "task_verification",    "step_verification"};
    return types;
}

} // namespace eagle
