#include "app/workbench/review/clip_list.h"

#include "app/workbench/widgets/icons.h"
#include "app/workbench/widgets/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QTreeView>

namespace eagle {
namespace {

class ClipDelegate : public QStyledItemDelegate {
public:
    ClipDelegate(const ClipModel& model, QObject* parent)
        : QStyledItemDelegate(parent), model_(model) {}

    QSize sizeHint(const QStyleOptionViewItem& option,
                   const QModelIndex& /*index*/) const override {
        return {120, option.fontMetrics.height() + 8};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const ClipModel::Row row = model_.rowAt(index);
        const Colours colours = Colours::of(option.palette);
        QRect rest = option.rect.adjusted(row.clip && !model_.isQueue() ? 14 : 6, 0, -6, 0);
        const auto mark = [&](const QString& name, const QColor& colour, bool onRight) {
            icon(name, colour)
                .paint(painter, QRect(onRight ? rest.right() - 12 : rest.left(),
                                      rest.center().y() - 5, 13, 13));
            rest.adjust(onRight ? 0 : 19, 0, onRight ? -17 : 0, 0);
        };
        const auto write = [&](const QString& text, const QColor& colour, Qt::Alignment side,
                               int width) {
            painter->setPen(colour);
            painter->drawText(
                rest, Qt::AlignVCenter | side,
                painter->fontMetrics().elidedText(text, Qt::ElideMiddle, rest.width()));
            rest.adjust(side == Qt::AlignLeft ? width : 0, 0, side == Qt::AlignLeft ? 0 : -width,
                        0);
        };
        painter->save();
        if (option.state & QStyle::State_Selected) {
            painter->fillRect(option.rect, withAlpha(colours.accent, 80));
        }
        if (row.summary.failing > 0) {
            mark("x-circle-fill", colours.bad, true);
        }
        if (row.summary.stale > 0) {
            mark("exclamation-triangle-fill", colours.warning, true);
        }
        if (row.clip) {
            const int state = static_cast<int>(row.summary.state);
            mark(std::array{"circle", "circle-half", "check-circle-fill", "slash-circle"}[state],
                 std::array{colours.muted, colours.accent, colours.good, colours.bad}[state],
                 false);
            if (row.redacted) {
                mark("eye-slash-fill", colours.muted, true);
            }
            if (row.filmed < 1) {
                mark(row.filmed > 0 ? "film" : "camera-video-off",
                     row.filmed > 0 ? colours.warning : colours.muted, true);
            }
            const QString title = index.data().toString();
            write(title, option.palette.text().color(), Qt::AlignLeft,
                  option.fontMetrics.horizontalAdvance(model_.isQueue() ? title + "  " : "0000"));
            if (!model_.isQueue()) {
                write(clockText(row.range.start).chopped(4), colours.muted, Qt::AlignLeft,
                      option.fontMetrics.horizontalAdvance("0:00:00"));
            }
            if (row.summary.pairs > 0 && rest.width() > 8) {
                const QRectF bar(rest.left(), rest.center().y() - 1, rest.width(), 4);
                painter->fillRect(bar, withAlpha(colours.muted, 70));
                painter->fillRect(
                    bar.adjusted(0, 0,
                                 -bar.width() * (row.summary.pairs - row.summary.reviewed) /
                                     row.summary.pairs,
                                 0),
                    colours.good);
            }
        } else {
            const QString count = fill(QString("%1/%2"), row.finishedClips, row.clips);
            write(count, colours.muted, Qt::AlignRight,
                  option.fontMetrics.horizontalAdvance(count) + 6);
            QFont font = option.font;
            font.setWeight(QFont::DemiBold);
            painter->setFont(font);
            write(row.video->video.name,
                  row.filmed > 0 ? option.palette.text().color() : colours.muted, Qt::AlignLeft, 0);
        }
        painter->restore();
    }

private:
    const ClipModel& model_;
};

} // namespace

ClipList::ClipList(ReviewState& state)
    : state_(state), model_(state.document()), name_(new QLineEdit), kind_(new QComboBox),
      narrowing_(new QLabel), tree_(new QTreeView), progress_(new QLabel) {
    name_->setObjectName("videoFilter");
    name_->setPlaceholderText(tr("Find a video"));
    name_->setClearButtonEnabled(true);
    kind_->setObjectName("clipFilter");
    kind_->addItems({tr("All clips"), tr("Unfinished"), tr("With footage"), tr("With stale pairs"),
                     tr("With failing pairs"), tr("Finished"), tr("Most doubtful first")});
    kind_->setFocusPolicy(Qt::NoFocus);
    const auto filter = [this] {
        model_.setFilter({name_->text(), static_cast<ClipFilter::Kind>(kind_->currentIndex())});
        showProgress();
    };
    connect(name_, &QLineEdit::textChanged, this, filter);
    connect(kind_, &QComboBox::currentIndexChanged, this, filter);
    connect(kind_, &QComboBox::activated, this, [this] {
        if (model_.isQueue()) { // Also when it is chosen again.
            model_.requeue();
            showProgress();
            goToFirst();
        }
    });

    tree_->setAccessibleName(tr("Clips"));
    tree_->setModel(&model_);
    tree_->setItemDelegate(new ClipDelegate(model_, this));
    tree_->setHeaderHidden(true);
    tree_->setUniformRowHeights(true);
    tree_->setIndentation(0);
    tree_->setFocusPolicy(Qt::NoFocus);
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->setExpandsOnDoubleClick(false);
    connect(tree_, &QTreeView::pressed, this, [this](const QModelIndex& index) {
        const ClipModel::Row row = model_.rowAt(index);
        const VideoId video = row.video->video.id;
        const ClipRef start = model_.startOf(video).value_or(ClipRef{video, 0});
        const bool listed = model_.indexOf(start).isValid() || model_.rowCount(index) == 0;
        state_.goTo(row.clip ? ClipRef{video, *row.clip}
                    : listed ? start
                             : ClipRef{video, *model_.rowAt(model_.index(0, 0, index)).clip});
    });
    connect(&model_, &ClipModel::modelReset, this, &ClipList::showCurrent);
    connect(&state_, &ReviewState::clipChanged, this, &ClipList::showCurrent);
    connect(&state_.document(), &Document::overviewChanged, this, &ClipList::showProgress);
    connect(&state_.document(), &Document::labelsChanged, tree_->viewport(),
            qOverload<>(&QWidget::update));

    progress_->setForegroundRole(QPalette::PlaceholderText);
    progress_->setFont(smaller(font()));
    progress_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 0, 4);
    layout->setSpacing(4);
    layout->addWidget(name_);
    layout->addWidget(kind_);
    layout->addWidget(narrowingLabel());
    layout->addWidget(tree_);
    layout->addWidget(progress_);
}

QWidget* ClipList::narrowingLabel() {
    narrowing_->setObjectName("narrowing");
    narrowing_->setTextFormat(Qt::PlainText);
    narrowing_->setWordWrap(true);
    narrowing_->setForegroundRole(QPalette::HighlightedText);
    narrowing_->setMinimumWidth(1);
    auto* remove = new QToolButton;
    remove->setObjectName("widen");
    remove->setIcon(icon("x-lg", Qt::white));
    remove->setToolTip(tr("List all clips again"));
    remove->setAutoRaise(true);
    remove->setFocusPolicy(Qt::NoFocus);
    connect(remove, &QToolButton::clicked, this, &ClipList::widen);
    auto* chip = new QWidget;
    chip->setBackgroundRole(QPalette::Highlight);
    chip->setAutoFillBackground(true);
    auto* layout = new QHBoxLayout(chip);
    layout->setContentsMargins(8, 4, 0, 4);
    layout->setSpacing(0);
    layout->addWidget(narrowing_, 1);
    layout->addWidget(remove, 0, Qt::AlignTop);
    chip->hide();
    return chip;
}

void ClipList::narrowTo(const QString& label, ClipSet clips, const PairFilter& pairs) {
    name_->clear();
    kind_->setCurrentIndex(ClipFilter::All);
    narrowedPairs_ = pairs;
    state_.setFilter(pairs);
    model_.narrowTo(std::move(clips));
    narrowing_->setText(label.size() > 120 ? label.left(120) + u'…' : label);
    narrowing_->parentWidget()->show();
    showProgress();
    goToFirst();
}

void ClipList::widen() {
    narrowing_->parentWidget()->hide();
    if (state_.document().filter() == narrowedPairs_) {
        state_.setFilter({});
    }
    model_.narrowTo({});
    showProgress();
}

void ClipList::goToFirst() {
    if (const auto first = model_.firstListed()) {
        state_.goTo(*first);
    }
}

void ClipList::showCurrent() {
    model_.visit(state_.clip());
    const QModelIndex index = model_.indexOf(state_.clip());
    if (const QModelIndex old = tree_->currentIndex(); old.parent() != index.parent()) {
        tree_->collapse(old.parent());
    }
    tree_->setCurrentIndex(index);
    if (index.row() == 0) {
        tree_->scrollTo(index.parent());
    }
    tree_->scrollTo(index);
}

void ClipList::showProgress() {
    const Overview& overview = state_.document().overview();
    qint64 clips = 0;
    qint64 finished = 0;
    qint64 pairs = 0;
    qint64 reviewed = 0;
    for (const VideoEntry& entry : overview.videos) {
        clips += overview.rules.clipCount(entry.duration);
    }
    for (const auto& [clip, summary] : overview.clips) {
        finished += isFinished(summary.state) ? 1 : 0;
        pairs += summary.pairs;
        reviewed += summary.reviewed;
    }
    const QLocale locale;
    const qint64 listed = model_.listedClips();
    const QString scope = !model_.isQueue()  ? tr("Clips listed: %1")
                          : overview.filling ? tr("In the queue so far: %1")
                                             : tr("In the queue: %1");
    progress_->setText(
        (listed == clips && !model_.isQueue() ? QString()
                                              : fill(scope, locale.toString(listed)) + '\n') +
        fill(tr("%1 of %2 clips finished\n%3 of %4 pairs reviewed"), locale.toString(finished),
             locale.toString(clips), locale.toString(reviewed), locale.toString(pairs)));
    tree_->viewport()->update();
}

} // namespace eagle
