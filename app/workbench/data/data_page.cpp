#include "app/workbench/data/data_page.h"

#include "app/workbench/data/figure_rows.h"
#include "app/workbench/document/document.h"
#include "core/platform/system.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QScrollArea>

namespace eagle {
namespace {

constexpr int barsInChart = 20;

QLabel* mutedLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

} // namespace

DataPage::DataPage(Document& document)
    : document_(document), status_(mutedLabel(tr("Counting the clips…"))),
      progress_(new QProgressBar), tables_(new QWidget) {
    auto* left = new QVBoxLayout;
    left->addWidget(addSection(sourcesSection()));
    left->addWidget(addSection(pairsSection()));
    left->addStretch(1);
    auto* right = new QVBoxLayout;
    right->addWidget(addSection(lackingSection()));
    auto* charts = new QHBoxLayout;
    charts->addWidget(addSection(actionsSection()), 3, Qt::AlignTop);
    charts->addWidget(addSection(objectsSection()), 2, Qt::AlignTop);
    right->addLayout(charts);
    right->addStretch(1);
    auto* columns = new QHBoxLayout(tables_);
    columns->setContentsMargins(12, 0, 12, 8);
    columns->setSpacing(16);
    columns->addLayout(left, 1);
    columns->addLayout(right, 1);
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidgetResizable(true);
    scroll->setWidget(tables_);
    tables_->hide();

    status_->setObjectName("dataStatus");
    progress_->setTextVisible(false);
    progress_->setFixedSize(160, 6);
    auto* head = new QHBoxLayout;
    head->setContentsMargins(12, 8, 12, 0);
    head->addWidget(status_, 1);
    head->addWidget(progress_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(8);
    layout->addLayout(head);
    layout->addWidget(scroll, 1);

    connect(&document_, &Document::saved, this, &DataPage::recount);
    connect(&document_, &Document::overviewChanged, this, &DataPage::recount); // For its doubts.
}

DataPage::~DataPage() {
    stop_.request_stop();
}

QWidget* DataPage::addSection(const FigureSection& section) {
    auto* title = new QLabel(section.title);
    QFont heading = font();
    heading.setWeight(QFont::DemiBold);
    title->setFont(heading);
    auto* table = new FigureTable(section.columns);
    table->setObjectName(section.name + QString("Figures"));
    table->setAccessibleName(section.title);
    QLabel* otherwise = mutedLabel(section.otherwise);
    connect(table, &FigureTable::followed, this, [this](const FigureLink& link) {
        Q_EMIT clipsChosen(link.label, clipsMatching(census_, link.query), link.query.pairFilter());
    });
    fillers_.emplace_back([table, otherwise, rowsOf = section.rowsOf](const Figures& figures) {
        std::vector<FigureRow> rows = rowsOf(figures);
        table->setHidden(rows.empty());
        otherwise->setHidden(!rows.empty());
        table->setRows(std::move(rows));
    });
    auto* panel = new QWidget;
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(title);
    layout->addWidget(table);
    layout->addWidget(otherwise);
    return panel;
}

void DataPage::showEvent(QShowEvent* /*event*/) {
    recount();
}

void DataPage::hideEvent(QHideEvent* /*event*/) {
    stop_.request_stop();
}

void DataPage::recount() {
    behind_ = true;
    if (!isVisible() || counting_) {
        return;
    }
    behind_ = false;
    counting_ = true;
    stop_ = {};
    worker_.post([this, path = document_.path(), earlier = census_, stop = stop_.get_token()] {
        lowerThreadPriority(5);
        // A short count shows no bar.
        auto due = std::chrono::steady_clock::now() + 200ms;
        const auto report = [&](const QString&, double fraction) {
            if (std::chrono::steady_clock::now() >= due) {
                due = std::chrono::steady_clock::now() + 50ms;
                QMetaObject::invokeMethod(this, [this, fraction] {
                    progress_->setValue(int(100 * fraction));
                    progress_->show();
                });
            }
        };
        std::function<void()> sequel = [] {};
        try {
            const Project project(path);
            if (const Census census = takeCensus(project, {report, stop}, earlier);
                census != earlier) {
                sequel = [this, census, figures = figuresOf(project, census, barsInChart)] {
                    census_ = census;
                    present(figures);
                };
            }
        } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): it is hidden.
        } catch (const std::exception& error) {
            sequel = [this, text = QString(error.what())] { status_->setText(text); };
        }
        QMetaObject::invokeMethod(this, [this, sequel] {
            counting_ = false;
            progress_->hide();
            sequel();
            if (behind_) {
                recount();
            }
        });
    });
}

void DataPage::present(const Figures& figures) {
    for (const auto& fillTable : fillers_) {
        fillTable(figures);
    }
    status_->setText(tr("Click any figure or bar to open its clips in Review, or use Tab, the "
                        "arrows and Enter.") +
                     (figures.uncheckedVideos > 0
                          ? fill(tr(" Videos still to be checked for stale and failing pairs: %1."),
                                 QLocale().toString(qint64(figures.uncheckedVideos)))
                          : QString()));
    if (tables_->isHidden()) {
        const bool focused = hasFocus();
        tables_->show();
        setFocusProxy(findChild<FigureTable*>("sourcesFigures"));
        if (focused) {
            setFocus();
        }
    }
    Q_EMIT counted();
}

} // namespace eagle
