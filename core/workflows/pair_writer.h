#pragma once

// The two ways to reach a model that writes pairs.

#include "core/services/chat_client.h"
#include "core/workflows/writing_plan.h"

namespace eagle {

class PairWriter {
public:
    /// A local model is downloaded if need be, and waits its turn for the device.
    static std::unique_ptr<PairWriter> open(const WritingRequest& request,
                                            const Progress& progress);
    virtual ~PairWriter() = default;

    /// How many commissions keep it busy.
    virtual std::size_t room() const = 0;
    /// These four are as in ChatClient.
    virtual void send(std::int64_t tag, const Commission& commission) = 0;
    virtual std::vector<ChatClient::Result> receive() = 0;
    virtual void close() = 0;
    virtual QString failure() const { return {}; }

    /// What it asks with, besides the messages. It holds no address, path or key.
    virtual QJsonObject settings(const Commission& commission) const = 0;
    /// The pairs in a reply without a flaw. Throws Error if it is malformed.
    virtual QList<Draft> read(const QString& raw) const = 0;
};

ChatRequest chatRequestOf(const WritingRequest& request, const Commission& commission);
/// What follows the prompt, for reading.
QString messageOf(const WritingRequest& request, const Commission& commission);

} // namespace eagle
