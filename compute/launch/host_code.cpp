#include "launch/host_code.hpp"

#include "base/text.hpp"

namespace passlens {
namespace {

constexpr std::string_view opencl_types[] = {"cl_uchar", "cl_char", "cl_ushort", "cl_short", "cl_uint",  "cl_int",
                                             "cl_ulong", "cl_long", "cl_half",   "cl_float", "cl_double"};

/// The user's text, made fit for the end of a line of code.
std::string remark(const std::string& text) {
    std::string safe = text;
    std::ranges::replace_if(
        safe, [](char c) { return c == '\n' || c == '\r' || c == '\\'; }, ' ');
    return safe.empty() ? "" : "  // " + safe;
}

std::string numbers_of(const Argument& argument, const Parameter& parameter, bool cuda) {
    std::vector<std::string> numbers;
    for (const Field& field : parameter.fields) {
        const double value = load_scalar(field.type, &argument.value[field.offset]);
        numbers.push_back(field.type == Scalar::f32 ? fmt::format("{:#}f", static_cast<float>(value))
                          : is_float(field.type)    ? fmt::format("{:#}", value)
                                                    : fmt::format("{:.0f}", value));
    }
    if (cuda) return numbers.size() == 1 ? numbers[0] : fmt::format("{{{}}}", fmt::join(numbers, ", "));
    const std::string_view type = opencl_types[static_cast<size_t>(parameter.element())];
    if (numbers.size() == 1) return fmt::format("{}({})", type, numbers[0]);
    const bool is_vector = parameter.type_name.ends_with(std::to_string(numbers.size()));
    return is_vector ? fmt::format("{}{}{{{{{}}}}}", type, numbers.size(), fmt::join(numbers, ", "))
                     : fmt::format("{}{{{}}}", parameter.type_name, fmt::join(numbers, ", "));
}

class HostWriter {
public:
    HostWriter(const Job& job, const KernelSpec& spec, const Inspection& kernels)
        : job_(&job), spec_(&spec), kernels_(&kernels), cuda_(job.source.is_cuda()) {}

    std::string text() {
        std::string inputs;
        for (size_t slot = 0; slot < job_->buffers.size(); ++slot)
            if (job_->buffers[slot].upload) inputs += fmt::format("const void* {}_host, ", name(slot));
        if (!job_->source.options.empty())
            code_ += fmt::format("{}\n",
                                 trimmed(remark(fmt::format("Build with: {}", fmt::join(job_->source.options, " ")))));
        code_ += fmt::format(
            "void run({}{}void* result_host) {{\n",
            cuda_ ? ""
                  : "const cl::Context& context, const cl::CommandQueue& queue, const cl::Program& program,\n         ",
            inputs);
        for (size_t slot = 0; slot < job_->buffers.size(); ++slot) add_buffer(slot);
        for (size_t index = 0; index < job_->launches.size(); ++index) add_launch(index);
        code_ += "\n";
        add_copy(job_->result_slot, job_->readback, "result_host", false);
        return code_ + "}\n";
    }

private:
    /// With a suffix, so that no buffer's name can be a keyword or one of ours.
    std::string name(size_t slot) const {
        const std::string& own = job_->buffers[slot].name;
        const bool repeated = std::any_of(job_->buffers.begin(), job_->buffers.begin() + static_cast<ptrdiff_t>(slot),
                                          [&](const Buffer& other) { return other.name == own; });
        return fmt::format("{}{}_mem", own, repeated ? std::to_string(slot) : "");
    }

    void line(const std::string& text) { code_ += "    " + text + "\n"; }

    void add_copy(size_t slot, const Transfer& copy, const std::string& host, bool to_device) {
        const Buffer& buffer = job_->buffers[slot];
        const std::string_view verb = to_device ? "Write" : "Read";
        const std::string host_at =
            copy.host_offset(0) == 0
                ? host
                : fmt::format("static_cast<{}char*>({}) + {}", to_device ? "const " : "", host, copy.host_offset(0));
        if (cuda_) {
            const std::string device = fmt::format("{} + {}, {}", name(slot), copy.device_offset(0), copy.device_pitch);
            const std::string on_host = fmt::format("{}, {}", host_at, copy.host_pitch);
            line(fmt::format("cudaMemcpy2D({}, {}, {}, cudaMemcpyDefault);", to_device ? device : on_host,
                             to_device ? on_host : device, fmt::join(copy.region, ", ")));
        } else if (buffer.image) {
            const size_t pixel = buffer.layout.pixel_bytes();
            line(fmt::format(
                "queue.enqueue{}Image({}, CL_TRUE, {{{}, {}, 0}}, {{{}, {}, 1}}, {}, 0, {});  // x in pixels", verb,
                name(slot), copy.device_origin[0] / pixel, copy.device_origin[1], copy.region[0] / pixel,
                copy.region[1], copy.host_pitch, host_at));
        } else if (copy.region[0] == copy.host_pitch && copy.host_pitch == copy.device_pitch) {
            line(fmt::format("queue.enqueue{}Buffer({}, CL_TRUE, {}, {}, {});", verb, name(slot), copy.device_offset(0),
                             copy.region[0] * copy.region[1], host_at));
        } else {
            line(
                fmt::format("queue.enqueue{}BufferRect({}, CL_TRUE, {{{}, 0}}, {{{}, 0}}, {{{}, 1}}, {}, 0, {}, 0, "
                            "{});  // x in bytes, y in rows",
                            verb, name(slot), fmt::join(copy.device_origin, ", "), fmt::join(copy.host_origin, ", "),
                            fmt::join(copy.region, ", "), copy.device_pitch, copy.host_pitch, host));
        }
    }

    void add_buffer(size_t slot) {
        constexpr std::string_view plain[] = {"UNSIGNED_INT8",
                                              "SIGNED_INT8",
                                              "UNSIGNED_INT16",
                                              "SIGNED_INT16",
                                              "UNSIGNED_INT32",
                                              "SIGNED_INT32",
                                              "",
                                              "",
                                              "HALF_FLOAT",
                                              "FLOAT",
                                              ""};
        constexpr std::string_view normalized[] = {"UNORM_INT8", "SNORM_INT8", "UNORM_INT16", "SNORM_INT16"};
        const Buffer& buffer = job_->buffers[slot];
        const Layout& layout = buffer.layout;
        const auto type = static_cast<size_t>(layout.type);
        const std::string about = remark(
            fmt::format("{} x {} x {} {}{}{}", layout.width, layout.height, layout.channels, name_of(layout.type),
                        buffer.upload ? "" : ", unwritten", cuda_ && buffer.image ? ", to be bound as a texture" : ""));
        if (cuda_)
            line(fmt::format("char* {0}; cudaMalloc(&{0}, {1});{2}", name(slot), layout.bytes(), about));
        else if (!buffer.image)
            line(fmt::format("cl::Buffer {}(context, CL_MEM_READ_WRITE, {});{}", name(slot), layout.bytes(), about));
        else
            line(fmt::format("cl::Image2D {}(context, CL_MEM_READ_WRITE, {{CL_{}, CL_{}}}, {}, {});{}", name(slot),
                             layout.channels == 1   ? "R"
                             : layout.channels == 2 ? "RG"
                                                    : "RGBA",
                             buffer.normalized ? normalized[type] : plain[type], layout.width, layout.height, about));
        if (buffer.upload) add_copy(slot, *buffer.upload, name(slot) + "_host", true);
    }

    std::string argument_code(const Argument& argument, const Parameter& parameter) const {
        constexpr std::string_view addresses[] = {"NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"};
        if (argument.kind == ParameterKind::value) return numbers_of(argument, parameter, cuda_);
        if (argument.kind == ParameterKind::local) return fmt::format("cl::Local({})", argument.local_bytes);
        if (argument.kind == ParameterKind::sampler)
            return fmt::format("cl::Sampler(context, {}, CL_ADDRESS_{}, CL_FILTER_{})",
                               argument.sampler.is_normalized(), addresses[argument.sampler.address() / 2],
                               argument.sampler.is_linear() ? "LINEAR" : "NEAREST");
        if (argument.slot < 0) return cuda_ ? "nullptr" : "cl::Buffer()";
        if (argument.kind == ParameterKind::texture) return name(argument.slot) + "_texture";
        return cuda_ ? fmt::format("({}){}", parameter.type_name, name(argument.slot)) : name(argument.slot);
    }

    void add_launch(size_t index) {
        const Launch& launch = job_->launches[index];
        const LaunchSpec& spec = spec_->launches[index];
        const std::vector<Parameter>& parameters = kernels_->kernel(launch.kernel).parameters;
        const std::string kernel = fmt::format("kernel{}", index + 1);
        code_ += "\n";
        if (!cuda_) line(fmt::format("cl::Kernel {}(program, \"{}\");", kernel, launch.kernel));
        const bool loops = launch.repeat != 1;
        const std::string indent = loops ? "    " : "";
        if (loops) line(fmt::format("for (int turn = 0; turn < {}; ++turn) {{{}", launch.repeat, remark(spec.repeat)));
        for (const int slot : loops&& launch.round_trip ? launch.written_slots : std::vector<int>()) {
            const Layout& layout = job_->buffers[slot].layout;
            line("    if (turn > 0) {");
            line(fmt::format("        std::vector<char> on_host({});", layout.row_bytes() * layout.height));
            for (const bool to_device : {false, true}) {
                code_ += "        ";
                add_copy(slot, layout.whole(), "on_host.data()", to_device);
            }
            line("    }");
        }
        if (loops && launch.swap)
            line(fmt::format("    if (turn > 0) std::swap({}, {});", name((*launch.swap)[0]), name((*launch.swap)[1])));
        const std::string range = remark(fmt::format("{}", fmt::join(spec.global, ", ")));
        if (cuda_) {
            const auto block = launch.replay_group();
            std::vector<size_t> grid;
            for (const size_t side : launch.global) grid.push_back(side / block.at(grid.size()));
            line(fmt::format("{}{}<<<dim3({}), dim3({}), {}>>>({}", indent, launch.kernel, fmt::join(grid, ", "),
                             fmt::join(block, ", "), launch.shared_bytes, range));
        }
        for (size_t at = 0; at < parameters.size(); ++at) {
            const std::string value = argument_code(launch.arguments[at], parameters[at]);
            const std::string about = remark(fmt::format("{} = {}", parameters[at].name, spec.args[at].text()));
            if (cuda_)
                line(fmt::format("{}    {}{}{}", indent, value, at + 1 < parameters.size() ? "," : "", about));
            else
                line(fmt::format("{}{}.setArg({}, {});{}", indent, kernel, at, value, about));
        }
        if (cuda_)
            line(indent + ");");
        else
            line(fmt::format(
                "{}queue.enqueueNDRangeKernel({}, cl::NullRange, cl::NDRange({}), {});{}", indent, kernel,
                fmt::join(launch.global, ", "),
                launch.local.empty() ? "cl::NullRange" : fmt::format("cl::NDRange({})", fmt::join(launch.local, ", ")),
                range));
        if (loops) line("}");
    }

    const Job* job_;
    const KernelSpec* spec_;
    const Inspection* kernels_;
    bool cuda_;
    std::string code_;
};

}  // namespace

std::string host_code(const Job& job, const KernelSpec& spec, const Inspection& kernels) {
    return HostWriter(job, spec, kernels).text();
}

}  // namespace passlens
