#include "core/services/endpoint.h"

#include "core/domain/error.h"
#include "core/platform/keys.h"

#include <QRegularExpression>

namespace eagle {

Endpoint Endpoint::at(const QString& base, const QString& model) {
    QUrl url(base.trimmed(), QUrl::StrictMode);
    // Neither message repeats the address, which may hold a key.
    if (!url.isValid() || url.host().isEmpty() ||
        (url.scheme() != u"http" && url.scheme() != u"https")) {
        throw Error(Text::tr("The endpoint is no web address."), {},
                    Text::tr("Give its base, such as http://127.0.0.1:8080/v1."));
    }
    static const QRegularExpression harmless("^(api-version=[\\w.-]+)?$");
    if (!url.userInfo().isEmpty() || url.hasFragment() || !url.query().contains(harmless)) {
        throw Error(
            Text::tr(
                "An endpoint's address may hold no password, and no parameter but api-version."),
            {}, Text::tr("Give a key with --key-env or “eagle key”."));
    }
    static const QRegularExpression ending("(/chat/completions)?/*$");
    const QString path = url.path().left(url.path().indexOf(ending));
    url.setPath((path.isEmpty() ? "/v1" : path) + "/chat/completions");
    return {url, model.trimmed()};
}

void Endpoint::findKey(const QString& variable) {
    if (variable.isEmpty()) {
        key = keyFor(origin());
        key =
            checkedKey(key.isEmpty() && isOpenAi() ? qEnvironmentVariable("OPENAI_API_KEY") : key);
        return;
    }
    key = checkedKey(qEnvironmentVariable(qPrintable(variable)));
    if (key.isEmpty()) { // The name is not repeated: it may be the key itself.
        throw Error(Text::tr("The variable that --key-env names is not set."), {},
                    Text::tr("Give the variable's name, and not the key."));
    }
}

QString Endpoint::origin() const {
    return fill(QString("%1://%2:%3"), url.scheme(), url.host(),
                url.port(url.scheme() == u"https" ? 443 : 80));
}

bool Endpoint::isOnThisMachine() const {
    static const QRegularExpression loopback(R"(^(localhost|::1|127\.\d+\.\d+\.\d+)$)");
    return url.host().contains(loopback);
}

bool Endpoint::isAzure() const {
    return url.host().endsWith(".azure.com") || url.path().contains("/openai/deployments/");
}

QString checkedKey(const QString& typed) {
    static const QRegularExpression odd("[^!-~]");
    if (typed.trimmed().contains(odd)) {
        throw Error(
            Text::tr("The key holds a space, a line break or another character that no key has."));
    }
    return typed.trimmed();
}

} // namespace eagle
