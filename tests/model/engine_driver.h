#pragma once

// Asks the real engine the questions of a recorded case, and reads its logits.

#include "core/workflows/models.h"
#include "tests/support/models.h"

#include <cstring>

namespace eagle::test {

using Logits = std::vector<float>;

inline Logits readLogits(const QString& path) {
    const QByteArray bytes = readFile(path);
    Logits logits(bytes.size() / sizeof(float));
    std::memcpy(logits.data(), bytes.constData(), bytes.size());
    return logits;
}

/// What transformers did: a folder with case.json.
struct Recorded {
    QString model;
    protocol::Ask ask; ///< Its answers are forced to transformers' own.
    std::vector<int> promptTokens;
    std::vector<Logits> logits;

    explicit Recorded(const QString& folder) {
        const QJsonObject json = readJson(folder + "/case.json");
        model = json["model"].toString(folder);
        ask.frames = {(folder + "/frames").toStdString(), json["width"].toInt(),
                      json["height"].toInt(), std::vector<double>(json["frames"].toInt()),
                      json["frames"].toDouble()};
        std::iota(ask.frames.times.begin(), ask.frames.times.end(), 0);
        ask.sampling = {.maxTokens = 1, .ignoreEos = true};
        for (const QJsonValue recorded : json["questions"].toArray()) {
            logits.push_back(
                readLogits(folder + "/logits" + QString::number(ask.questions.size())));
            promptTokens.push_back(recorded["promptTokens"].toInt());
            protocol::Question& question = ask.questions.emplace_back();
            for (const QJsonValue turn : recorded["turns"].toArray()) {
                question.turns.push_back(turn.toString().toStdString());
            }
            for (const QJsonValue token : recorded["tokens"].toArray()) {
                question.forced.push_back(token.toInt());
            }
            ask.sampling.maxTokens = std::max(ask.sampling.maxTokens, int(question.forced.size()));
        }
    }

    protocol::Ask unforced() const {
        protocol::Ask free = ask;
        for (protocol::Question& question : free.questions) {
            question.forced.clear();
        }
        return free;
    }
};

struct Answered : protocol::Answer {
    Logits logits;
    std::string refusal;
};

struct EngineDriver {
    Engine engine;
    protocol::Opened opened;

    explicit EngineDriver(const QString& model, const QString& precision = "fp32") {
        open({.model = model, .precision = precision, .device = "cpu"});
    }
    void open(const ModelChoice& choice) {
        opened = openModel(engine, choice.opening(ModelFiles::find(choice.model)), {});
    }

    std::vector<Answered> ask(protocol::Ask ask) {
        const Scratch scratch;
        ask.logitsFile = scratch.path("logits").toStdString();
        std::vector<Answered> answers(ask.questions.size());
        engine.await(engine.send(ask), {}, [&](const auto& event) {
            if (const auto* answer = std::get_if<protocol::Answer>(&event)) {
                answers.at(answer->question) = {
                    *answer,
                    readLogits(scratch.path("logits" + QString::number(answer->question)))};
            } else {
                const auto& refusal = std::get<protocol::Refusal>(event);
                answers.at(refusal.question).refusal = refusal.reason;
            }
        });
        return answers;
    }
};

/// Over the length of `expected`.
inline double largestDifference(const Logits& actual, const Logits& expected) {
    double largest = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const double difference = std::abs(actual.at(i) - expected[i]);
        largest = std::isnan(difference) ? 1e9 : std::max(largest, difference);
    }
    return largest;
}

} // namespace eagle::test
