// The checks on real labels. tests/data/claims-*.jsonl were worded by a model that had not seen the
// checker, and hold placeholders where the labels' numbers go.

#include "core/instruct/checks.h"
#include "core/instruct/templates.h"
#include "core/instruct/vocabulary.h"
#include "core/store/reading.h"
#include "core/workflows/editing.h"
#include "core/workflows/import.h"
#include "tests/support/test.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <numbers>
#include <random>

using namespace eagle;
using namespace eagle::test;

namespace {

/// An answer with its numbers filled in, and errors planted in half of its claims.
class Planted {
public:
    struct Subject {
        bool wrong = false;
        std::map<QString, double> values; ///< By the placeholder's kind.
        std::vector<qsizetype> places;    ///< Of its numbers in the answer.
    };

    Planted(const QString& pattern, const ClipContext& context, std::mt19937& random)
        : random_(random) {
        static const QRegularExpression placeholder("\\{(\\w+) ([^}]+) (\\w+)\\}");
        for (const QRegularExpressionMatch& match : placeholder.globalMatch(pattern)) {
            subjects[match.captured(2)].values[match.captured(1)] = 0;
        }
        for (auto& [name, subject] : subjects) {
            subject.wrong = random() % 2 == 0;
            name.contains('@') ? plantPoint(name, subject, context)
                               : plantTime(name, subject, context);
        }
        qsizetype done = 0;
        for (const QRegularExpressionMatch& match : placeholder.globalMatch(pattern)) {
            answer += pattern.mid(done, match.capturedStart() - done);
            Subject& subject = subjects[match.captured(2)];
            if (match.captured(1) != u"t") {
                subject.places.push_back(answer.size());
            }
            const double value = subject.values[match.captured(1)];
            answer += match.captured(3) == u"clock"
                          ? "00:" + QString::number(value, 'f', 1).rightJustified(4, '0')
                          : QString::number(value, 'f', match.captured(3).toInt());
            done = match.capturedEnd();
        }
        answer += pattern.mid(done);
    }

    QString answer;
    std::map<QString, Subject> subjects;

private:
    double between(double low, double high) {
        return low + (high - low) * double(random_() % 10000) / 10000;
    }

    void plantPoint(const QString& name, Subject& subject, const ClipContext& context) {
        const auto& points =
            std::ranges::find(context.trajectories, name.section('@', 0, 0), &Trajectory::name)
                ->points;
        const double second = name.section('@', 1).toDouble();
        const QPointF truth =
            std::ranges::find(points, fromSeconds(second), &Trajectory::Point::time)->centre;
        QPointF point = truth;
        while (subject.wrong && (point == truth || !QRectF(0, 0, 1, 1).contains(point))) {
            const double angle = between(0, 2 * std::numbers::pi);
            point = truth + QPointF(std::cos(angle), std::sin(angle)) * between(0.15, 0.25);
        }
        subject.values = {{"t", second}, {"x", point.x()}, {"y", point.y()}};
    }

    /// A time by itself is moved out of its action, since within it the sentence may still be true.
    void plantTime(const QString& name, Subject& subject, const ClipContext& context) {
        const TimeRange range = std::ranges::find(context.current, name, &Action::name)->range;
        double start = toSeconds(range.start);
        double end = toSeconds(range.end);
        double mid = (start + end) / 2;
        const double shift = between(1, 2);
        if (subject.wrong && subject.values.size() > 1) {
            const double by = random_() % 2 == 0 && start >= shift ? -shift : shift;
            const bool whole = random_() % 2 == 0;
            start += whole || by < 0 ? by : 0;
            end += whole || by > 0 ? by : 0;
        } else if (subject.wrong && (start >= shift || !subject.values.contains("start"))) {
            mid = start >= shift ? start - shift : end + shift;
            start -= shift;
            end += shift;
        } else {
            subject.wrong = false;
        }
        subject.values = {{"start", start}, {"end", end}, {"mid", mid}};
    }

    std::mt19937& random_;
};

struct Tally {
    int wrong = 0;
    int caught = 0;
    int repaired = 0;
    int right = 0;
    int verified = 0;
    int accused = 0;
    int rewritten = 0;

    void add(const Planted& planted, const Pair& pair, const PairCheck& check) {
        for (const auto& [name, subject] : planted.subjects) {
            bool fails = false;
            bool verifies = true;
            bool mends = false;
            for (const qsizetype place : subject.places) {
                const qsizetype at = place + pair.question.size() + 1;
                const auto claim = std::ranges::find_if(check.claims, [&](const Claim& each) {
                    return each.at <= at && at < each.at + each.length;
                });
                const bool found = claim != check.claims.end();
                fails = fails || (found && claim->fails());
                mends = mends || (found && claim->fails() && claim->certain);
                verifies = verifies && found && claim->verdict == CheckedClaim::Verdict::Right;
            }
            ++(subject.wrong ? wrong : right);
            (subject.wrong ? caught : accused) += fails ? 1 : 0;
            (subject.wrong ? repaired : rewritten) += mends ? 1 : 0;
            verified += !subject.wrong && verifies ? 1 : 0;
            if (qEnvironmentVariableIsSet("EAGLE_LIST_MISSES") &&
                (subject.wrong ? !fails : !verifies)) {
                qInfo("%s %s: %s | %s",
                      subject.wrong ? "MISSED"
                      : fails       ? "ACCUSED"
                                    : "UNCHECKED",
                      qPrintable(name), qPrintable(pair.question), qPrintable(pair.answer));
            }
        }
    }
};

} // namespace

class CheckingTest : public QObject {
    Q_OBJECT

    const Labels& video(const QString& name) {
        if (!videos_.contains(name)) {
            videos_[name] = loadVideo(*project_, name);
        }
        return videos_[name];
    }

    Scratch scratch_;
    std::optional<Project> project_;
    std::map<QString, Labels> videos_;

private Q_SLOTS:
    void initTestCase() {
        SKIP_WITHOUT_SHARED_DATA();
        Project::create(scratch_.path("p.eagle"));
        importFiles(project_.emplace(scratch_.path("p.eagle")), {"tester"},
                    {{sharedData("epic100"), sharedData("visor")}});
    }

    void plantedErrorsAreFound_data() {
        QTest::addColumn<QString>("file");
        QTest::newRow("tuning") << "claims-tuning.jsonl";
        QTest::newRow("held-out") << "claims-held-out.jsonl";
    }
    void plantedErrorsAreFound() {
        QFETCH(QString, file);
        std::mt19937 random(1);
        Tally tally;
        for (int round = 0; round < 10; ++round) {
            for (const QByteArray& line :
                 readFile(sourcePath("tests/data/" + file)).trimmed().split('\n')) {
                const QJsonObject item = QJsonDocument::fromJson(line).object();
                const Labels& labels = video(item["video"].toString());
                const ClipContext context = clipContext(labels, item["clip"].toInt());
                const Planted planted(item["answer"].toString(), context, random);
                const Pair pair{.clip = context.clip,
                                .question = item["question"].toString(),
                                .answer = planted.answer};
                tally.add(planted, pair, checkPair(pair, labels, context));
            }
        }
        qInfo("wrong: %d, flagged %.1f%%, repaired %.1f%%. right: %d, verified %.1f%%, flagged "
              "%.1f%%, rewritten %d",
              tally.wrong, 100.0 * tally.caught / tally.wrong, 100.0 * tally.repaired / tally.wrong,
              tally.right, 100.0 * tally.verified / tally.right,
              100.0 * tally.accused / tally.right, tally.rewritten);
        QVERIFY(tally.caught >= 0.95 * tally.wrong);
        QVERIFY(tally.verified >= 0.85 * tally.right);
        QVERIFY(tally.accused <= 0.02 * tally.right);
        QCOMPARE(tally.rewritten, 0);
    }

    void thePapersOwnAnswersHold() {
        const QString paper = readFile(sharedData("../reference/eagle-paper.txt"));
        static const QRegularExpression asked(
            "Question: (.*?) Answer: (.*?)(?= Response type| Question:|\n)");
        const auto checksOf = [&](const QString& table, const Labels& labels, int clip) {
            std::vector<PairCheck> checks;
            for (const QRegularExpressionMatch& match :
                 asked.globalMatch(paper.section(table, 1, 1).section('\n', 0, 0) + '\n')) {
                checks.push_back(checkPair(
                    {.clip = clip, .question = match.captured(1), .answer = match.captured(2)},
                    labels, clipContext(labels, clip)));
            }
            return checks;
        };
        QString verdicts;
        for (const PairCheck& check : checksOf("Temporal History", video("P01_01"), 3)) {
            for (const CheckedClaim& claim : check.claims) {
                verdicts += claim.role == Claim::Role::Bound
                                ? '-'
                                : "urwo"[static_cast<int>(claim.verdict)];
            }
            for (const Problem& problem : check.problems) {
                verdicts += ' ' + nameOf(problem.kind);
            }
            verdicts += '|';
        }
        QCOMPARE(verdicts, "|urrrrr leak|rr|| leak|r-r-|");

        // Table 1 places a jar, which its tracker has given another name.
        Labels labels{.video = {VideoId{1}, "v", {}, {}, 16s}};
        const QString jar =
            paper.section("Object Trajectory ", 1, 1).section("] A person", 0, 0) + ']';
        Track& track = labels.tracks.emplace_back(Track{TrackId{1}, "1", jar.section(':', 0, 0)});
        for (const Claim& claim : claimsIn(jar)) {
            track.keys << Key{claim.time->start, {claim.point->x(), claim.point->y()}};
        }
        std::ranges::sort(track.keys, {}, &Key::time);
        QCOMPARE(track.keys.size(), 8);
        const PairCheck placed = checksOf("Task Description", labels, 0).back();
        QVERIFY(placed.problems.empty() &&
                placed.claims.at(0).verdict == CheckedClaim::Verdict::Right);
    }

    void epicsClassesSeedTheSynonyms() {
        QVERIFY(std::ranges::any_of(synonymsIn(loadVocabulary(*project_)),
                                    [](const QStringList& group) {
                                        return group.contains("hob") && group.contains("stove");
                                    }));
    }

    void noTemplatesPairFails() {
        int claims = 0;
        int verified = 0;
        QStringList failures;
        for (const VideoEntry& entry : listVideos(*project_)) {
            const Labels labels = loadLabels(*project_, entry.video.id);
            for (int clip = 0; clip < labels.clipCount(); ++clip) {
                const ClipContext context = clipContext(labels, clip);
                for (const Pair& pair : templatePairs(labels, clip)) {
                    const PairCheck check = checkPair(pair, labels, context);
                    claims += int(check.claims.size());
                    verified += int(std::ranges::count(check.claims, CheckedClaim::Verdict::Right,
                                                       &CheckedClaim::verdict));
                    if (!check.problems.empty()) {
                        failures << pair.question + ' ' + pair.answer + " -> " +
                                        check.problems.front().message;
                    }
                }
            }
        }
        qInfo("claims: %d, verified: %d, failing pairs: %d", claims, verified,
              int(failures.size()));
        QVERIFY2(failures.empty(), qPrintable(failures.mid(0, 3).join('\n')));
        QVERIFY(verified > 0.8 * claims);
    }
};

EAGLE_TEST(CheckingTest)
#include "checking_test.moc"
