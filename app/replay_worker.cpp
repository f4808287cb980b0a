// Compiles and replays users' kernels. It loads no OpenCL driver, and so no second LLVM.
#include "instrument/compiler.hpp"
#include "replay/replay.hpp"
#include "replay/tracer.hpp"
#include "worker/process.hpp"

namespace {

using namespace passlens;

class Replayer {
public:
    Answer operator()(const InspectRequest& request) {
        compile(request.source, request.entries);
        return compiler_->inspection();
    }

    Answer operator()(const ReplayRequest& request) {
        return replay(request.job, request.options, programs_for(request.job));
    }

    Answer operator()(TraceRequest request) {
        const Stopwatch clock;
        const ProgramSupplier programs = programs_for(request.job);
        try {
            if (!intention_ || request.job_id != intention_job_)
                intention_.emplace(request.job, request.options.time_limit, programs);
            intention_job_ = request.job_id;
            request.options.time_limit -= clock.seconds();
            if (request.watch) return history_of(*request.watch, request.job, *intention_, request.options, programs);
        } catch (const Cancelled&) {
            throw Incomplete("Following the passes took too long. Use a smaller image.");
        }
        return trace(request.job, *intention_, request.options, programs);
    }

    Answer operator()(const DeviceRequest& /*request*/) { return Failure{false, "The replay worker runs no device."}; }

private:
    void compile(const Source& source, const std::vector<std::string>& entries) {
        compiler_.emplace(source, entries);
        source_ = source;
    }

    ProgramSupplier programs_for(const Job& job) {
        std::vector<std::string> entries;
        for (const Launch& launch : job.launches) entries.push_back(launch.kernel);
        const auto is_ready = [&](const std::string& entry) { return compiler_->has_analysed(entry); };
        if (!compiler_ || job.source != source_ || !std::ranges::all_of(entries, is_ready))
            compile(job.source, entries);
        if (!compiler_->inspection().compiled()) throw CompileError(source_, compiler_->inspection());
        return [this](const std::string& kernel, bool pauses) -> const Program& {
            return compiler_->program(kernel, pauses);
        };
    }

    Source source_;
    std::optional<Compiler> compiler_;
    std::optional<Intention> intention_;
    uint64_t intention_job_ = 0;
};

}  // namespace

int main() {
    Replayer replayer;
    return serve([&](const Question& question) { return std::visit(replayer, question); });
}
