#pragma once

#include "core/domain/pair.h"

class QIODevice;

namespace eagle {

/// Writes LLaVA's conversation JSON: one record for each pair. The device's own state tells whether
/// writing failed.
class LlavaWriter {
public:
    explicit LlavaWriter(QIODevice& out);

    /// `video` is the clip's file, relative to the export's folder.
    void add(const Pair& pair, const QString& video);
    void finish();

private:
    QIODevice& out_;
    bool empty_ = true;
};

/// The first `<image>`, `<video>` or `<audio>` in the pair, or nothing. Trainers would take it for
/// the place of a picture, so such a pair must not be written.
QString mediaTokenIn(const Pair& pair);

} // namespace eagle
