#include "app/workbench/data/data_dialogs.h"
#include "app/workbench/document/worker.h"
#include "app/workbench/widgets/form_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QSpinBox>

#include <atomic>
#include <limits>

namespace eagle {
namespace {

/// Says what a draw would do. Only the latest question is answered.
class SplitPreview : public QPlainTextEdit {
public:
    explicit SplitPreview(std::vector<VideoEntry> videos) : videos_(std::move(videos)) {
        setObjectName("preview");
        setReadOnly(true);
        setFocusPolicy(Qt::NoFocus);
        setFixedHeight(9 * fontMetrics().lineSpacing());
    }

    void plan(const QStringList& sources, const SplitRules& rules) {
        worker_.post([=, this, serial = ++serial_] {
            if (serial == serial_) {
                QMetaObject::invokeMethod(
                    this, [this, text = outcomeOf(sources, rules)] { setPlainText(text); });
            }
        });
    }

private:
    QString outcomeOf(const QStringList& sources, const SplitRules& rules) const {
        std::set<VideoId> chosen;
        for (const VideoEntry& entry : videos_) {
            if (sources.empty() || sources.contains(entry.video.source, Qt::CaseInsensitive)) {
                chosen.insert(entry.video.id);
            }
        }
        try {
            const SplitPlan plan = planSplits(videos_, chosen, rules);
            const QStringList done = plan.done.empty()
                                         ? QStringList{Text::tr("No video would get a split.")}
                                         : plan.done;
            return (done + plan.warnings).join('\n');
        } catch (const Error& error) {
            return error.text();
        }
    }

    std::vector<VideoEntry> videos_;
    std::atomic<int> serial_ = 0;
    Worker worker_;
};

} // namespace

QStringList valuesAmong(const std::vector<VideoEntry>& videos, QString Video::* field) {
    QMap<QString, QString> values;
    for (const VideoEntry& entry : videos) {
        values[(entry.video.*field).toCaseFolded()] = entry.video.*field;
    }
    return values.values();
}

void askSplitRules(QWidget* parent, const std::vector<VideoEntry>& videos,
                   const std::function<void(const Selection&, const SplitRules&)>& confirmed) {
    auto* dialog = new FormDialog(parent, Text::tr("Draw splits"), Text::tr("Draw"));
    auto* source = new QComboBox;
    source->addItem(Text::tr("Every source, each on its own"));
    for (const QString& name : valuesAmong(videos, &Video::source)) {
        source->addItem(sourceTitle(name), QStringList{name});
    }
    auto* by = new QComboBox;
    by->setObjectName("by");
    by->addItems({Text::tr("As much as each source allows"), Text::tr("Participants and places"),
                  Text::tr("Places"), Text::tr("Participants"), Text::tr("Only each video")});
    auto* train = new QSpinBox;
    train->setRange(0, 100);
    train->setValue(SplitRules().trainPerMille / 10);
    train->setSuffix(Text::tr("% by length, and the rest to validation"));
    auto* lab = new QComboBox;
    lab->addItems({Text::tr("A place that the seed chooses"), Text::tr("Nothing")});
    for (const QString& name : valuesAmong(videos, &Video::place)) {
        if (!name.isEmpty()) {
            lab->addItem(fill(Text::tr("The place “%1”"), name), name);
        }
    }
    auto* seed = new QSpinBox;
    seed->setRange(0, std::numeric_limits<int>::max());
    auto* redraw = new QCheckBox(Text::tr("Also draw again the splits that were drawn before"));
    auto* preview = new SplitPreview(videos);
    dialog->addRow(Text::tr("For"), source);
    dialog->addRow(Text::tr("Keep together"), by);
    dialog->addRow(Text::tr("Train"), train);
    dialog->addRow(Text::tr("Hold out as test"), lab);
    dialog->addRow(Text::tr("Seed"), seed);
    dialog->addRow({}, redraw);
    dialog->addRow({}, preview);
    dialog->explain(Text::tr("Above is what the draw would do. Splits that a dataset or a person "
                             "gave are never touched, and Ctrl+Z takes the draw back."));
    const auto rules = [=] {
        return SplitRules{by->currentIndex() == 0
                              ? std::nullopt
                              : std::optional(static_cast<Grouping>(by->currentIndex() - 1)),
                          seed->value(),
                          train->value() * 10,
                          lab->currentIndex() != 1,
                          lab->currentData().toString(),
                          redraw->isChecked()};
    };
    const auto plan = [=] { preview->plan(source->currentData().toStringList(), rules()); };
    for (QComboBox* box : {source, by, lab}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        QObject::connect(box, &QComboBox::currentIndexChanged, preview, plan);
    }
    for (const QSpinBox* box : {train, seed}) {
        QObject::connect(box, &QSpinBox::valueChanged, preview, plan);
    }
    QObject::connect(redraw, &QCheckBox::toggled, preview, plan);
    plan();
    dialog->ask([=] { confirmed({.sources = source->currentData().toStringList()}, rules()); });
}

} // namespace eagle
