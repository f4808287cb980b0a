#include <map>
#include <regex>
#include <set>

#include "host_code/host_values.hpp"
#include "host_code/host_writer.hpp"
#include "recording/cuda_limits.hpp"

namespace passlens {
namespace {

/// How a kernel reads a texture, which decides what CUDA must bind it to: plain memory, or an array of some shape.
enum class Fetch { linear, line, plane, volume, line_layers, plane_layers };

/// A texture object's type does not say, so the calls in the source must: one on this name, or all of them alike.
Fetch fetch_of(const std::string& text, const std::string& texture, const Buffer& buffer) {
    const std::regex call(
        R"(\b(?:tex|surf)(1Dfetch|[123]D|[12]DLayered)(?:read|write)?\s{0,9}(?:<[^>(]{0,80}>)?\s{0,9}\(\s{0,80}(\w{0,200}))");
    static const std::map<std::string, Fetch> shapes{{"1Dfetch", Fetch::linear},
                                                     {"1D", Fetch::line},
                                                     {"2D", Fetch::plane},
                                                     {"3D", Fetch::volume},
                                                     {"1DLayered", Fetch::line_layers},
                                                     {"2DLayered", Fetch::plane_layers}};
    std::set<Fetch> used;
    for (std::sregex_iterator found(text.begin(), text.end(), call), end; found != end; ++found) {
        const Fetch fetch = shapes.at(found->str(1));
        if (found->str(2) == texture) return fetch;
        used.insert(fetch);
    }
    return used.size() == 1 ? *used.begin() : buffer.image ? Fetch::plane : Fetch::linear;
}

std::string texel_format_code(const Layout& layout) {
    std::array<size_t, 4> bits{};
    std::fill_n(bits.begin(), std::min(layout.channels, bits.size()), 8 * size_of(layout.type));
    return fmt::format("cudaCreateChannelDesc({}, cudaChannelFormatKind{})", fmt::join(bits, ", "),
                       is_float(layout.type)    ? "Float"
                       : is_signed(layout.type) ? "Signed"
                                                : "Unsigned");
}

/// Named from the top, so that none of the function's own variables can hide it.
std::string global_name(const std::string& qualified) {
    return "::" + replaced(qualified, "(anonymous namespace)::", "");
}

class CudaWriter : public HostWriter {
public:
    using HostWriter::HostWriter;

private:
    void add_preamble() override {
        line("", "Put this below the kernel, in its file.");
        for (const char* header : {"math.h", "stdint.h", "algorithm", "vector"})
            line(fmt::format("#include <{}>", header));
    }

    std::string head() const override { return "cudaError_t run("; }

    void add_buffer(size_t slot, const std::string& about) override {
        line(fmt::format("char* {0} = nullptr; cudaMalloc(&{0}, {1});", name(slot), job().buffers[slot].layout.bytes()),
             about);
    }

    void add_copy(size_t slot, const Transfer& copy, const std::string& host, bool to_device) override {
        const std::string device = fmt::format("{} + {}, {}", name(slot), copy.device_offset(0), copy.device_pitch);
        const std::string on_host =
            fmt::format("{}, {}", host_at(host, copy.host_offset(0), to_device), copy.host_pitch);
        line(fmt::format("cudaMemcpy2D({}, {}, {}, cudaMemcpy{});", to_device ? device : on_host,
                         to_device ? on_host : device, fmt::join(copy.region, ", "),
                         to_device ? "HostToDevice" : "DeviceToHost"));
    }

    void prepare_launch(const Call& /*call*/) override {}

    std::optional<size_t> slot_named(std::string_view buffer) const {
        const auto found = std::ranges::find(job().buffers, buffer, &Buffer::name);
        return found == job().buffers.end() ? std::nullopt : std::optional<size_t>(found - job().buffers.begin());
    }

    /// An array has a layout of its own, so the buffer's pitch need not be one that the texture units accept.
    void add_array(const std::string& array, size_t slot, Fetch fetch) {
        const Layout& layout = job().buffers[slot].layout;
        const size_t rows = layout.height / job().buffers[slot].layers;
        line(fmt::format("const cudaChannelFormatDesc {}_format = {};", array, texel_format_code(layout)));
        line(fmt::format("cudaArray_t {0} = nullptr; cudaMallocArray(&{0}, &{0}_format, {1}, {2});", array,
                         layout.width, fetch == Fetch::plane ? rows : 0));
        line(fmt::format("cudaMemcpy2DToArray({}, 0, 0, {}, {}, {}, {}, cudaMemcpyDeviceToDevice);", array, name(slot),
                         layout.pitch, layout.row_bytes(), fetch == Fetch::plane ? rows : 1));
        releases_.push_back(fmt::format("cudaFreeArray({});", array));
    }

    /// For surfaces, and for textures with depth or layers. A surface is copied back afterwards.
    void add_deep_array(const std::string& array, size_t slot, Fetch fetch, bool is_surface) {
        const Buffer& buffer = job().buffers[slot];
        const size_t rows = buffer.layout.height / buffer.layers;
        const bool is_line = fetch == Fetch::line || fetch == Fetch::line_layers;
        const size_t depth = fetch >= Fetch::volume ? buffer.layers : 0;
        line(fmt::format("const cudaChannelFormatDesc {}_format = {};", array, texel_format_code(buffer.layout)));
        line(fmt::format("cudaArray_t {0} = nullptr; cudaMalloc3DArray(&{0}, &{0}_format, {{{1}, {2}, {3}}}, {4}{5});",
                         array, buffer.layout.width, is_line ? 0 : rows, depth,
                         fetch > Fetch::volume ? "cudaArrayLayered" : "cudaArrayDefault",
                         is_surface ? " | cudaArraySurfaceLoadStore" : ""));
        releases_.push_back(fmt::format("cudaFreeArray({});", array));
        const auto copy = [&](std::string_view way, std::string_view pointer_end, std::string_view array_end) {
            return fmt::format(
                "cudaMemcpy3DParms {0}_{1}{{}}; {0}_{1}.{2}Ptr = {{{4}, {5}, {6}, {7}}}; {0}_{1}.{3}Array = {0}; "
                "{0}_{1}.extent = {{{6}, {8}, {9}}}; {0}_{1}.kind = cudaMemcpyDeviceToDevice; cudaMemcpy3D(&{0}_{1});",
                array, way, pointer_end, array_end, name(slot), buffer.layout.pitch, buffer.layout.width, rows,
                is_line ? 1 : rows, std::max<size_t>(depth, 1));
        };
        line(copy("in", "src", "dst"));
        if (is_surface) releases_.push_back(copy("out", "dst", "src"));
    }

    /// A texture reference and an object's description name these fields alike, but for the last.
    void add_sampling(const std::string& owner, Sampler sampler, std::string_view normalized_field) {
        constexpr std::string_view addresses[] = {"Clamp", "Clamp", "Border", "Wrap", "Mirror"};
        line(fmt::format("{0}.addressMode[0] = {0}.addressMode[1] = {0}.addressMode[2] = cudaAddressMode{1};", owner,
                         addresses[sampler.address() / 2]));
        line(fmt::format("{}.filterMode = cudaFilterMode{};", owner, sampler.is_linear() ? "Linear" : "Point"));
        line(fmt::format("{}.{} = {:d};", owner, normalized_field, sampler.is_normalized()));
    }

    /// Returns the object's name.
    std::string add_texture_object(size_t slot, const std::string& parameter, bool is_surface = false) {
        const Buffer& buffer = job().buffers[slot];
        std::string texture = fmt::format("texture{}", ++textures_);
        const Fetch fetch = fetch_of(job().source.text, parameter, buffer);
        if (is_surface || fetch >= Fetch::volume)
            add_deep_array(texture + "_array", slot, fetch, is_surface);
        else if (fetch != Fetch::linear)
            add_array(texture + "_array", slot, fetch);
        line(fmt::format("cudaResourceDesc {}_over{{}};", texture));
        line(
            fmt::format("{}_over.resType = cudaResourceType{};", texture, fetch == Fetch::linear ? "Linear" : "Array"));
        if (fetch == Fetch::linear)
            line(fmt::format("{}_over.res.linear = {{{}, {}, {}}};", texture, name(slot),
                             texel_format_code(buffer.layout), buffer.layout.bytes()));
        else
            line(fmt::format("{0}_over.res.array.array = {0}_array;", texture));
        if (is_surface) {
            line(fmt::format("cudaSurfaceObject_t {0} = 0; cudaCreateSurfaceObject(&{0}, &{0}_over);", texture));
            releases_.push_back(fmt::format("cudaDestroySurfaceObject({});", texture));
            return texture;
        }
        line(fmt::format("cudaTextureDesc {}_how{{}};", texture));
        line(fmt::format("{}_how.readMode = cudaReadMode{};", texture,
                         buffer.normalized ? "NormalizedFloat" : "ElementType"));
        if (fetch != Fetch::linear) add_sampling(texture + "_how", buffer.sampler, "normalizedCoords");
        line(fmt::format("cudaTextureObject_t {0} = 0; cudaCreateTextureObject(&{0}, &{0}_over, &{0}_how, nullptr);",
                         texture));
        releases_.push_back(fmt::format("cudaDestroyTextureObject({});", texture));
        return texture;
    }

    void bind_texture_reference(const Parameter& variable, size_t slot) {
        const Buffer& buffer = job().buffers[slot];
        const std::string reference = global_name(variable.qualified_name);
        const std::string about = "texture references need CUDA 11 or older";
        const bool has_tex1d = fetch_of(job().source.text, variable.name, buffer) == Fetch::line;
        if (variable.image == ImageKind::line && !has_tex1d) {
            line(fmt::format("cudaBindTexture(nullptr, {}, {}, {});", reference, name(slot), buffer.layout.bytes()),
                 about);
        } else {
            const std::string array = fmt::format("texture{}_array", ++textures_);
            add_array(array, slot, variable.image == ImageKind::line ? Fetch::line : Fetch::plane);
            add_sampling(reference, buffer.sampler, "normalized");
            line(fmt::format("cudaBindTextureToArray({}, {});", reference, array), about);
        }
        releases_.push_back(fmt::format("cudaUnbindTexture({});", reference));
    }

    /// Returns the line that takes back what the kernel wrote there, if it writes.
    std::optional<std::string> bind_variable(const Parameter& variable) {
        const auto slot = slot_named(variable.name);
        if (!slot) return std::nullopt;
        if (variable.kind == ParameterKind::texture) {
            bind_texture_reference(variable, *slot);
            return std::nullopt;
        }
        const std::string symbol = global_name(variable.qualified_name);
        const std::string rest = fmt::format("std::min<size_t>(sizeof({}), {}), 0, cudaMemcpyDeviceToDevice", symbol,
                                             job().buffers[*slot].layout.bytes());
        line(fmt::format("cudaMemcpyToSymbol({}, {}, {});", symbol, name(*slot), rest));
        if (!variable.written || variable.is_const) return std::nullopt;
        return fmt::format("cudaMemcpyFromSymbol({}, {}, {});", name(*slot), symbol, rest);
    }

    std::string pointer_code(const Call& call, size_t index, size_t field_index) {
        const Field& field = call.kernel.parameters[index].fields[field_index];
        const auto& pointers = call.launch.arguments[index].pointers;
        if (const auto pointer = std::ranges::find(pointers, field.offset, &PointerField::offset);
            pointer != pointers.end())
            return field.is_texture ? add_texture_object(pointer->allocation, "") : name(pointer->allocation);
        // It is host(NAME): the mistake of a shallow copy, made as asked.
        if (field.is_texture) return "0";
        const std::string& part = call.spec.args[index].parts[field_index];
        const auto slot = slot_named(part.substr(5, part.size() - 6));
        return slot && job().buffers[*slot].upload ? name(*slot) + "_host" : "result_host";
    }

    /// Writes what it needs first.
    std::string argument_code(const Call& call, size_t index) {
        static const std::regex number(
            "((un)?signed|char|short|int|long|float|double|bool|size_t|u?int\\d+_t|uchar|ushort|uint| )+");
        static const std::regex vector("(u?(char|short|int|longlong)|float|double)[1-4]");
        const Argument& argument = call.launch.arguments[index];
        const Parameter& parameter = call.kernel.parameters[index];
        const std::string type = replaced(parameter.type_name, "(anonymous namespace)::", "");
        if (parameter.takes_buffer() && argument.allocation < 0) return "nullptr";
        if (argument.kind == ParameterKind::texture)
            return add_texture_object(argument.allocation, parameter.name, !parameter.is_const);
        if (argument.kind == ParameterKind::buffer) return fmt::format("({}){}", type, name(argument.allocation));
        if (std::regex_match(type, number)) return fmt::format("({})({})", type, literals_of(argument, parameter));
        if (std::regex_match(type, vector)) return fmt::format("make_{}({})", type, literals_of(argument, parameter));
        for (const std::string& text : struct_like(call.argument_name(index), argument, parameter, true,
                                                   [&](size_t field) { return pointer_code(call, index, field); }))
            line(text);
        return fmt::format("__builtin_bit_cast({}, {})", type, call.argument_name(index));
    }

    /// Variables and textures are bound for each repeat, since a swap moves the buffers.
    void add_launch(const Call& call) override {
        std::vector<std::string> afterwards;
        for (const auto* list : {&call.kernel.variables, &call.kernel.preset_variables})
            for (const Parameter& variable : *list)
                if (const auto copy_back = bind_variable(variable)) afterwards.push_back(*copy_back);
        std::vector<std::string> arguments;
        while (arguments.size() < call.launch.arguments.size())
            arguments.push_back(argument_code(call, arguments.size()));

        const auto block = call.launch.replay_group();
        std::vector<size_t> grid;
        for (const size_t side : call.launch.global) grid.push_back(side / block.at(grid.size()));
        const std::string kernel = global_name(call.launch.kernel);
        const std::string range = fmt::format("dim3({}), dim3({})", fmt::join(grid, ", "), fmt::join(block, ", "));
        const size_t shared = call.launch.shared_bytes;
        if (shared > cuda_limits::static_shared_bytes)
            line(fmt::format("cudaFuncSetAttribute({}, cudaFuncAttributeMaxDynamicSharedMemorySize, {});", kernel,
                             shared));
        if (call.launch.is_cooperative) {
            line(fmt::format(
                "cudaLaunchAttribute together{0}{{cudaLaunchAttributeCooperative}}; together{0}.val.cooperative = 1;",
                ++cooperative_launches_));
            line(fmt::format("const cudaLaunchConfig_t how{0}{{{1}, {2}, nullptr, &together{0}, 1}};",
                             cooperative_launches_, range, shared));
        }
        line(call.launch.is_cooperative ? fmt::format("cudaLaunchKernelEx(&how{}, {}{}", cooperative_launches_, kernel,
                                                      arguments.empty() ? "" : ",")
                                        : fmt::format("{}<<<{}, {}>>>(", kernel, range, shared),
             call.about_range());
        for (size_t index = 0; index < arguments.size(); ++index)
            line("    " + arguments[index] + (index + 1 < arguments.size() ? "," : ""), call.about_argument(index));
        line(");");
        if (!releases_.empty()) afterwards.emplace_back("cudaDeviceSynchronize();");
        afterwards.insert(afterwards.end(), releases_.rbegin(), releases_.rend());
        releases_.clear();
        for (const std::string& text : afterwards) line(text);
    }

    void add_ending() override {
        for (size_t slot = 0; slot < job().buffers.size(); ++slot) line(fmt::format("cudaFree({});", name(slot)));
        line("return cudaGetLastError();", "a failed launch shows nowhere else");
    }

    int textures_ = 0, cooperative_launches_ = 0;
    std::vector<std::string> releases_;  ///< Of the present launch's textures, in the order of their making.
};

}  // namespace

std::string cuda_host_code(const Job& job, const KernelSpec& spec, const Inspection& kernels) {
    return CudaWriter(job, spec, kernels).text();
}

}  // namespace passlens
