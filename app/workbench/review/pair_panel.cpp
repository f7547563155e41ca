#include "app/workbench/review/pair_panel.h"

#include "app/workbench/review/pair_view.h"
#include "app/workbench/widgets/commands.h"
#include "app/workbench/widgets/empty_state.h"
#include "app/workbench/widgets/icons.h"
#include "app/workbench/widgets/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QProgressBar>
#include <QStackedWidget>
#include <QToolButton>

namespace eagle {
namespace {

/// In the order of the box.
std::vector<PairFilter> statusChoices() {
    return {{},
            {PairStatus::Pending},
            {PairStatus::Accepted},
            {PairStatus::Rejected},
            {.staleOnly = true},
            {.failingOnly = true},
            {.auditOnly = true},
            {.bulkOnly = true}};
}

} // namespace

PairPanel::PairPanel(ReviewState& state)
    : state_(state), count_(new QLabel), caveat_(new QLabel), progress_(new QProgressBar),
      search_(new QLineEdit), status_(new QComboBox), type_(new QComboBox), list_(new QListWidget),
      editor_(new PairEditor(state)), reader_(new QWidget), detail_(new QStackedWidget) {
    count_->setObjectName("pairCount");
    caveat_->setText(
        tr("This clip lacks footage, so its pairs can be exported only without clips."));
    caveat_->setWordWrap(true);
    caveat_->setForegroundRole(QPalette::PlaceholderText);
    progress_->setTextVisible(false);
    progress_->setFixedHeight(6);
    search_->setObjectName("pairSearch");
    search_->setPlaceholderText(tr("Search all pairs (Ctrl+F)"));
    search_->setClearButtonEnabled(true);
    status_->setObjectName("statusFilter");
    status_->addItems({tr("Any status"), tr("Pending"), tr("Accepted"), tr("Rejected"), tr("Stale"),
                       tr("Failing"), tr("To audit"), tr("In bulk")});
    type_->addItems({tr("Any type"), tr("No type")});
    type_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list_->setObjectName("pairList");
    list_->setAccessibleName(tr("Pairs"));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setFrameShape(QFrame::NoFrame);
    list_->setUniformItemSizes(true);
    list_->setIconSize({14, 14});
    for (QWidget* widget : std::initializer_list<QWidget*>{status_, type_, list_}) {
        widget->setFocusPolicy(Qt::NoFocus);
    }

    auto* reading = new QVBoxLayout(reader_);
    reading->setContentsMargins(0, 0, 0, 0);
    reading->setSpacing(4);
    reading->addWidget(new PairView(state));
    detail_->addWidget(reader_);
    detail_->addWidget(editor_);
    auto* head = new QHBoxLayout;
    head->setSpacing(8);
    head->addWidget(count_);
    head->addWidget(progress_, 1);
    auto* filters = new QHBoxLayout;
    filters->addWidget(status_, 2);
    filters->addWidget(type_, 3);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(4);
    layout->addLayout(head);
    layout->addWidget(caveat_);
    layout->addWidget(search_);
    layout->addLayout(filters);
    layout->addWidget(list_, 2);
    layout->addWidget(detail_, 3);

    connect(search_, &QLineEdit::textChanged, this, &PairPanel::filter);
    connect(status_, &QComboBox::currentIndexChanged, this, &PairPanel::filter);
    connect(type_, &QComboBox::currentIndexChanged, this, &PairPanel::filter);
    connect(list_, &QListWidget::pressed, this,
            [this](const QModelIndex& index) { state_.select(listed_[index.row()].first.id); });
    connect(&state_, &ReviewState::changed, this, &PairPanel::follow);
    connect(editor_, &PairEditor::activeChanged, this, &PairPanel::follow);
    connect(&state_.document(), &Document::overviewChanged, this, &PairPanel::listTypes);
}

void PairPanel::addButtons(const Commands& commands) {
    connect(findChild<PairView*>(), &PairView::commandWanted, this,
            [&commands](const QString& id) { commands.action(id)->trigger(); });
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(2);
    for (const auto& [id, caption] :
         {std::pair("accept", tr("Accept")), {"reject", tr("Reject")}, {"editPair", tr("Edit")}}) {
        QToolButton* button = commands.button(id, caption);
        button->setAutoRaise(false);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    for (const char* id : {"rewrite", "note", "addPair"}) {
        buttons->addWidget(commands.button(id));
    }
    static_cast<QBoxLayout*>(reader_->layout())->addLayout(buttons);

    auto* clear = new QAction(tr("Clear the filters"), this);
    connect(clear, &QAction::triggered, this, [this] { state_.setFilter({}); });
    none_ = emptyState(tr("This clip has no pairs yet. Templates or a model write them from its "
                          "actions and tracks."),
                       {commands.action("generate")});
    noMatch_ = emptyState(tr("No pair of this clip passes the filters. The list on the left shows "
                             "the clips that have one."),
                          {clear});
    detail_->addWidget(none_);
    detail_->addWidget(noMatch_);
    follow();
}

void PairPanel::focusSearch() {
    search_->setFocus();
    search_->selectAll();
}

void PairPanel::filter() {
    PairFilter wanted = statusChoices().at(status_->currentIndex());
    wanted.type = type_->currentData().toString();
    wanted.untypedOnly = type_->currentIndex() == 1;
    wanted.words = search_->text().simplified();
    shown_ = wanted;
    state_.setFilter(wanted);
}

void PairPanel::showFilter() {
    PairFilter now = state_.document().filter();
    if (std::exchange(shown_, now) == now) {
        return;
    }
    const std::array blockers{QSignalBlocker(search_), QSignalBlocker(type_),
                              QSignalBlocker(status_)};
    search_->setText(std::exchange(now.words, {}));
    type_->setCurrentIndex(std::max(std::exchange(now.untypedOnly, false) ? 1 : 0,
                                    type_->findData(std::exchange(now.type, {}))));
    now.status = now.bulkOnly ? std::nullopt : now.status;
    const std::vector<PairFilter> choices = statusChoices();
    status_->setCurrentIndex(
        int((std::ranges::find(choices, now) - choices.begin()) % std::ssize(choices)));
}

void PairPanel::listTypes() {
    for (const QString& type : state_.document().overview().types) {
        if (type_->findData(type) < 0) {
            type_->addItem(titleOfType(type), type);
        }
    }
}

void PairPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        listPairs();
    }
}

void PairPanel::listPairs() {
    const Colours colours = Colours::of(palette());
    while (list_->count() > std::ssize(listed_)) {
        delete list_->takeItem(list_->count() - 1);
    }
    int row = 0;
    for (const auto& [pair, doubtful] : listed_) {
        QListWidgetItem* item =
            row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
        const int look =
            doubtful && pair.status != PairStatus::Rejected ? 3 : static_cast<int>(pair.status);
        item->setText(pair.question.left(200).simplified());
        item->setIcon(
            icon(std::array{"circle", "check-circle-fill", "x-circle-fill",
                            "exclamation-triangle-fill"}[look],
                 std::array{colours.muted, colours.good, colours.bad, colours.warning}[look]));
        item->setSizeHint({0, fontMetrics().height() + 6});
        ++row;
    }
}

void PairPanel::follow() {
    showFilter();
    const auto all = state_.labels().pairsOf(state_.clip().clip);
    const auto reviewed =
        std::ranges::count_if(all, [this](const Pair& pair) { return !state_.needsReview(pair); });
    count_->setText(fill(tr("%1 of %2 reviewed"), reviewed, all.size()));
    progress_->setMaximum(std::max(1, int(all.size())));
    progress_->setValue(int(reviewed));
    caveat_->setVisible(!all.empty() &&
                        !state_.labels().footage.missingIn(state_.clipRange()).empty());

    const std::vector<const Pair*> pairs = state_.pairs();
    std::vector<std::pair<Pair, bool>> listed;
    listed.reserve(pairs.size());
    for (const Pair* pair : pairs) {
        listed.emplace_back(*pair, state_.isStale(*pair) || state_.fails(*pair));
    }
    if (listed != listed_) {
        listed_ = std::move(listed);
        listPairs();
    }
    list_->setCurrentRow(int(std::ranges::find(pairs, state_.pair()) - pairs.begin()));
    list_->setVisible(!pairs.empty());
    if (none_) {
        detail_->setCurrentWidget(editor_->active() ? editor_
                                  : all.empty()     ? none_
                                  : pairs.empty()   ? noMatch_
                                                    : reader_);
    }
}

} // namespace eagle
