#include "programs/build.hpp"

#include "system/user_program.hpp"

namespace passlens {
namespace {

void build_opencl_host(const std::vector<fs::path>& sources, const std::vector<std::string>& options,
                       const fs::path& program, const Control& control) {
    const bool is_c = std::ranges::all_of(sources, [](const fs::path& source) { return source.extension() == ".c"; });
    UserProgram compiler{.words = {is_c ? "cc" : "c++", "-g", "-o", program}, .prints_to_errors = true};
    for (const fs::path& source : sources) compiler.words.push_back(fs::absolute(source));
    compiler.words.insert(compiler.words.end(), options.begin(), options.end());
    compiler.words.insert(compiler.words.end(), {"-lOpenCL", "-lm"});
    if (run_user_program(compiler, control).exit_status != 0)
        throw InputError("{} does not build. Give what it needs with --options.", sources[0].filename().string());
}

}  // namespace

fs::path build_program(const std::vector<fs::path>& sources, const std::vector<std::string>& options,
                       const fs::path& folder, const Control& control) {
    for (const fs::path& source : sources) require_readable(source, "source");
    make_folder(folder / "built");
    fs::path program = folder / "built" / sources[0].stem();
    build_opencl_host(sources, options, program, control);
    return program;
}

}  // namespace passlens
