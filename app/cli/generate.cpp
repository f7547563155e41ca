#include "core/workflows/generate.h"
#include "app/cli/model_options.h"
#include "core/workflows/writing.h"

#include <QJsonDocument>

namespace eagle::cli {
namespace {

const Parameters& writingParameters() {
    static const Parameters parameters{
        {"--endpoint", Parameter::Optional, "URL",
         "An OpenAI-compatible service, such as http://127.0.0.1:8080/v1"},
        {"--model", Parameter::Optional, "NAME",
         "The endpoint's model; without one, a local model's hub name or folder"},
        {"--key-env", Parameter::Optional, "NAME", "The environment variable that holds the key"},
        {"--prompt", Parameter::Optional, "NAME",
         "One of the project's prompts, as NAME or NAME@VERSION"},
        {"--pairs", Parameter::Optional, "N", "For each clip; 11 by default"},
        {"--dry-run", Parameter::Flag, "",
         "Show the first request, the tokens and the cost, and send nothing"},
        {"--try", Parameter::Flag, "", "Show the pairs for the first selected clip, and add none"},
        {"--update", Parameter::Flag, "",
         "Also write anew the clips whose model, prompt or labels have changed"},
        {"--again", Parameter::Flag, "", "Write one --clip anew in any case"},
        {"--id", Parameter::Several, "ID", "Write this pair anew"},
        {"--price-in", Parameter::Optional, "X", "Of a million tokens that are sent"},
        {"--price-out", Parameter::Optional, "X", "Of a million tokens that come back"},
        {"--cost-cap", Parameter::Optional, "X", "Spend no more than this in this run"},
        {"--token-cap", Parameter::Optional, "N",
         "The same in tokens; with neither, a million on another machine"},
        {"--parallel", Parameter::Optional, "N", "Requests at once, from 1 to 256; 64 by default"},
        {"--max-tokens", Parameter::Optional, "N", "The longest reply"},
        {"--temperature", Parameter::Optional, "T",
         "By default the endpoint's own, and 0.4 for a local model"},
        {"--precision", Parameter::Optional, "P", "For a local model: auto, fp32, bf16 or int8"},
        {"--device", Parameter::Optional, "D", "For a local model: auto, cpu, cuda or cuda:N"}};
    return parameters;
}

Reply byTemplates(const Call& call) {
    for (const Parameter& parameter : writingParameters()) {
        if (call.has(parameter.name)) {
            throw UsageError(Text::tr("It is for a model: give --model too."), {parameter.name});
        }
    }
    Project project(call.project());
    const GenerateReport report =
        generatePairs(project, call.author, call.selection(), call.progress);
    if (report.cancelled) {
        throw Error(report.summary());
    }
    return {report.summary(),
            {{"written", qint64(report.written)},
             {"removed", qint64(report.removed)},
             {"clips", qint64(report.clips)},
             {"bare_clips", qint64(report.bareClips)}}};
}

WritingRequest writingRequestOf(const Call& call) {
    const auto amount = [&](const char* name) {
        if (call.number(name) < 0.0 && call.has(name)) {
            throw UsageError(Text::tr("It cannot be below 0."), {name});
        }
        return call.number(name);
    };
    WritingRequest request{.selection = call.selection(),
                           .maxTokens = call.positive("--max-tokens"),
                           .temperature = amount("--temperature"),
                           .costCap = amount("--cost-cap")};
    if (const auto cap = amount("--token-cap")) {
        request.tokenCap = std::int64_t(std::min(*cap, 1e15));
    }
    request.pairs = call.positive("--pairs").value_or(request.pairs);
    request.parallel = call.positive("--parallel").value_or(request.parallel);
    if (request.pairs > 50 || request.parallel > 256) {
        throw UsageError(Text::tr("--pairs goes up to 50, and --parallel up to 256."));
    }
    if (call.has("--price-in") || call.has("--price-out") || request.costCap) {
        const auto in = amount("--price-in");
        const auto out = amount("--price-out");
        if (!in || !out) {
            throw UsageError(Text::tr("A cost needs both --price-in and --price-out."));
        }
        request.prices = {*in, *out};
    }
    using Redo = WritingRequest::Redo;
    request.redo = call.has("--again")    ? Redo::Anyway
                   : call.has("--update") ? Redo::Outdated
                                          : Redo::Nothing;
    if (call.has("--endpoint")) {
        request.endpoint = Endpoint::at(call.text("--endpoint"), call.text("--model"));
    } else {
        request.local = modelChoiceOf(call);
    }
    if (request.endpoint && !call.has("--dry-run")) {
        request.endpoint->findKey(call.text("--key-env"));
    }
    return request;
}

QJsonObject countsJson(const WritingCounts& counts, TokenCount tokens, std::optional<double> cost) {
    return {{"done_before", qint64(counts.doneBefore)},
            {"outdated", qint64(counts.outdated)},
            {"bare_clips", qint64(counts.bare)},
            {"reused", qint64(counts.reused)},
            {"tokens_in", qint64(tokens.in)},
            {"tokens_out", qint64(tokens.out)},
            {"cost", cost ? QJsonValue(*cost) : QJsonValue()}};
}

Reply dryRun(const Project& project, const WritingRequest& request, const Progress& progress) {
    const WritingPreview preview = previewWriting(project, request);
    const WritingEstimate estimate = estimateWriting(project, request, progress);
    QJsonObject json = countsJson(estimate, estimate.tokens, estimate.cost);
    json["clips"] = qint64(estimate.waiting);
    json["clip"] = preview.clip;
    json["messages"] = preview.text;
    json["request"] =
        request.endpoint ? QJsonDocument::fromJson(preview.body).object() : QJsonValue();
    QStringList parts{fill(Text::tr("For clip %1, the model would read:"), preview.clip),
                      preview.text};
    if (request.endpoint) {
        parts << fill(Text::tr("That is sent to %1 as:"), request.endpoint->url.toString())
              << preview.body;
    }
    return {(parts << estimate.summary()).join("\n\n"), json};
}

Reply trial(Project& project, const WritingRequest& request, const Call& call) {
    const WritingTrial tried = tryWriting(project, call.author, request, call.progress);
    if (tried.pairs.empty()) {
        throw Error(tried.text());
    }
    QJsonObject json = countsJson(tried.report, tried.report.tokens, tried.report.cost);
    QJsonArray pairs;
    for (const auto& [pair, problems] : tried.pairs) {
        QJsonObject object = pairJson(pair, false);
        object["problems"] = QJsonArray::fromStringList(problems);
        pairs << object;
    }
    json["qa"] = pairs;
    json["raw"] = tried.raw;
    return {tried.text(), json};
}

Reply byModel(const Call& call) {
    WritingRequest request = writingRequestOf(call);
    Project project(call.project());
    request.prompt = findPrompt(project, call.text("--prompt"));
    if (call.has("--dry-run")) {
        return dryRun(project, request, call.progress);
    }
    if (call.has("--try")) {
        return trial(project, request, call);
    }
    const WritingReport report = writePairs(project, call.author, request, call.progress);
    if (!report.stop.isEmpty() ||
        (report.clips + report.doneBefore == 0 && !report.failures.empty())) {
        throw Error(report.summary());
    }
    QJsonObject json = countsJson(report, report.tokens, report.cost);
    for (const auto& [name, count] : {std::pair("written", report.written),
                                      {"clips", report.clips},
                                      {"removed", report.replaced},
                                      {"repaired", report.repaired},
                                      {"failing", report.failing}}) {
        json[name] = qint64(count);
    }
    QJsonArray failures;
    for (const Notice& failure : report.failures) {
        failures << QJsonObject{{"clip", failure.place.file}, {"reason", failure.what}};
    }
    json["failures"] = failures;
    return {report.summary(), json};
}

} // namespace

Verb generateVerb() {
    Parameters parameters = withSelection({projectParameter}, false);
    parameters.push_back({"--type", Parameter::Several, "TYPE", "Only pairs of this type"});
    parameters.insert(parameters.end(), writingParameters().begin(), writingParameters().end());
    parameters.push_back(backgroundParameter);
    return {"generate", "Write question-answer pairs from the labels, by templates or by a model",
            parameters, [](const Call& call) {
                return call.has("--model") ? byModel(call) : byTemplates(call);
            }};
}

} // namespace eagle::cli
