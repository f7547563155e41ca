#include "core/demo/kitchen.h"
#include "core/tracks/interpolation.h"
#include "tests/support/test.h"

using namespace eagle;
using namespace eagle::test;

class KitchenTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aSeedGivesOneKitchenAndAnotherSeedAnother() {
        const Kitchen kitchen(1, 40s);
        QVERIFY(kitchen.actions() == Kitchen(1, 40s).actions());
        QCOMPARE(kitchen.draw(200), Kitchen(1, 40s).draw(200));
        QVERIFY(kitchen.actions() != Kitchen(2, 40s).actions());
        QVERIFY(kitchen.draw(200) != Kitchen(2, 40s).draw(200));
    }

    void theTrueBoxesSitOnWhatIsDrawn() {
        int checked = 0;
        for (const std::uint32_t seed : {1, 2, 3}) {
            const Kitchen kitchen(seed, 90s);
            const QList<Track> tracks = kitchen.trueTracks();
            const auto plate = std::ranges::find(tracks, "plate", &Track::label);
            for (int frame = 0; plate != tracks.end() && frame < kitchen.frameCount();
                 frame += 61) {
                const auto at = positionAt(*plate, Kitchen::timeOf(frame), {});
                if (!at || at->box.rect().left() <= 0) {
                    continue;
                }
                const QImage part = kitchen.draw(frame).copy(
                    QTransform::fromScale(960, 540).mapRect(at->box.rect()).toRect());
                const std::span pixels(reinterpret_cast<const QRgb*>(part.constBits()),
                                       part.width() * part.height());
                const auto white = std::ranges::count_if(pixels, [](QRgb pixel) {
                    return qBlue(pixel) > 185 && qRed(pixel) >= qBlue(pixel) &&
                           qRed(pixel) - qBlue(pixel) < 14;
                });
                QVERIFY2(white > std::ssize(pixels) / 8,
                         qPrintable(fill(QString("seed %1, frame %2"), seed, frame)));
                ++checked;
            }
        }
        QVERIFY(checked > 8);
    }

    void thePlantedFaultsAreRealAndTheOnlyOnes() {
        for (const std::uint32_t seed : {1, 2, 3, 4}) {
            const QList<Track> truth = Kitchen(seed, 1min).trueTracks();
            QList<Track> spoilt = truth;
            const auto faults = plantFaults(spoilt, 1min, seed);
            QCOMPARE(faults.size(), 4U);
            for (qsizetype i = 0; i < truth.size(); ++i) {
                const auto agree = [&](Time time) {
                    const auto a = positionAt(truth[i], time, {});
                    const auto b = positionAt(spoilt[i], time, {});
                    return a && b ? overlapOverUnion(a->box, b->box) > 0.9 : !a && !b;
                };
                const auto concerns = [&](const PlantedFault& fault) {
                    return fault.track == truth[i].name ||
                           (fault.kind == PlantedFault::Kind::Swap && i == 1);
                };
                for (Time time{}; time < 1min; time += 500ms) {
                    QVERIFY(agree(time) ||
                            std::ranges::any_of(faults, [&](const PlantedFault& fault) {
                                return concerns(fault) && fault.range.contains(time);
                            }));
                }
                for (const PlantedFault& fault : faults) {
                    QVERIFY(!concerns(fault) || !agree(fault.range.end - 200ms));
                }
            }
        }
    }
};

EAGLE_TEST(KitchenTest)
#include "kitchen_test.moc"
