#include "app/workbench/player/sound_output.h"

#include "core/media/sound_reader.h"

#include <QAudioDevice>
#include <QAudioSink>
#include <QMediaDevices>
#include <QTimer>

#include <mutex>

namespace eagle {

struct SoundOutput::Worker : QObject {
    std::unique_ptr<SoundReader> reader;
    std::unique_ptr<QAudioSink> sink;
    QIODevice* stream = nullptr;
    QTimer* feeding = new QTimer(this);
    std::int64_t run = 0;

    mutable std::mutex mutex;
    std::int64_t heardRun = -1;
    Clock::time_point beginning;

    Worker() {
        connect(feeding, &QTimer::timeout, this, [this] { feed(); });
    }

    void stop() {
        feeding->stop();
        if (sink) {
            sink->reset(); // Or it would play on to the end of its buffer.
        }
        sink.reset();
    }

    void start(Time from, double speed, std::int64_t number) {
        stop();
        if (!reader || !reader->hasSoundFrom(from)) {
            return;
        }
        const QAudioDevice device = QMediaDevices::defaultAudioOutput();
        if (device.isNull()) {
            return;
        }
        QAudioFormat format;
        format.setSampleRate(SoundReader::sampleRate);
        format.setChannelCount(SoundReader::channels);
        format.setSampleFormat(QAudioFormat::Float);
        sink = std::make_unique<QAudioSink>(device, format);
        sink->setBufferSize(format.bytesForDuration(Time(120ms).count()));
        stream = sink->start();
        if (stream) {
            run = number;
            reader->start(from, speed);
            feeding->start(10ms);
            feed();
        }
    }

    void feed() {
        constexpr qsizetype frameBytes = sizeof(float) * SoundReader::channels;
        std::vector<float> samples(std::max<qsizetype>(0, sink->bytesFree()) / frameBytes *
                                   SoundReader::channels);
        if (!samples.empty()) {
            reader->read(samples);
            stream->write(reinterpret_cast<const char*>(samples.data()),
                          qint64(std::span(samples).size_bytes()));
        }
        if (const Time heard(sink->processedUSecs());
            heard > 0s && sink->error() != QAudio::FatalError) {
            const std::scoped_lock lock(mutex);
            beginning = Clock::now() - heard;
            heardRun = run;
        }
    }
};

SoundOutput::SoundOutput() : worker_(new Worker) {
    worker_->moveToThread(&thread_);
    QObject::connect(&thread_, &QThread::finished, worker_, &QObject::deleteLater);
    thread_.start();
}

SoundOutput::~SoundOutput() {
    thread_.quit();
    thread_.wait();
}

void SoundOutput::setFootage(const Footage& footage) {
    ++run_;
    QMetaObject::invokeMethod(worker_, [worker = worker_, footage] {
        worker->stop();
        worker->reader = std::make_unique<SoundReader>(footage);
    });
}

void SoundOutput::start(Time from, double speed) {
    QMetaObject::invokeMethod(worker_, [worker = worker_, from, speed, run = ++run_] {
        worker->start(from, speed, run);
    });
}

void SoundOutput::stop() {
    ++run_;
    QMetaObject::invokeMethod(worker_, [worker = worker_] { worker->stop(); });
}

std::optional<SoundOutput::Clock::time_point> SoundOutput::beginning() const {
    const std::scoped_lock lock(worker_->mutex);
    return worker_->heardRun == run_ ? std::optional(worker_->beginning) : std::nullopt;
}

} // namespace eagle
