#include "core/domain/names.h"
#include "core/instruct/clip_context.h"
#include "core/workflows/check.h"
#include "core/workflows/generate.h"
#include "core/workflows/review_edits.h"
#include "tests/core/workflows/project_fixture.h"
#include "tests/support/counter_clips.h"
#include "tests/support/test.h"

using namespace eagle;
using namespace eagle::test;

/// The files are made up after Ego4D's published schemas, with ' for ".
class Ego4dTest : public QObject {
    Q_OBJECT

    static QByteArray json(QByteArray text) { return text.replace('\'', '"'); }

    static QByteArray metadata() {
        return json(
            "{'date': '1', 'videos': ["
            "{'video_uid': 'v', 'duration_sec': 100, 'split_em': 'train', 'split_fho': 'val', "
            "'video_source': 'cmu', 'physical_setting_name': null, 'fb_participant_id': 7, "
            "'redacted_intervals': [{'start_sec': 66, 'end_sec': 70}]},"
            "{'video_uid': 'w', 'duration_sec': 8, 'split_em': null, 'split_fho': 'multi', "
            "'physical_setting_name': 'Bike shop'},"
            "{'video_uid': 'absent', 'duration_sec': 5, 'split_em': 'test'}], 'clips': ["
            "{'clip_uid': 'early', 'video_uid': 'v', 'video_start_sec': 16},"
            "{'clip_uid': 'next', 'video_uid': 'v', 'video_start_sec': 19.96},"
            "{'clip_uid': 'within', 'video_uid': 'v', 'video_start_sec': 17},"
            "{'clip_uid': 'across', 'video_uid': 'v', 'video_start_sec': 22},"
            "{'clip_uid': 'of-w', 'video_uid': 'w', 'video_start_sec': 2}]}");
    }

    static QByteArray pass(std::initializer_list<std::pair<double, const char*>> narrations) {
        QByteArrayList items;
        for (const auto& [seconds, text] : narrations) {
            items << "{\"timestamp_sec\": " + QByteArray::number(seconds) +
                         ", \"narration_text\": \"" + text + "\"}";
        }
        return "{\"narrations\": [" + items.join(',') + "], \"summaries\": []}";
    }

    static QByteArray narrations() {
        return json("{'hidden': {'status': 'redacted'}, 'v': {'narration_pass_1': ") +
               pass({{17, "#C C picks up a bowl."},
                     {21.5, "#O A man X walks in"},
                     {28, "#C C opens the drawer"},
                     {67, "#C C reads a letter"},
                     {85, "#C C sits down"}}) +
               json(", 'narration_pass_2': ") + pass({{17.2, "#C C takes the dish"}}) + "}}";
    }

    static QByteArray queries() {
        return json("{'videos': [{'video_uid': 'v', 'split': 'train', 'clips': [{'annotations': "
                    "[{'language_queries': ["
                    "{'query': 'Where did I pick up a bowl?', 'clip_start_sec': 9, "
                    "'video_start_sec': 19, 'video_end_sec': 20.5},"
                    "{'query': 'What is red?', 'video_start_sec': 30, 'video_end_sec': 38},"
                    "{'query': 'What is blue?', 'video_start_sec': -0.02, 'video_end_sec': 50},"
                    "{'query': 'Who wrote?', 'video_start_sec': 66, 'video_end_sec': 68},"
                    "{'query': null, 'video_start_sec': 1, 'video_end_sec': 2}]}]}]}]}");
    }

    static QByteArray moments(std::initializer_list<QList<std::pair<int, int>>> annotators) {
        QByteArrayList annotations;
        for (const auto& marks : annotators) {
            QByteArrayList labels;
            for (const auto& [start, end] : marks) {
                labels << "{'label': 'water_soil_/_plants', 'start_time': 0, 'video_start_time': " +
                              QByteArray::number(start) +
                              ", 'video_end_time': " + QByteArray::number(end) + '}';
            }
            annotations << "{'labels': [" + labels.join(',') + "]}";
        }
        return json("{'videos': [{'video_uid': 'v', 'split': 'train', 'clips': [{'annotations': [" +
                    annotations.join(',') + "]}]}]}");
    }

    static QStringList actionsOf(const Labels& labels) {
        QStringList all;
        for (const Action& action : labels.actions) {
            all << detailedText(action);
        }
        return all;
    }

    static QString footageOf(const Labels& labels) {
        QStringList files;
        for (const VideoFile& file : labels.footage.files()) {
            files << file.path.section('/', -2) + '@' + decimal(toSeconds(file.offset), 2);
        }
        return files.join(' ');
    }

private Q_SLOTS:
    void metadataDescribesVideosAndCreatesNone() {
        ProjectFixture p;
        const ImportReport report = p.importText("ego4d.json", metadata());
        QVERIFY(report.described == 3 && countProject(*p.project).videos == 0);
        VERIFY_CONTAINS(report.notices.at(0).text(), "disagree on the split: 1, such as “v”");
        p.importText("a.csv", "video,start,end,text\nv,1,2,x\nw,1,2,x\ngrp-v,1,200,x\n");
        const Video v = p.labels().video;
        QCOMPARE((QStringList{v.source, v.participant, v.place}),
                 (QStringList{"ego4d", "7", "cmu"}));
        QVERIFY(v.split == Split::Validation && v.statedDuration == 100s);
        QVERIFY(p.labels().isRedacted(4) && !p.labels().isRedacted(3));
        QVERIFY(p.labels("w").video.split == Split::Validation);
        QCOMPARE(p.labels("w").video.place, "Bike shop");
        QVERIFY(p.labels("grp-v").isRedacted(4) && p.labels("grp-v").duration() == 200s);
    }

    void theDownloadersTreeGivesTheSameInOneImportOrInAnyOrder() {
        const Scratch tree;
        const auto video = [&](const QString& name, int frames, const QString& size = "64x48") {
            tree.write("v2/" + name.section('/', 0, 0) + "/manifest.csv",
                       "video_uid,s3_path\nv,s3\n");
            counterClip(tree.path("v2/" + name + ".mp4"), frames, "25", "-c:v libx264 -s " + size);
        };
        video("clips/early", 100);
        video("clips/next", 99);
        video("clips/within", 30);
        video("clips/across", 90);
        video("clips/of-w", 40);
        video("full_scale/w", 200, "128x96");
        video("video_540ss/w", 200);
        tree.write("v2/annotations/narration.json", narrations());
        tree.write("v2/annotations/nlq_train.json", queries());
        QStringList parts{tree.write("ego4d.json", metadata()), tree.path("v2/annotations"),
                          tree.path("v2/clips"), tree.path("v2/video_540ss")};
        const auto state = [](const ProjectFixture& p) {
            return footageOf(p.labels()) + '|' + footageOf(p.labels("w")) + '|' +
                   QString::number(countProject(*p.project).videos) + p.table("actions") +
                   p.table("qa") + nameOf(p.labels().video.split);
        };
        ProjectFixture whole;
        const ImportReport report = whole.importFile(tree.path());
        QVERIFY(state(whole).startsWith("clips/early.mp4@16.0 clips/next.mp4@20.0|"
                                        "full_scale/w.mp4@0.0|2"));
        QVERIFY(report.spareFiles == 3 && report.redacted == 2);
        QCOMPARE(std::ranges::count_if(report.notices,
                                       [](const Notice& notice) {
                                           return notice.text().contains("across.mp4: Left out") ||
                                                  notice.text().contains("manifest");
                                       }),
                 1);
        QVERIFY(whole.importFile(tree.path()).summary().startsWith("Nothing new"));
        QCOMPARE(whole.steps(), 1U);
        std::ranges::sort(parts);
        bool largerFirst = false;
        do {
            ProjectFixture p;
            largerFirst = !largerFirst;
            QStringList paths = parts;
            paths.insert(largerFirst ? 0 : 4, tree.path("v2/full_scale"));
            for (const QString& path : paths) {
                p.importFile(path);
            }
            QCOMPARE(state(p), state(whole));
        } while (std::ranges::next_permutation(parts).found);
    }

    void aClipThatWasLabelledBeforeItsMetadataKeepsItsLabels() {
        ProjectFixture p;
        p.importFile(counterClip(p.scratch.path("early.mp4"), 50, "25"));
        p.apply(edits::addAction(ActionId::random(), {0s, 1s}, "wave"), "early");
        VERIFY_CONTAINS(p.importText("ego4d.json", metadata()).notices.at(0).text(), "has labels");
        QCOMPARE(p.labels("early").actions.size(), 1);
        QCOMPARE(p.labels().footage.files().at(0).offset, Time(16s));
        p.undo();
        QCOMPARE(countProject(*p.project).videos, 1);
    }

    void narrationsLoseTheirTagsHoweverTheyAreSpelt() {
        ProjectFixture p;
        const ImportReport report = p.importText(
            "n.json", json("{'v': {'narration_pass_1': {'narrations': []}, 'narration_pass_2': ") +
                          pass({{1, "#c c  opens a door ."},
                                {2, " # C C picks #unsure from the table"},
                                {3, "#CC holds a #Unsured"},
                                {4, "C cuts the wood #unsure"},
                                {5, "#O Woman Y gives C a cup."},
                                {6, "#C The man X walks"},
                                {7, "#o C drops the pen"},
                                {8, "#0 man C waves"},
                                {9, "#C C and man X lift a box"},
                                {9.5, "#C C lifts a red #usure."},
                                {10, "#unsure"},
                                {11, "#Summary C was in a room"},
                                {-7, "#C C is early"}}) +
                          "}}");
        QCOMPARE(
            actionsOf(p.labels()),
            (QStringList{"<1.0,1.0> opens a door [narration]",
                         "<2.0,2.0> picks something from the table [narration]",
                         "<3.0,3.0> holds something [narration]",
                         "<4.0,4.0> cuts the wood (unsure) [narration]",
                         "<5.0,5.0> Woman Y gives the camera wearer a cup [bystander]",
                         "<6.0,6.0> The man X walks [bystander]",
                         "<7.0,7.0> drops the pen [narration]", "<8.0,8.0> man C waves [bystander]",
                         "<9.0,9.0> the camera wearer and man X lift a box [bystander]",
                         "<9.5,9.5> lifts a red thing [narration]"}));
        QCOMPARE(report.skipped, 3);
    }

    void importingNarrationsAgainRevertsNothing() {
        ProjectFixture p;
        QCOMPARE(p.importText("n.json", narrations()).actions, 5);
        p.apply(edits::rewordAction(p.labels().actions[3], "reads a book"));
        p.apply(edits::deleteAction(p.labels().actions[0]));
        QCOMPARE(p.importText("copy.json", narrations()).kept, 2);
        // What a person has worked on is not taken out, but neither does it reach a context.
        QCOMPARE(p.importText("ego4d.json", metadata()).redacted, 0);
        QCOMPARE(p.labels().actions.size(), 4);
        QCOMPARE(textsOf(clipContext(p.labels(), 3).future), QStringList{"sits down"});
        QVERIFY(clipContext(p.labels(), 5).past.empty());
    }

    void aFileThatIsCutShortLeavesNoTrace() {
        ProjectFixture p;
        VERIFY_CONTAINS(errorOf([&] { p.importText("n.json", narrations().chopped(1)); }),
                        "cut short");
        VERIFY_CONTAINS(
            errorOf([&] { p.import({{p.scratch.write("m.json", "{}")}, "ego4d-nlq"}); }),
            "Nothing in it");
        QCOMPARE(p.steps(), 0U);
    }

    void aQueryIsAPairOnTheClipThatHoldsItsAnswer() {
        ProjectFixture p;
        p.import(
            {{p.scratch.write("ego4d.json", metadata()), p.scratch.write("n.json", narrations())}});
        const ImportReport report = p.importText("nlq.json", queries());
        QVERIFY(report.skipped == 1 && report.redacted == 1);
        VERIFY_CONTAINS(report.notices.back().text(), "train or validation");
        QStringList pairs;
        for (const Pair& pair : p.labels().pairs) {
            pairs << QString::number(pair.clip) + ' ' + pair.answer;
        }
        QCOMPARE(pairs,
                 (QStringList{"0 Part of the answer can be seen from 0.0 to 16.0 seconds. It goes "
                              "on after this clip.",
                              "1 The answer can be seen from 3.0 to 4.5 seconds.",
                              "2 Part of the answer can be seen from 0.0 to 6.0 seconds. It begins "
                              "before this clip."}));
        // The narration of the bowl is 2 s earlier, which does not make the query's window wrong.
        QVERIFY(checkPairs(*p.project, {}, {}).problems.empty());
    }

    void severalMarksOfOneMomentAreOneEvent() {
        ProjectFixture p;
        p.importText(
            "m.json",
            moments({{{10, 20}, {40, 60}, {80, 82}}, {{11, 24}, {40, 48}, {50, 60}}, {{14, 21}}}));
        QCOMPARE(
            actionsOf(p.labels()).replaceInStrings(" water soil / plants [activity]", "").join(""),
            "<11.0,21.0><40.0,48.0><50.0,60.0><80.0,82.0>");
    }

    void forecastsCountFromTheirClipAndTestFilesGiveVideos() {
        ProjectFixture p;
        const QByteArray row = "{'video_uid': 'v', 'clip_parent_start_sec': 30, 'action_idx': 0, "
                               "'action_clip_start_sec': 1.5, 'action_clip_end_sec': 9.5";
        p.importText("lta.json", json("{'clips': [" + row +
                                      ", 'verb': 'turn_on_(start,_ignite)', 'noun': "
                                      "'tape_measure_(ruler)'}], 'split': 'val'}"));
        QCOMPARE(actionsOf(p.labels()), QStringList{"<31.5,39.5> turn on tape measure"});
        QVERIFY(p.labels().video.split == Split::Validation);
        p.importText("fho_lta_test_unannotated.json",
                     json("{'clips': [" + QByteArray(row).replace("'v'", "'t'") + "}]}"));
        QVERIFY(p.labels("t").actions.empty() && p.labels("t").video.split == Split::Test);
    }

    void theRealGoalStepGivesPairsThatPassTheChecks() {
        SKIP_WITHOUT_SHARED_DATA();
        ProjectFixture p;
        const ImportReport report = p.importFile(sharedData("ego4d"));
        QVERIFY(report.videos == 134 && report.actions == 7696 && report.recipes == 0);
        const Labels group = p.labels("grp-88bae242-7f3a-45d4-b129-5d69b1a1e15a");
        QVERIFY(group.video.split == Split::Validation && !group.video.task.isEmpty());
        QVERIFY(generatePairs(*p.project, p.author, {}).written > 90'000);
        QVERIFY(checkPairs(*p.project, {}, {}).problems.empty());
        QVERIFY(!p.table("qa").contains("correctly")); // Its labels do not say how a step went.
    }
};

EAGLE_TEST(Ego4dTest)
#include "ego4d_test.moc"
