#include "app/workbench/data/data_dialogs.h"
#include "app/workbench/widgets/form_dialog.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QScrollArea>
#include <QSpinBox>

#include <algorithm>
#include <limits>

namespace eagle {

void askQuotas(QWidget* parent, const Census& census,
               const std::function<void(const SampleRequest&)>& confirmed) {
    struct Quota {
        QString source;
        int eligible = 0;
        int sampled = 0;
        QSpinBox* box = nullptr;
    };
    std::map<QString, Quota> quotas;
    for (const auto& video : census) {
        const QString& source = video->entry.video.source;
        Quota& quota = quotas.try_emplace(source.toCaseFolded(), source).first->second;
        quota.eligible += int(std::ranges::count_if(video->clips, canBeSampled));
        quota.sampled += int(std::ranges::count_if(video->clips, &VideoCensus::Clip::sampled));
    }
    auto* dialog = new FormDialog(parent, Text::tr("Sample clips"), Text::tr("Sample"));
    auto* sources = new QWidget;
    auto* form = new QFormLayout(sources);
    form->setContentsMargins(0, 0, 0, 0);
    for (auto& [key, quota] : quotas) {
        quota.box = new QSpinBox;
        quota.box->setRange(0, std::max(quota.eligible, quota.sampled));
        quota.box->setValue(quota.sampled);
        quota.box->setSuffix(
            fill(Text::tr(" of %1 usable, labelled clips"), QLocale().toString(quota.eligible)));
        quota.box->setAccessibleName(sourceTitle(quota.source));
        auto* name = new QLabel(sourceTitle(quota.source).left(40));
        name->setTextFormat(Qt::PlainText);
        form->addRow(name, quota.box);
    }
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidgetResizable(true);
    scroll->setWidget(sources);
    scroll->setFixedHeight(std::min(sources->sizeHint().height(), 320));
    auto* seed = new QSpinBox;
    seed->setRange(0, std::numeric_limits<int>::max());
    auto* afresh = new QCheckBox(Text::tr("Draw afresh, keeping nothing of the present sample"));
    dialog->addRow({}, scroll);
    dialog->addRow(Text::tr("Seed"), seed);
    dialog->addRow({}, afresh);
    quotas.begin()->second.box->setFocus();
    dialog->explain(Text::tr("Each quota is shared in proportion among the splits, and spread over "
                             "the videos. Raising it keeps the clips that were drawn. Choose “The "
                             "sample” when you export or answer."));
    dialog->ask([=] {
        SampleRequest request{.seed = seed->value(), .clear = afresh->isChecked()};
        for (const auto& [key, quota] : quotas) {
            if (quota.box->value() > 0 || quota.sampled > 0) {
                request.quotas[quota.source] = quota.box->value();
            }
        }
        confirmed(request);
    });
}

} // namespace eagle
