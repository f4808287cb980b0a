#include "programs/openacc_build.hpp"

#include "system/own_program.hpp"

namespace passlens {
namespace {

/// Tells the runtime where GCC lists the variables of `declare`.
constexpr std::string_view declared_script = R"(SECTIONS {
    .gnu.offload_vars : { passlens_declared_begin = .; KEEP(*(.gnu.offload_vars)) passlens_declared_end = .; }
} INSERT AFTER .data;
)";

}  // namespace

bool asks_for_openacc(const std::vector<std::string>& options) {
    return std::ranges::count(options, "-fopenacc") > 0;
}

std::vector<std::string> openacc_options(const fs::path& folder) {
    const fs::path script = folder / "declared.ld";
    write_file(script, declared_script);
    return {"-foffload=disable",
            // GCC passes over directives that it lacks, such as `set`.
            "-Wunknown-pragmas",
            // Only the compiler proper is told, or GCC would link its own answers to the hooks.
            "-Wp,-fsanitize=thread", "--param=tsan-instrument-func-entry-exit=0", "-U__SANITIZE_THREAD__", "-Wno-tsan",
            // Optimising would drop or move accesses, and the built-in copies have no hooks.
            "-O0", "-fno-lto", "-U_FORTIFY_SOURCE", "-fno-builtin-memcpy", "-fno-builtin-memmove",
            "-fno-builtin-memset", "-fno-builtin-acc_on_device", "-T", script,
            beside_this_program("passlens-openacc.so")};
}

}  // namespace passlens
