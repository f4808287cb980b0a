#include "host_code/host_code.hpp"

#include "host_code/host_writer.hpp"

namespace passlens {

std::string HostWriter::text() {
    add_preamble();
    line("");
    if (!job_->source.options.empty()) line("", fmt::format("Build with: {}", fmt::join(job_->source.options, " ")));
    std::string inputs;
    for (size_t slot = 0; slot < job_->buffers.size(); ++slot) {
        const Buffer& buffer = job_->buffers[slot];
        if (!buffer.upload) continue;
        inputs += fmt::format("const void* {}_host, ", name(slot));
        line("", fmt::format("{}_host: {} bytes of {}", name(slot), buffer.host.size(), name_of(buffer.layout.type)));
    }
    line("", fmt::format("result_host: {} bytes{}", job_->result().layout.row_bytes() * job_->result().layout.height,
                         job_->readback_onto.empty() ? "" : ", which start as the image"));
    open(fmt::format("{}{}void* result_host)", head(), inputs));
    for (size_t slot = 0; slot < job_->buffers.size(); ++slot) {
        const Buffer& buffer = job_->buffers[slot];
        const Layout& layout = buffer.layout;
        add_buffer(slot, fmt::format("{} x {} x {} {}{}", layout.width, layout.height, layout.channels,
                                     name_of(layout.type), buffer.upload ? "" : ", unwritten"));
        if (buffer.upload) add_copy(slot, *buffer.upload, name(slot) + "_host", true);
    }
    for (size_t index = 0; index < job_->launches.size(); ++index) {
        const RepeatedLaunch& launch = job_->launches[index];
        line("");
        add_repeats({index + 1, spec_->launches[index], launch, kernels_->kernel(launch.kernel)});
    }
    line("");
    add_copy(job_->result_slot, job_->readback, "result_host", false);
    add_ending();
    close();
    return code_;
}

void HostWriter::add_repeats(const Call& call) {
    const RepeatedLaunch& launch = call.launch;
    prepare_launch(call);
    if (launch.repeat == 1) return add_launch(call);
    open(fmt::format("for (int turn = 0; turn < {}; ++turn)", launch.repeat), call.spec.repeat);
    for (const int slot : launch.round_trip ? launch.writes : std::vector<int>()) {
        const Layout& layout = job_->buffers[slot].layout;
        open("if (turn > 0)");
        line(fmt::format("std::vector<char> on_host({});", layout.row_bytes() * layout.height));
        for (const bool to_device : {false, true}) add_copy(slot, whole_transfer(layout), "on_host.data()", to_device);
        close();
    }
    if (launch.swap)
        line(fmt::format("if (turn > 0) std::swap({}, {});", name((*launch.swap)[0]), name((*launch.swap)[1])));
    add_launch(call);
    close();
}

std::string HostWriter::name(size_t slot) const {
    const std::string& own = job_->buffers[slot].name;
    const bool repeated = std::any_of(job_->buffers.begin(), job_->buffers.begin() + static_cast<ptrdiff_t>(slot),
                                      [&](const Buffer& other) { return other.name == own; });
    return fmt::format("{}_mem{}", own, repeated ? std::to_string(slot) : "");
}

void HostWriter::line(const std::string& code, const std::string& about) {
    std::string comment = about;
    std::ranges::replace_if(
        comment, [](char c) { return c == '\n' || c == '\r' || c == '\\'; }, ' ');
    if (!code.empty()) code_ += std::string(4 * depth_, ' ') + code + (comment.empty() ? "" : "  ");
    code_ += comment.empty() ? "\n" : "// " + comment + "\n";
}

void HostWriter::open(const std::string& code, const std::string& about) {
    line(code + " {", about);
    ++depth_;
}

void HostWriter::close() {
    --depth_;
    line("}");
}

std::string HostWriter::host_at(const std::string& host, size_t offset, bool is_const) {
    return offset == 0 ? host : fmt::format("static_cast<{}char*>({}) + {}", is_const ? "const " : "", host, offset);
}

std::string host_code(const Job& job, const KernelSpec& spec, const Inspection& kernels) {
    return (job.source.is_cuda() ? cuda_host_code : opencl_host_code)(job, spec, kernels);
}

}  // namespace passlens
