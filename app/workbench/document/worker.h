#pragma once

#include <QThread>

namespace eagle {

/// A thread with an event loop, which runs what is posted to it in order. Destroying it waits for
/// all of that.
class Worker {
public:
    Worker() {
        context_->moveToThread(&thread_);
        QObject::connect(&thread_, &QThread::finished, context_, &QObject::deleteLater);
        thread_.start();
    }
    ~Worker() {
        post([this] { thread_.quit(); });
        thread_.wait();
    }
    Q_DISABLE_COPY_MOVE(Worker)

    void post(const std::function<void()>& work) const {
        QMetaObject::invokeMethod(context_, work);
    }

private:
    QThread thread_;
    QObject* context_ = new QObject;
};

} // namespace eagle
