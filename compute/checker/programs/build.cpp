#include "programs/build.hpp"

#include "programs/cuda_build.hpp"
#include "programs/openacc_build.hpp"
#include "system/user_program.hpp"

namespace passlens {
namespace {

void build_with_host_compiler(const std::vector<fs::path>& sources, const std::vector<std::string>& options,
                              const fs::path& program, const Control& control) {
    const bool is_c = std::ranges::all_of(sources, [](const fs::path& source) { return source.extension() == ".c"; });
    const bool is_openacc = asks_for_openacc(options);
    const char* name = is_openacc ? (is_c ? "gcc" : "g++") : (is_c ? "cc" : "c++");
    UserProgram compiler{.words = {name, "-g", "-o", program}, .prints_to_errors = true};
    if (is_openacc)
        std::ranges::copy(openacc_sources(sources, program.parent_path()), std::back_inserter(compiler.words));
    else
        for (const fs::path& source : sources) compiler.words.push_back(fs::absolute(source));
    compiler.words.insert(compiler.words.end(), options.begin(), options.end());
    std::ranges::copy(is_openacc ? openacc_options(program.parent_path()) : std::vector<std::string>{"-lOpenCL"},
                      std::back_inserter(compiler.words));
    compiler.words.emplace_back("-lm");
    if (run_user_program(compiler, control).exit_status != 0)
        throw InputError("{} does not build. Give what it needs with --options.", sources[0].filename().string());
}

}  // namespace

fs::path build_program(const std::vector<fs::path>& sources, const std::vector<std::string>& options,
                       const fs::path& folder, const Control& control) {
    for (const fs::path& source : sources) require_readable(source, "source");
    make_folder(folder / "built");
    fs::path program = folder / "built" / sources[0].stem();
    if (std::ranges::any_of(sources, [](const fs::path& source) { return source.extension() == ".cu"; })) {
        std::vector<std::string> words{"-o", program};
        for (const fs::path& source : sources) words.push_back(fs::absolute(source));
        words.insert(words.end(), options.begin(), options.end());
        build_cuda(NvccCommand::of(words), control);
    } else {
        build_with_host_compiler(sources, options, program, control);
    }
    return program;
}

}  // namespace passlens
