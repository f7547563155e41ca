#include "app/cli/verb.h"
#include "core/platform/keys.h"
#include "core/platform/system.h"
#include "core/services/endpoint.h"

namespace eagle::cli {

Verb keyVerb() {
    return {"key",
            "Keep an endpoint's key, read from the input, in the system's keychain",
            {{"URL", Parameter::Required, "", "The endpoint. The key goes to its host alone"},
             {"--forget", Parameter::Flag, "", "Take the key out of the keychain"}},
            [](const Call& call) -> Reply {
                const QString origin = Endpoint::at(call.text("URL"), {}).origin();
                if (call.has("--forget")) {
                    return {fill(forgetKey(origin) ? Text::tr("The key for %1 is forgotten.")
                                                   : Text::tr("There was no key for %1."),
                                 origin),
                            {{"origin", origin}}};
                }
                const QString key = checkedKey(readSecret(Text::tr("Key: ")));
                if (key.isEmpty()) {
                    throw UsageError(Text::tr("Type the key, or pipe it in."));
                }
                storeKey(origin, key);
                return {fill(Text::tr("The keychain has the key for %1."), origin),
                        {{"origin", origin}}};
            }};
}

} // namespace eagle::cli
