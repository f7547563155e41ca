#include "core/formats/llava.h"

#include "core/formats/table_writer.h"

#include <QIODevice>

namespace eagle {

LlavaWriter::LlavaWriter(QIODevice& out) : out_(out) {
    out_.write("[");
}

void LlavaWriter::add(const Pair& pair, const QString& video) {
    // LLaVA-NeXT marks a video's place with <image> too.
    out_.write((std::exchange(empty_, false) ? "\n" : ",\n") + QByteArray(R"({"id": )") +
               jsonString(pair.name) + R"(, "video": )" + jsonString(video) +
               R"(, "conversations": [{"from": "human", "value": )" +
               jsonString("<image>\n" + pair.question) + R"(}, {"from": "gpt", "value": )" +
               jsonString(pair.answer) + "}]}");
}

void LlavaWriter::finish() {
    out_.write("\n]\n");
}

QString mediaTokenIn(const Pair& pair) {
    for (const QString token : {"<image>", "<video>", "<audio>"}) {
        if (pair.question.contains(token) || pair.answer.contains(token)) {
            return token;
        }
    }
    return {};
}

} // namespace eagle
