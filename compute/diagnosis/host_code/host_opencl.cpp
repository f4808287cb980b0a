#include "host_code/host_values.hpp"
#include "host_code/host_writer.hpp"
#include "recording/image_copies.hpp"

namespace passlens {
namespace {

std::string_view memory_flag_code(const Buffer& buffer) {
    constexpr std::string_view flags[] = {"CL_MEM_READ_WRITE", "CL_MEM_READ_ONLY", "CL_MEM_WRITE_ONLY"};
    return flags[static_cast<size_t>(buffer.permission)];
}

std::string image_format_code(const Buffer& buffer) {
    constexpr std::string_view normalized[] = {"UNORM_INT8", "SNORM_INT8", "UNORM_INT16", "SNORM_INT16"};
    const Layout& layout = buffer.layout;
    const std::string type =
        buffer.normalized            ? std::string(normalized[static_cast<size_t>(layout.type)])
        : layout.type == Scalar::f16 ? "HALF_FLOAT"
        : layout.type == Scalar::f32
            ? "FLOAT"
            : fmt::format("{}SIGNED_INT{}", is_signed(layout.type) ? "" : "UN", 8 * size_of(layout.type));
    return fmt::format("{{CL_{}, CL_{}}}", std::string_view("RGBA").substr(0, layout.channels), type);
}

/// The class, and what its constructor takes after the format.
std::pair<std::string, std::string> image_shape_code(const Buffer& buffer) {
    const Layout& layout = buffer.layout;
    const size_t rows = layout.height / buffer.layers;
    switch (*buffer.image) {
    case ImageKind::line:
        return {"Image1D", std::to_string(layout.width)};
    case ImageKind::line_buffer:
        return {"Image1DBuffer",
                fmt::format("{}, cl::Buffer(context, CL_MEM_READ_WRITE, {})", layout.width, layout.bytes())};
    case ImageKind::line_array:
        return {"Image1DArray", fmt::format("{}, {}, 0", layout.height, layout.width)};
    case ImageKind::plane_array:
        return {"Image2DArray", fmt::format("{}, {}, {}, 0, 0", buffer.layers, layout.width, rows)};
    case ImageKind::volume:
        return {"Image3D", fmt::format("{}, {}, {}", layout.width, rows, buffer.layers)};
    default:
        return {"Image2D", fmt::format("{}, {}", layout.width, rows)};
    }
}

class OpenclWriter : public HostWriter {
public:
    using HostWriter::HostWriter;

private:
    void add_preamble() override {
        for (const char* text :
             {"#define CL_HPP_ENABLE_EXCEPTIONS", "#define CL_HPP_TARGET_OPENCL_VERSION 120",
              "#define CL_HPP_MINIMUM_OPENCL_VERSION 120", "#include <CL/opencl.hpp>", "#include <math.h>"})
            line(text);
    }

    std::string head() const override {
        return "void run(const cl::Context& context, const cl::CommandQueue& queue, const cl::Program& program,\n      "
               "   ";
    }

    void add_buffer(size_t slot, const std::string& about) override {
        const Buffer& buffer = job().buffers[slot];
        if (!buffer.image)
            return line(fmt::format("cl::Buffer {}(context, {}, {});", name(slot), memory_flag_code(buffer),
                                    buffer.layout.bytes()),
                        about);
        const auto [type, sizes] = image_shape_code(buffer);
        line(fmt::format("cl::{} {}(context, {}, {}, {});", type, name(slot), memory_flag_code(buffer),
                         image_format_code(buffer), sizes),
             about);
    }

    void add_copy(size_t slot, const Transfer& copy, const std::string& host, bool to_device) override {
        const std::string_view verb = to_device ? "Write" : "Read";
        if (const Buffer& buffer = job().buffers[slot]; buffer.image) {
            for (const ImageCopy& part : image_copies(buffer, copy.device_origin, copy.region))
                line(fmt::format("queue.enqueue{}Image({}, CL_TRUE, {{{}}}, {{{}}}, {}, 0, {});", verb, name(slot),
                                 fmt::join(part.origin, ", "), fmt::join(part.region, ", "), copy.host_pitch,
                                 host_at(host, copy.host_offset(part.first_row), to_device)),
                     "x in pixels");
        } else if (copy.region[0] == copy.host_pitch && copy.host_pitch == copy.device_pitch) {
            line(fmt::format("queue.enqueue{}Buffer({}, CL_TRUE, {}, {}, {});", verb, name(slot), copy.device_offset(0),
                             copy.region[0] * copy.region[1], host_at(host, copy.host_offset(0), to_device)));
        } else {
            line(fmt::format(
                     "queue.enqueue{}BufferRect({}, CL_TRUE, {{{}, 0}}, {{{}, 0}}, {{{}, 1}}, {}, 0, {}, 0, {});", verb,
                     name(slot), fmt::join(copy.device_origin, ", "), fmt::join(copy.host_origin, ", "),
                     fmt::join(copy.region, ", "), copy.device_pitch, copy.host_pitch, host),
                 "x in bytes, y in rows");
        }
    }

    /// A kernel does not hold on to its samplers, so they are variables that outlast the launch.
    void prepare_launch(const Call& call) override {
        constexpr std::string_view addresses[] = {"NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"};
        line(fmt::format("cl::Kernel kernel{}(program, \"{}\");", call.number, call.launch.kernel));
        for (size_t index = 0; index < call.launch.arguments.size(); ++index) {
            const Argument& argument = call.launch.arguments[index];
            const Parameter& parameter = call.kernel.parameters[index];
            if (argument.kind == ParameterKind::sampler)
                line(fmt::format("const cl::Sampler {}(context, {}, CL_ADDRESS_{}, CL_FILTER_{});",
                                 call.argument_name(index), argument.sampler.is_normalized(),
                                 addresses[argument.sampler.address() / 2],
                                 argument.sampler.is_linear() ? "LINEAR" : "NEAREST"));
            if (argument.kind != ParameterKind::value || is_plain_vector(parameter)) continue;
            // OpenCL 1.2 cannot pass a buffer within a struct.
            for (const std::string& text :
                 struct_like(call.argument_name(index), argument, parameter, false, [](size_t) { return "nullptr"; }))
                line(text);
        }
    }

    std::string argument_code(const Call& call, size_t index) const {
        const Argument& argument = call.launch.arguments[index];
        const Parameter& parameter = call.kernel.parameters[index];
        if (argument.kind == ParameterKind::local) return fmt::format("cl::Local({})", argument.local_bytes);
        if (parameter.takes_buffer()) return argument.allocation < 0 ? "cl::Buffer()" : name(argument.allocation);
        if (argument.kind == ParameterKind::sampler || !is_plain_vector(parameter)) return call.argument_name(index);
        const std::string type = host_type(parameter.element(), false);
        const std::string numbers = literals_of(argument, parameter);
        if (parameter.fields.size() == 1) return fmt::format("{}({})", type, numbers);
        return fmt::format("{}{}{{{{{}}}}}", type, parameter.fields.size(), numbers);
    }

    void add_launch(const Call& call) override {
        const RepeatedLaunch& launch = call.launch;
        for (size_t index = 0; index < launch.arguments.size(); ++index)
            line(fmt::format("kernel{}.setArg({}, {});", call.number, index, argument_code(call, index)),
                 call.about_argument(index));
        line(fmt::format("queue.enqueueNDRangeKernel(kernel{}, cl::NullRange, cl::NDRange({}), {});", call.number,
                         fmt::join(launch.global, ", "),
                         launch.local.empty() ? "cl::NullRange"
                                              : fmt::format("cl::NDRange({})", fmt::join(launch.local, ", "))),
             call.about_range());
    }
};

}  // namespace

std::string opencl_host_code(const Job& job, const KernelSpec& spec, const Inspection& kernels) {
    return OpenclWriter(job, spec, kernels).text();
}

}  // namespace passlens
