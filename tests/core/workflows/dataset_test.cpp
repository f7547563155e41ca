#include "core/workflows/figures.h"
#include "core/workflows/review_edits.h"
#include "core/workflows/sample.h"
#include "core/workflows/split.h"
#include "tests/core/workflows/project_fixture.h"
#include "tests/support/values.h"

using namespace eagle;
using namespace eagle::test;

class DatasetTest : public QObject {
    Q_OBJECT

    static VideoEntry entry(const QString& name, const QString& participant, const QString& place,
                            int seconds = 160, Split split = Split::None) {
        return {{.id = VideoId::of(name),
                 .name = name,
                 .source = "lab",
                 .split = split,
                 .statedDuration = 1s * seconds,
                 .participant = participant,
                 .place = place},
                1s * seconds};
    }

    /// 20 people, two to each of 10 places, with 3 videos of different lengths each.
    static std::vector<VideoEntry> households() {
        std::vector<VideoEntry> videos;
        videos.reserve(60);
        for (int i = 0; i < 60; ++i) {
            videos.push_back(entry(fill(QString("v%1"), 100 + i), fill(QString("p%1"), i / 3),
                                   fill(QString("k%1"), i / 6), 100 + i * 37 % 200));
        }
        return videos;
    }

    /// Plans for all of them, and applies the plan.
    static SplitPlan draw(std::vector<VideoEntry>& videos, const SplitRules& rules = {}) {
        std::set<VideoId> all;
        for (const VideoEntry& each : videos) {
            all.insert(each.video.id);
        }
        SplitPlan plan = planSplits(videos, all, rules);
        for (VideoEntry& each : videos) {
            if (plan.splits.contains(each.video.id)) {
                each.video.split = plan.splits.at(each.video.id);
                each.video.splitIsDrawn = true;
            }
        }
        return plan;
    }

    static QString letters(const std::vector<VideoEntry>& videos) {
        QString text;
        for (const VideoEntry& each : videos) {
            text += "-rvt"[static_cast<int>(each.video.split)];
        }
        return text;
    }

    static bool leaks(const std::vector<VideoEntry>& videos, QString Video::* field) {
        std::map<QString, Split> seen;
        return std::ranges::any_of(videos, [&](const VideoEntry& each) {
            return each.video.split != Split::None &&
                   seen.try_emplace(each.video.*field, each.video.split).first->second !=
                       each.video.split;
        });
    }

    /// With an action in every clip.
    static void store(const ProjectFixture& p, const std::vector<VideoEntry>& videos) {
        Step step(*p.project, "Add", p.author, Step::Size::Batches);
        for (const VideoEntry& each : videos) {
            changeVideo(step, each.video.id, [&](Labels& labels) {
                labels.video = each.video;
                for (int clip = 0; clip < labels.clipCount(); ++clip) {
                    labels.actions << actionAt(clip * 16, clip * 16 + 1, "stir");
                }
            });
        }
        step.finish();
    }

    static std::set<ClipRef> sampleOf(const ProjectFixture& p) {
        std::set<ClipRef> clips;
        for (const auto& [video, own] :
             clipsMatching(takeCensus(*p.project), {.sampledOnly = true})) {
            for (const int clip : own) {
                clips.insert({video, clip});
            }
        }
        return clips;
    }

    static std::int64_t sizeOf(const ClipSet& set) {
        std::int64_t size = 0;
        for (const auto& [video, clips] : set) {
            size += std::ssize(clips);
        }
        return size;
    }

private Q_SLOTS:
    void noParticipantOrPlaceLeaksAndOnePlaceIsHeldOut() {
        std::set<QString> outcomes;
        for (int seed = 0; seed < 30; ++seed) {
            std::vector<VideoEntry> videos = households();
            QCOMPARE(draw(videos, {.seed = seed}).warnings, QStringList());
            QVERIFY(!leaks(videos, &Video::participant) && !leaks(videos, &Video::place));
            std::map<Split, double> seconds;
            for (const VideoEntry& each : videos) {
                seconds[each.video.split] += toSeconds(each.duration);
            }
            QCOMPARE(letters(videos).count('t'), 6);
            QCOMPARE(letters(videos).count('-'), 0);
            COMPARE_NEAR(seconds[Split::Train] /
                             (seconds[Split::Train] + seconds[Split::Validation]),
                         0.7, 0.04);
            outcomes.insert(letters(videos));
        }
        QVERIFY(outcomes.size() > 10);
    }

    void aSeedGivesTheSameEverywhere() {
        std::vector<VideoEntry> videos = households();
        draw(videos, {.by = Grouping::Participant, .seed = 7});
        QCOMPARE(letters(videos), "vvvrrrvvvrrrttttttrrrrrrrrrrrrrrrrrrvvvrrrrrrrrrvvvvvvvvvrrr");
    }

    void laterVideosJoinTheirGroupAndMoveNobody() {
        std::vector<VideoEntry> videos = households();
        draw(videos, {.place = "K0"});
        const QString before = letters(videos);
        QVERIFY(before.startsWith("tttttt"));
        const VideoEntry trained = videos[before.indexOf('r')];
        const VideoEntry validated = videos[before.indexOf('v')];
        videos.push_back(entry("w1", validated.video.participant, ""));
        videos.push_back(entry("w2", "newcomer", "k0"));
        videos.push_back(entry("w3", "guest", trained.video.place));
        const SplitPlan plan = draw(videos, {.seed = 5});
        QCOMPARE(letters(videos), before + "vtr");
        VERIFY_CONTAINS(plan.done.join(' '), "took their group's split: 3");

        // Either split would leak: the participant's into test, or the place out of it.
        videos.push_back(entry("w4", trained.video.participant, "k0"));
        videos.push_back(entry("w5", trained.video.participant, trained.video.place));
        VERIFY_CONTAINS(draw(videos).warnings.join(' '), "any would leak: 1 (w4)");
        QCOMPARE(letters(videos), before + "vtr-r");

        videos.erase(videos.end() - 2);
        draw(videos, {.seed = 5, .redraw = true});
        QVERIFY(!letters(videos).startsWith(before) && !leaks(videos, &Video::participant));
    }

    void givenSplitsBindTheirGroupsWithinTheirSourceOnly() {
        std::vector<VideoEntry> videos{entry("a", "ann", "", 100, Split::Validation),
                                       entry("b", "ann", "", 9000),
                                       entry("c", "bob", "", 100, Split::Train),
                                       entry("d", "bob", ""),
                                       entry("e", "ann", "", 700),
                                       entry("f", "bob", "", 300)};
        videos[4].video.source = videos[5].video.source = "elsewhere";
        const SplitPlan plan = draw(videos, {.redraw = true});
        QCOMPARE(letters(videos), "vvrrrv");
        QVERIFY(!plan.splits.contains(videos[0].video.id));
    }

    void wherePeopleCrossPlacesItSaysWhatLeaks() {
        std::vector<VideoEntry> videos = households();
        for (int i = 0; VideoEntry & each : videos) {
            each.video.participant = fill(QString("p%1"), i++ % 4);
        }
        std::vector<VideoEntry> byPeople = videos;
        const SplitPlan plan = draw(videos);
        VERIFY_CONTAINS(plan.done.join(' '), "by place: ");
        VERIFY_CONTAINS(plan.warnings.join(' '), "participants in more than one split: 4");
        QVERIFY(!leaks(videos, &Video::place) && letters(videos).count('t') == 6);

        VERIFY_CONTAINS(draw(byPeople, {.by = Grouping::Participant}).warnings.join(' '),
                        "no place can be held out");
        QVERIFY(!leaks(byPeople, &Video::participant) && letters(byPeople).count('v') == 15);
    }

    void whatCannotBeDrawnIsRefused() {
        const ProjectFixture p;
        store(p, {entry("a", "ann", "k"), entry("b", "ann", "k")});
        const auto refusal = [&](const SplitRules& rules) {
            return errorOf([&] { drawSplits(*p.project, p.author, {}, rules); });
        };
        VERIFY_CONTAINS(refusal({}), "only one group");
        VERIFY_CONTAINS(refusal({.place = "moon"}), "has the place “moon”");
        QCOMPARE(p.steps(), 1U);
        QCOMPARE(refusal({.by = Grouping::Video, .holdOut = false}), "");
        QCOMPARE(refusal({.place = "k", .redraw = true}), "");
        QCOMPARE(letters(listVideos(*p.project)), "tt");
        assignVideos(*p.project, p.author, {.videos = {"a"}}, {.split = Split::Train});
        VERIFY_CONTAINS(refusal({.place = "k", .redraw = true}), "cannot be held out");
    }

    void aDrawAndAnAssignmentAreOneStepEach() {
        const ProjectFixture p;
        store(p, households());
        VERIFY_CONTAINS(
            errorOf([&] { drawSplits(*p.project, p.author, {}, {}, cancelledAt(0.5)); }),
            "Cancelled");
        QCOMPARE(letters(listVideos(*p.project)), QString(60, '-'));
        QCOMPARE(drawSplits(*p.project, p.author, {}, {.place = "k0"}).changed, 60);
        QCOMPARE(drawSplits(*p.project, p.author, {}, {.seed = 3}).changed, 0);

        const SplitReport report = assignVideos(*p.project, p.author, {.videos = {"v100"}},
                                                {.split = Split::Train, .participant = " eve "});
        VERIFY_CONTAINS(report.warnings.at(0).text(), "places in more than one split: 1 (k0)");
        QCOMPARE(p.steps(), 3U);
        drawSplits(*p.project, p.author, {}, {.redraw = true});
        const Video own = p.labels("v100").video;
        QVERIFY(own.split == Split::Train && !own.splitIsDrawn && own.participant == u"eve");
        QVERIFY(!leaks(listVideos(*p.project), &Video::place));
        p.undo();
        p.undo();
        p.undo();
        QVERIFY(listVideos(*p.project) == households());
    }

    void aSampleIsInProportionSpreadAndKept() {
        const ProjectFixture p;
        std::vector<VideoEntry> videos;
        videos.reserve(11);
        for (int i = 0; i < 10; ++i) {
            videos.push_back(entry(fill(QString("v%1"), i), "", "", 160,
                                   i < 7 ? Split::Train : Split::Validation));
        }
        videos.push_back(entry("w", "", "", 80));
        videos.back().video.source = "other";
        videos.back().video.redacted = {{17s, 18s}};
        store(p, videos);
        p.apply(edits::markClips({0}, ClipState::Unusable), "w");
        p.apply({"Unlabel", [](Labels& labels) { labels.actions.removeLast(); }}, "w");
        const auto sample = [&](const SampleRequest& request) {
            return sampleClips(*p.project, p.author, request);
        };

        sample({{{"LAB", 20}}});
        const std::set<ClipRef> twenty = sampleOf(p);
        for (int i = 0; i < 10; ++i) {
            QCOMPARE(p.labels(videos[i].video.name).sampled.size(), 2);
        }
        QCOMPARE(sample({{{"lab", 33}}, 9}).sources.at(0).kept, 20);
        const std::set<ClipRef> more = sampleOf(p);
        QVERIFY(more.size() == 33 && std::ranges::includes(more, twenty));
        QCOMPARE(sizeOf(clipsMatching(takeCensus(*p.project),
                                      {.split = Split::Validation, .sampledOnly = true})),
                 10);
        sample({{{"lab", 5}}});
        QVERIFY(sampleOf(p).size() == 5 && std::ranges::includes(more, sampleOf(p)));
        p.undo();
        QVERIFY(sampleOf(p) == more);

        const SampleReport other = sample({{{"other", 4}}});
        VERIFY_CONTAINS(other.shortfalls().at(0).text(), "quota of 4 cannot be met");
        QCOMPARE(p.labels("w").sampled, QSet<int>({2, 3}));
        QCOMPARE(other.total, 35);
        sample({{{"lab", 20}}, 1, true});
        QVERIFY(sampleOf(p) != twenty);
        sample({{{"lab", 20}}, 0, true});
        QVERIFY(sampleOf(p) == twenty);
        VERIFY_CONTAINS(errorOf([&] { sample({{{"moon", 1}}}); }), "It has: lab, other.");
        QCOMPARE(sample({.clear = true}).total, 0);
    }

    void everyFigureHasItsClips() {
        const ProjectFixture p;
        p.importText("v.csv", "video,duration,source,split\nv,56,a,train\nw,32,a,\nx,16,b,test\n");
        p.importText("a.csv",
                     "video,start,end,text\nv,2,4,Take cup\nv,5,6,take  cup\n"
                     "v,14,20,wash cup\nv,50,52,take cup\nw,0,16,wash cup\nx,1,2,take cup\n");
        p.importText("t.csv", "video,track,label,time,x,y,visible\nv,1,cup,1,0.3,0.5,1\n"
                              "v,1,cup,16,0.3,0.5,0\nv,1,cup,48,0.3,0.5,1\n");
        p.importText("q.csv", "video,clip,question,answer,id,type,status\n"
                              "v,0,When is the cup washed?,From 7 to 9 seconds.,a,when,pending\n"
                              "v,1,What?,So.,b,when,accepted\nv,1,Why?,So.,c,,accepted\n"
                              "w,0,How?,So.,d,,rejected\n");
        p.apply({"Bulk", [](Labels& labels) { labels.pairs[2].bulk = {1}; }});
        const Census unchecked = takeCensus(*p.project);
        QCOMPARE(figuresOf(*p.project, unchecked, 5).uncheckedVideos, 2);
        refreshDoubts(*p.project);
        const Census census = takeCensus(*p.project, {}, unchecked);
        QVERIFY(census[0] != unchecked[0] && census[2] == unchecked[2]);
        const Figures figures = figuresOf(*p.project, census, 5);
        const auto listed = [&](const ClipQuery& query) {
            const ClipSet set = clipsMatching(census, query);
            QStringList names;
            for (const auto& video : census) {
                const Video& own = video->entry.video;
                for (const int clip : set.contains(own.id) ? set.at(own.id) : std::vector<int>()) {
                    names << own.name + QString::number(clip);
                }
            }
            return names.join(' ');
        };

        QCOMPARE(figures.parts.size(), 5U);
        for (const Figures::Part& part : figures.parts) {
            QCOMPARE(sizeOf(clipsMatching(census, {part.source, part.split, true})), part.clips);
            QCOMPARE(std::ssize(clipsMatching(census, {part.source, part.split})), part.videos);
        }
        QCOMPARE(figures.parts.back().clipActions, countProject(*p.project).clipActions);
        QCOMPARE(figures.actions.at(0).words.toLower(), "take cup");
        QCOMPARE(figures.actions.at(0).clips, 3);
        QCOMPARE(listed({.action = "TAKE CUP"}), "v0 v3 x0");
        QCOMPARE(listed({.action = "wash cup"}), "v0 v1 w0");
        QCOMPARE(listed({.action = "wash cup", .object = "cup"}), "v0");
        QCOMPARE(figures.objects.at(0).clips, 2);
        QCOMPARE(listed({.lacking = Lack::Actions}), "v2 w1");
        QCOMPARE(listed({.lacking = Lack::Tracks}), "v1 v2 w0 w1 x0");
        QCOMPARE(listed({.lacking = Lack::Pairs}), "v2 v3 w1 x0");
        QCOMPARE(listed({.lacking = Lack::Split}), "w0 w1");
        for (int lack = 0; const Figures::Lacking& lacking : figures.lacking) {
            QCOMPARE(sizeOf(clipsMatching(census, {.lacking = Lack(lack++)})), lacking.clips);
        }
        QCOMPARE(figures.pairs.back().counts, (std::array<std::int64_t, 7>{4, 1, 2, 1, 1, 0, 1}));
        QCOMPARE(listed({.standing = Standing::Failing}), "v0");
        // The pair filter that a figure sets finds as many pairs as the figure says.
        for (const auto& [type, counts] : figures.pairs) {
            for (int standing = 0; const std::int64_t count : counts) {
                const ClipQuery query{.standing = Standing(standing++), .type = type};
                std::int64_t pairs = 0;
                std::int64_t clips = 0;
                for (const auto& [clip, summary] : summariseClips(*p.project, query.pairFilter())) {
                    pairs += summary.matching;
                    clips += summary.matching > 0 ? 1 : 0;
                }
                QCOMPARE(pairs, count);
                QCOMPARE(sizeOf(clipsMatching(census, query)), clips);
            }
        }
    }

    void footageIsLackingWhereMoreThanAFrameIs() {
        const VideoEntry video{.duration = 34s, .filmed = {{8s, 33'980ms}}};
        QCOMPARE(filmedShare(video, {0s, 16s}), 0.5);
        QCOMPARE(filmedShare(video, {32s, 34s}), 1.0);
        QCOMPARE(filmedShare(video, {0s, 20ms}), 0.0);
    }

    void epicsValidationSetGivesThePapersTable4() {
        SKIP_WITHOUT_SHARED_DATA();
        const ProjectFixture p;
        p.import({{sharedData("epic100/EPIC_100_validation.csv"),
                   sharedData("epic100/EPIC_100_video_info.csv")}});
        const Figures::Part part = figuresOf(*p.project, takeCensus(*p.project), 0).parts.front();
        QVERIFY(part.split == Split::Validation);
        QCOMPARE(part.videos, 138);
        QCOMPARE(part.clips, 2901);
        QCOMPARE(decimal(part.actionsPerClip(), 2), "3.98");
    }
};

EAGLE_TEST(DatasetTest)
#include "dataset_test.moc"
