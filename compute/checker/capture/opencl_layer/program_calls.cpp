// Sources, and how they are built.
#include "opencl_layer/build_options.hpp"
#include "opencl_layer/refusals.hpp"

namespace passlens::layer {
namespace {

constexpr size_t max_quoted_log_bytes = 2000;
/// Where the headers that clCompileProgram is given appear.
constexpr std::string_view given_headers_folder = "/headers";

ProgramObject known_program(cl_program handle) {
    const Locked capture;
    const auto known = capture->programs.find(handle);
    return known == capture->programs.end() ? ProgramObject() : *known->second;
}

/// Kernels keep the object that they were made from.
cl_program noted_program(cl_program handle, ProgramObject program = {}) {
    program.numbers.clear();
    if (handle) Locked()->programs[handle] = std::make_shared<ProgramObject>(std::move(program));
    return handle;
}

cl_program create_from_source(cl_context context, cl_uint count, const char** texts, const size_t* lengths,
                              cl_int* error) {
    cl_program handle = checked_creation("clCreateProgramWithSource", error, {}, driver->clCreateProgramWithSource,
                                         context, count, texts, lengths);
    if (!handle) return handle;
    Source source{replaced(Locked()->next_name("program"), " ", "-") + ".cl"};
    for (cl_uint index = 0; index < count; ++index)
        source.text += lengths && lengths[index] > 0 ? std::string_view(texts[index], lengths[index]) : texts[index];
    // Lengths often count the closing zero.
    std::erase(source.text, '\0');
    return noted_program(handle, {source, ""});
}

std::string build_log_of(cl_program program) {
    for (cl_device_id device : list_info<cl_device_id>(driver->clGetProgramInfo, program, CL_PROGRAM_DEVICES))
        if (const std::string log = text_info(driver->clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
            !trimmed(log).empty())
            return fmt::format("the device's compiler says\n{}", trimmed(log).substr(0, max_quoted_log_bytes));
    return {};
}

/// Before the driver builds, since the program's callback may make kernels.
void note_build(cl_program handle, const char* options, std::span<const cl_program> headers = {},
                const char** names = nullptr) {
    ProgramObject program = known_program(handle);
    if (!program.gap.empty()) return;
    Source& source = program.source;
    source.options = options_in(options);
    source.headers.clear();
    for (cl_program header : headers)
        source.headers.try_emplace(fmt::format("{}/{}", given_headers_folder, *names++),
                                   known_program(header).source.text);
    if (!headers.empty()) source.options.insert(source.options.begin(), fmt::format("-I{}", given_headers_folder));
    seal(source);
    noted_program(handle, std::move(program));
}

/// A cached binary that no longer fits is tried on purpose.
cl_int checked_build(const char* call, cl_program handle, cl_int error) {
    if (error == CL_SUCCESS || (handle && !known_program(handle).gap.empty())) return error;
    return checked(call, error, [log = build_log_of(handle)] { return log; });
}

/// The replay compiles one text, so this one includes each of the parts.
ProgramObject linked(std::span<const cl_program> parts) {
    if (parts.size() == 1) return known_program(parts[0]);
    ProgramObject whole{{.path = replaced(Locked()->next_name("linked"), " ", "-") + ".cl", .is_sealed = true}, ""};
    Source& source = whole.source;
    for (cl_program handle : parts) {
        ProgramObject part = known_program(handle);
        if (!part.gap.empty()) return part;
        std::string undefinitions;
        for (const std::string& option : part.source.options) {
            if (!option.starts_with("-D")) {
                source.options.push_back(option);
                continue;
            }
            const size_t equals = option.find('=');
            const std::string name = option.substr(2, equals - 2);
            source.text +=
                fmt::format("#define {} {}\n", name, equals == std::string::npos ? "1" : option.substr(equals + 1));
            undefinitions += fmt::format("#undef {}\n", name.substr(0, name.find('(')));
        }
        source.text += fmt::format("#include \"/{}\"\n{}", part.source.path, undefinitions);
        source.headers.insert(part.source.headers.begin(), part.source.headers.end());
        source.headers["/" + part.source.path] = part.source.text;
    }
    return whole;
}

}  // namespace

void add_program_calls(cl_icd_dispatch& table) {
    table.clCreateProgramWithSource = create_from_source;
    table.clCreateProgramWithBinary = [](auto... all) {
        return noted_program(driver->clCreateProgramWithBinary(all...));
    };
    table.clCreateProgramWithIL = [](auto... all) { return noted_program(driver->clCreateProgramWithIL(all...)); };
    table.clCreateProgramWithBuiltInKernels = [](auto... all) {
        return noted_program(driver->clCreateProgramWithBuiltInKernels(all...), {{}, "it is built into the device"});
    };
    table.clBuildProgram = [](cl_program handle, auto count, auto devices, const char* options, auto... callback) {
        note_build(handle, options);
        return checked_build("clBuildProgram", handle,
                             driver->clBuildProgram(handle, count, devices, options, callback...));
    };
    table.clCompileProgram = [](cl_program handle, auto count, auto devices, const char* options, cl_uint header_count,
                                const cl_program* headers, const char** names, auto... callback) {
        note_build(handle, options, {headers, headers && names ? header_count : 0}, names);
        return checked_build(
            "clCompileProgram", handle,
            driver->clCompileProgram(handle, count, devices, options, header_count, headers, names, callback...));
    };
    table.clLinkProgram = [](auto context, auto count, auto devices, auto options, cl_uint part_count,
                             const cl_program* parts, auto callback, auto data, cl_int* error) {
        cl_program handle = checked_creation("clLinkProgram", error, {}, driver->clLinkProgram, context, count, devices,
                                             options, part_count, parts, callback, data);
        return handle ? noted_program(handle, linked({parts, part_count})) : handle;
    };
}

}  // namespace passlens::layer
