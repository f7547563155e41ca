#include "app/workbench/review/transport_bar.h"

#include "app/workbench/widgets/commands.h"
#include "app/workbench/widgets/icons.h"
#include "app/workbench/widgets/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPainter>
#include <QToolButton>

namespace eagle {
namespace {

/// Not a QLabel, which would lay the window out again on every frame.
class ClockFace : public QWidget {
public:
    explicit ClockFace(const Player& player) : player_(player) {
        setFont(timeFont(font()));
        setFixedWidth(fontMetrics().horizontalAdvance(Text::tr("0:00:00.000  frame 000000")));
        setToolTip(Text::tr("The time in the video, and the frame, counted from 0"));
        connect(&player, &Player::positionChanged, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const QString clock = clockText(player_.position()) + "  ";
        painter.drawText(rect(), Qt::AlignVCenter, clock);
        if (const auto frame = player_.footage().frameAt(player_.position())) {
            painter.setPen(Colours::of(palette()).muted);
            painter.drawText(rect().adjusted(fontMetrics().horizontalAdvance(clock), 0, 0, 0),
                             Qt::AlignVCenter, fill(Text::tr("frame %1"), frame->value));
        }
    }

private:
    const Player& player_;
};

} // namespace

QWidget* transportBar(ReviewState& state, const Commands& commands) {
    auto* bar = new QWidget;
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(4, 2, 4, 2);
    layout->setSpacing(1);
    const auto addButtons = [&](std::initializer_list<const char*> ids) {
        for (const char* id : ids) {
            layout->addWidget(commands.button(id));
        }
        layout->addSpacing(8);
    };
    auto* speed = new QComboBox;
    speed->setToolTip(Text::tr("Speed (comma and full stop)"));
    speed->setFocusPolicy(Qt::NoFocus);
    for (const double each : playbackSpeeds) {
        speed->addItem(QString::number(each) + "×", each);
    }
    Player& player = state.player();
    const auto showMode = [&player, speed, play = commands.action("play"),
                           mute = commands.action("mute")] {
        speed->setCurrentIndex(speed->findData(player.speed()));
        play->setIcon(icon(player.playing() ? "pause-fill" : "play-fill"));
        mute->setIcon(icon(player.muted() ? "volume-mute" : "volume-up"));
    };
    showMode();
    QObject::connect(&player, &Player::modeChanged, bar, showMode);
    QObject::connect(speed, &QComboBox::activated, bar,
                     [&player](int index) { player.setSpeed(playbackSpeeds[index]); });

    addButtons({"clipStart", "frameBack", "play", "frameOn", "clipEnd"});
    layout->addWidget(new ClockFace(player));
    layout->addWidget(speed);
    addButtons({"loop", "mute", "trails"});
    layout->addStretch();
    layout->addWidget(commands.button("markAction", Text::tr("Action")));
    layout->addWidget(commands.button("newTrack", Text::tr("Track")));
    addButtons({"key", "outOfView", "occluded"});
    layout->addWidget(commands.button("retrack", Text::tr("Re-track")));
    layout->addWidget(commands.button("interpolate"));
    layout->addWidget(commands.button("delete"));
    return bar;
}

} // namespace eagle
