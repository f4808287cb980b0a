#include "execute/execute.hpp"

#include <unistd.h>

#include "base/control.hpp"
#include "base/text.hpp"
#include "device/launch_timer.hpp"
#include "execute/device_buffer.hpp"
#include "launch/included_headers.hpp"

namespace passlens {
namespace {

/// Drivers compile a copy under a name of their own, and split options at any space. So the user's folder is the
/// current one, and a #line keeps the file's name.
cl::Program build(const Device& device, const Source& source) {
    const fs::path path(source.path);
    std::string options = chdir(path.parent_path().c_str()) == 0 ? "-I." : "";
    std::string definitions;
    for (const std::string& option : source.options) {
        const size_t equals = option.find('=');
        if (option.find(' ') == std::string::npos)
            options += " " + option;
        else if (option.starts_with("-I"))
            options += " -I" + fs::path(option.substr(2)).lexically_proximate(path.parent_path()).string();
        else if (equals != std::string::npos)
            definitions += fmt::format("#define {} {}\n", option.substr(2, equals - 2), option.substr(equals + 1));
    }
    // A driver's cache is keyed by the source and the options, and would miss an edit to a header.
    if (const auto digest = digest_of_headers(source)) options += fmt::format(" -DPASSLENS_HEADERS=0x{:x}", *digest);
    const std::string quotable = replaced(replaced(replaced(source.path, "\\", "\\\\"), "\"", "\\\""), "\n", " ");
    cl::Program program(device.context(), fmt::format("{}#line 1 \"{}\"\n{}\n", definitions, quotable, source.text));
    try {
        program.build(options.c_str());
    } catch (const cl::BuildError& error) {
        throw InputError("{} does not compile on {}.\n{}", path.filename().string(), device.info().name,
                         trimmed(error.getBuildLog().at(0).second));
    }
    return program;
}

cl::Sampler sampler_of(const Device& device, Sampler sampler) {
    constexpr cl_addressing_mode modes[] = {CL_ADDRESS_NONE, CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP,
                                            CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT};
    return {device.context(), sampler.is_normalized(), modes[sampler.address() / 2],
            static_cast<cl_filter_mode>(sampler.is_linear() ? CL_FILTER_LINEAR : CL_FILTER_NEAREST)};
}

class Execution {
public:
    explicit Execution(const DeviceRequest& request)
        : job_(&request.job),
          device_(choose_device(request.device)),
          queue_(device_.new_queue()),
          program_(build(device_, job_->source)) {
        for (const Buffer& buffer : job_->buffers) buffers_.emplace_back(device_, buffer);
        // Some drivers compile a kernel of their own for the first copy of each kind.
        upload();
        Bytes unused = job_->blank_result();
        buffers_[job_->result_slot].read(queue_, job_->readback, unused);
    }

    const DeviceInfo& device() const { return device_.info(); }

    Output run(bool keep_frames) {
        Output output;
        for (const DeviceBuffer& buffer : buffers_) buffer.clear(queue_);
        output.copy_seconds = timed([&] { upload(); });

        int launches = 0;
        std::map<const Launch*, int> turns;
        const Slots slots = job_->for_each_launch([&](const Launch& launch, const Slots& now) {
            enqueue(launch, now);
            if (keep_frames) add_frames(launch, now, launches, output);
            ++launches;
            if (!launch.round_trip || ++turns[&launch] == launch.repeat) return;
            output.copy_seconds += timed([&] { take_round_trip(launch, now); });
        });
        queue_.finish();
        output.seconds = timer_.take_seconds().value_or(0);

        for (const DeviceBuffer& buffer : buffers_) buffer.check_margins(queue_);
        output.result = job_->blank_result();
        output.copy_seconds +=
            timed([&] { buffers_[slots[job_->result_slot]].read(queue_, job_->readback, output.result); });
        return output;
    }

private:
    void upload() const {
        for (size_t index = 0; const Buffer& buffer : job_->buffers)
            if (const DeviceBuffer& memory = buffers_[index++]; buffer.upload)
                memory.write(queue_, *buffer.upload, buffer.host);
    }

    void enqueue(const Launch& launch, const Slots& slots) {
        cl::Kernel& kernel = kernels_.contains(&launch)
                                 ? kernels_[&launch]
                                 : kernels_[&launch] = cl::Kernel(program_, launch.kernel.c_str());
        LaunchNeeds needs{launch.global, launch.local};
        for (cl_uint index = 0; const Argument& argument : launch.arguments) {
            if (argument.kind == ParameterKind::value)
                kernel.setArg(index, argument.value.size(), argument.value.data());
            else if (argument.kind == ParameterKind::local)
                kernel.setArg(index, cl::Local(argument.local_bytes));
            else if (argument.kind == ParameterKind::sampler)
                kernel.setArg(index, samplers_.emplace_back(sampler_of(device_, argument.sampler)));
            else if (argument.slot < 0)
                kernel.setArg(index, cl::Buffer());
            else
                kernel.setArg(index, buffers_[slots[argument.slot]].memory());
            needs.local_bytes += argument.local_bytes;
            if (argument.in_constant_memory && argument.slot >= 0)
                needs.largest_constant_bytes =
                    std::max(needs.largest_constant_bytes, job_->buffers[argument.slot].layout.bytes());
            ++index;
        }
        device_.launch(queue_, kernel, needs, timer_.next());
    }

    /// The seconds that some blocking copies take, once all before them is done.
    double timed(const std::function<void()>& copies) {
        queue_.finish();
        const Stopwatch clock;
        copies();
        return clock.seconds();
    }

    void take_round_trip(const Launch& launch, const Slots& slots) {
        for (const int slot : launch.written_slots) {
            const Layout& layout = job_->buffers[slot].layout;
            on_host_.resize(layout.row_bytes() * layout.height);
            buffers_[slots[slot]].read(queue_, layout.whole(), on_host_);
            buffers_[slots[slot]].write(queue_, layout.whole(), on_host_);
        }
    }

    void add_frames(const Launch& launch, const Slots& slots, int launch_index, Output& output) {
        for (const int slot : launch.written_slots) {
            const Layout& layout = job_->buffers[slot].layout;
            if (!layout.is_picture) continue;
            output.frames_cut_short |= (frame_bytes_ += layout.bytes()) > max_frame_bytes;
            if (output.frames_cut_short) break;
            BufferFrame& frame =
                output.frames.emplace_back(slots[slot], launch_index, Bytes(layout.row_bytes() * layout.height));
            buffers_[frame.buffer].read(queue_, layout.whole(), frame.pixels);
        }
    }

    const Job* job_;
    Device device_;
    cl::CommandQueue queue_;
    cl::Program program_;
    std::vector<DeviceBuffer> buffers_;
    std::map<const Launch*, cl::Kernel> kernels_;
    std::vector<cl::Sampler> samplers_;
    LaunchTimer timer_;
    size_t frame_bytes_ = 0;
    Bytes on_host_;
};

}  // namespace

DeviceRuns execute(const DeviceRequest& request) {
    return on_device([&] {
        // Never freed: a faulty kernel may have damaged the driver's heap, and the process is about to end.
        auto* execution = new Execution(request);
        DeviceRuns runs{fmt::format("{}: {}", execution->device().kind(), execution->device().name)};
        for (int run = 0; run < request.runs; ++run)
            runs.outputs.push_back(execution->run(request.keep_frames && run == 0));
        return runs;
    });
}

}  // namespace passlens
