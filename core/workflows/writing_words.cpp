// How a request for a model's pairs, and its outcomes, are put into words.

#include "core/workflows/writing.h"

#include <QLocale>

namespace eagle {
namespace {

QString grouped(std::int64_t number) {
    return QLocale().toString(qint64(number));
}

/// To three digits.
std::int64_t roughly(std::int64_t number) {
    return std::int64_t(QString::number(double(number), 'g', 3).toDouble());
}

QString spending(TokenCount tokens, std::optional<double> cost) {
    const QString counts =
        fill(Text::tr("%1 tokens in and %2 out"), grouped(tokens.in), grouped(tokens.out));
    return cost ? fill(Text::tr("%1, which cost %2"), counts,
                       QLocale().toString(*cost, 'f', *cost < 1 ? 4 : 2))
                : counts;
}

QStringList leftAside(const WritingCounts& counts) {
    QStringList parts;
    for (const auto& [count, sentence] :
         {std::pair(counts.reused, Text::tr("Clips whose reply the project held already: %1.")),
          {counts.doneBefore, Text::tr("Clips done before: %1.")},
          {counts.outdated, Text::tr("Of those, %1 had another model, prompt or labels: updating "
                                     "(--update) writes them anew.")},
          {counts.bare, Text::tr("Clips with no actions or tracks to ask about: %1.")}}) {
        if (count > 0) {
            parts << fill(sentence, grouped(count));
        }
    }
    return parts;
}

} // namespace

QStringList WritingRequest::arguments() const {
    QStringList options = selection.arguments();
    const auto add = [&](const char* option, const auto& value) {
        if (value) {
            options << option + QString::number(double(*value), 'g', 15);
        }
    };
    if (endpoint) {
        options << "--endpoint=" + endpoint->url.toString() << "--model=" + endpoint->model
                << "--parallel=" + QString::number(parallel);
    } else {
        options << local.arguments() << "--precision=" + local.precision
                << "--device=" + local.device;
    }
    options << "--prompt=" + prompt.name +
                   (prompt.version > 0 ? '@' + QString::number(prompt.version) : QString())
            << "--pairs=" + QString::number(pairs);
    add("--max-tokens=", maxTokens);
    add("--temperature=", temperature);
    add("--cost-cap=", costCap);
    add("--token-cap=", tokenCap);
    if (prices) {
        add("--price-in=", &prices->in);
        add("--price-out=", &prices->out);
    }
    return redo == Redo::Nothing ? options
                                 : options << (redo == Redo::Outdated ? "--update" : "--again");
}

QString WritingEstimate::summary() const {
    QStringList parts{waiting == 0
                          ? Text::tr("No clip needs asking about.")
                          : fill(Text::tr("Clips to ask about: %1. That is about %2, %3."),
                                 grouped(waiting),
                                 spending({roughly(tokens.in), roughly(tokens.out)}, cost),
                                 measured ? Text::tr("going by this model's earlier replies")
                                          : Text::tr("by a rule of thumb"))};
    if (overCap) {
        parts << (tokenCap && tokens.total() > *tokenCap
                      ? fill(Text::tr("The run will stop at its cap of %1 tokens."),
                             grouped(*tokenCap))
                      : Text::tr("The run will stop at its cap."));
    }
    return (parts + leftAside(*this)).join('\n');
}

QString WritingReport::summary() const {
    QStringList parts{
        written > 0
            ? fill(Text::tr("Pairs written: %1. Clips: %2. Repaired: %3. Failing a check: %4."),
                   grouped(written), grouped(clips), grouped(repaired), grouped(failing))
            : Text::tr("No new pairs.")};
    if (replaced > 0) {
        parts << fill(Text::tr("Unreviewed pairs that they replace: %1."), grouped(replaced));
    }
    if (tokens.total() > 0) {
        parts << fill(Text::tr("It took %1."), spending(tokens, cost));
    }
    parts << leftAside(*this);
    if (!failures.empty()) {
        parts << fill(Text::tr("Clips that went wrong: %1, such as %2"), failures.size(),
                      failures.front().text());
    }
    if (waiting > 0) {
        parts << fill(Text::tr("Clips still to do: %1. Running it again goes on from here."),
                      grouped(waiting));
    }
    return (stop.isEmpty() ? "" : stop + '\n') + parts.join(' ');
}

QString WritingTrial::text() const {
    QStringList lines;
    for (const auto& [pair, problems] : pairs) {
        lines << fill(QString("[%1]\n  Q: %2\n  A: %3"), pair.type, pair.question, pair.answer);
        if (!pair.answerWas.isEmpty()) {
            lines << fill(Text::tr("  Repaired. It said: %1"),
                          pair.questionWas == pair.question
                              ? pair.answerWas
                              : pair.questionWas + ' ' + pair.answerWas);
        }
        for (const QString& problem : problems) {
            lines << "  ! " + problem;
        }
        lines << "";
    }
    for (const Notice& failure : report.failures) {
        lines << failure.text();
    }
    lines << (report.stop.isEmpty() ? fill(Text::tr("It took %1. No pair has been added."),
                                           spending(report.tokens, report.cost))
                                    : report.stop);
    return lines.join('\n');
}

} // namespace eagle
