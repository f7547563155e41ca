#include "model/engine/server.h"

#include "model/engine/asking.h"
#include "model/protocol/failure.h"

#include <iostream>

namespace eagle::model {
namespace {

class Server {
public:
    void serveNext() {
        const auto requests = channel_.next(model_ ? model_->description().clipsAtOnce : 1);
        std::vector<int> ids;
        std::vector<ClipJob> jobs;
        for (const protocol::Request& request : requests) {
            const std::size_t before = jobs.size();
            attempt({request.id}, [&] { start(request, jobs); });
            jobs.size() > before ? ids.push_back(request.id)
                                 : channel_.send(request.id, protocol::Done{});
        }
        if (jobs.empty()) {
            return;
        }
        std::vector<ClipJob*> clips;
        clips.reserve(jobs.size());
        for (ClipJob& job : jobs) {
            clips.push_back(&job);
        }
        attempt(ids, [&] { load(ids).answer(clips); });
        for (const int id : ids) {
            channel_.send(id, protocol::Done{});
        }
    }

private:
    OpenModel& model() {
        if (!model_) {
            throw Failure("No model is open.");
        }
        return *model_;
    }

    Answerer& load(const std::vector<int>& ids) {
        const auto report = reporter(channel_, ids.front(), protocol::Working::Stage::Loading);
        return model().load([&](double fraction) {
            if (std::ranges::all_of(ids, [&](int id) { return channel_.isCancelled(id); })) {
                throw Abandoned();
            }
            report(fraction);
        });
    }

    void start(const protocol::Request& request, std::vector<ClipJob>& jobs) {
        if (const auto* open = std::get_if<protocol::Open>(&request.body)) {
            model_.reset();
            channel_.send(request.id, model_.emplace(*open).description());
        } else if (const auto* create = std::get_if<protocol::Create>(&request.body)) {
            model().createCheckpoint(*create);
        } else if (const auto* ask = std::get_if<protocol::Ask>(&request.body)) {
            if (auto job = jobFor(model(), channel_, request.id, *ask)) {
                jobs.push_back(std::move(*job));
            }
        } else {
            load({request.id});
        }
    }

    void attempt(const std::vector<int>& ids, const std::function<void()>& work) {
        std::string reason;
        try {
            work();
            return;
        } catch (const Abandoned&) {
            return;
        } catch (const c10::AcceleratorError& error) {
            // CUDA is of no more use to a process that has had one of these.
            std::cerr << error.what_without_backtrace() << '\n';
            std::_Exit(1);
        } catch (const c10::Error& error) {
            reason = error.what_without_backtrace();
        } catch (const std::bad_alloc&) {
            reason = "The memory ran out. Close other programs, or choose a smaller model.";
        } catch (const std::exception& error) {
            reason = error.what();
        }
        for (const int id : ids) {
            channel_.send(id, protocol::Failed{reason});
        }
    }

    Channel channel_;
    std::optional<OpenModel> model_;
};

} // namespace

void serve() {
    Server server;
    while (true) {
        server.serveNext();
    }
}

} // namespace eagle::model
