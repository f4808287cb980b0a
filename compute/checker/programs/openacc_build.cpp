#include "programs/openacc_build.hpp"

#include "programs/openacc_directive.hpp"
#include "system/own_program.hpp"

namespace passlens {
namespace {

/// Tells the runtime where GCC lists the variables of `declare`.
constexpr std::string_view declared_script = R"(SECTIONS {
    .gnu.offload_vars : { passlens_declared_begin = .; KEEP(*(.gnu.offload_vars)) passlens_declared_end = .; }
} INSERT AFTER .data;
)";

/// GCC's own header lacks these.
constexpr std::string_view added_header = R"(#pragma GCC system_header
#ifdef __cplusplus
extern "C" {
#endif
void acc_set_default_async(int);
int acc_get_default_async(void);
#ifdef __cplusplus
}
#endif
)";

/// GCC passes over `set`, and would so put work in the wrong queue. Every line keeps its number.
std::string with_set_as_calls(std::string_view rest) {
    std::string text;
    while (!rest.empty()) {
        const auto directive = DirectiveText::at_start_of(rest);
        const auto* queue = directive && directive->find("set") ? directive->find("default_async") : nullptr;
        const std::string_view part =
            rest.substr(0, queue ? directive->length : std::min(rest.find('\n'), rest.size() - 1) + 1);
        rest.remove_prefix(part.size());
        if (!queue) {
            text += part;
            continue;
        }
        const auto* condition = directive->find("if");
        text += fmt::format("{{ if ({}) acc_set_default_async({}); }}", condition ? condition->arguments : "1",
                            queue->arguments);
        text.append(std::ranges::count(part, '\n'), '\n');
    }
    return text;
}

}  // namespace

std::vector<std::string> openacc_sources(const std::vector<fs::path>& sources, const fs::path& folder) {
    std::vector<std::string> words;
    for (const fs::path& each : sources) {
        const fs::path source = fs::absolute(each);
        const std::string text = read_file(source, "source", max_text_bytes);
        const std::string changed = text.find("default_async") == std::string::npos ? text : with_set_as_calls(text);
        if (changed == text) {
            words.push_back(source);
            continue;
        }
        const fs::path copy = folder / fmt::format("{}-{}", words.size(), source.filename().string());
        write_file(copy, fmt::format("#line 1 {:?}\n{}", source.string(), changed));
        words.insert(words.end(), {copy, "-iquote", source.parent_path()});
    }
    return words;
}

bool asks_for_openacc(const std::vector<std::string>& options) {
    return std::ranges::count(options, "-fopenacc") > 0;
}

std::vector<std::string> openacc_options(const fs::path& folder) {
    const fs::path script = folder / "declared.ld";
    write_file(script, declared_script);
    const fs::path header = folder / "added.h";
    write_file(header, added_header);
    return {"-foffload=disable", "-include", header,
            // GCC passes over directives that it lacks, such as `init`.
            "-Wunknown-pragmas",
            // Only the compiler proper is told, or GCC would link its own answers to the hooks.
            "-Wp,-fsanitize=thread", "--param=tsan-instrument-func-entry-exit=0", "-U__SANITIZE_THREAD__", "-Wno-tsan",
            // Optimising would drop or move accesses, and the built-in copies have no hooks.
            "-O0", "-fno-lto", "-U_FORTIFY_SOURCE", "-fno-builtin-memcpy", "-fno-builtin-memmove",
            "-fno-builtin-memset", "-fno-builtin-acc_on_device", "-T", script,
            beside_this_program("passlens-openacc.so")};
}

}  // namespace passlens
