#pragma once

#include <QUrl>

namespace eagle {

/// A service that speaks OpenAI's chat completions, and one of its models.
struct Endpoint {
    QUrl url; ///< Where requests go.
    QString model;
    QString key; ///< May be empty.

    /// From a base such as http://127.0.0.1:8080/v1, without a key. Throws Error if it is no such
    /// address, or could hold a secret.
    static Endpoint at(const QString& base, const QString& model);
    /// Takes the key from the variable of that name. With no name, it takes the one that was set
    /// for this host, or OPENAI_API_KEY if this is OpenAI. For the main thread.
    void findKey(const QString& variable);

    /// Scheme, host and port: what a key is set for.
    QString origin() const;
    bool isOnThisMachine() const;
    bool isOpenAi() const { return origin() == u"https://api.openai.com:443"; }
    bool isAzure() const;
};

/// Without the spaces around it. Throws Error if it could not stand in a header.
QString checkedKey(const QString& typed);

} // namespace eagle
