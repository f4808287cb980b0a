#include "recording/nvcc_options.hpp"

#include <algorithm>
#include <regex>
#include <set>

#include "base/errors.hpp"

namespace passlens {
namespace {

/// An option's long and short names differ in their dashes, or are both listed.
using OptionNames = std::set<std::string_view>;

const OptionNames architecture_options{"arch", "gpu-architecture", "gencode", "generate-code"};

const OptionNames harmless_switches{"O0",
                                    "O1",
                                    "O2",
                                    "O3",
                                    "g",
                                    "G",
                                    "debug",
                                    "device-debug",
                                    "lineinfo",
                                    "generate-line-info",
                                    "m64",
                                    "c",
                                    "dc",
                                    "use_fast_math",
                                    "expt-relaxed-constexpr",
                                    "expt-extended-lambda",
                                    "extended-lambda",
                                    "restrict",
                                    "res-usage",
                                    "resource-usage",
                                    "extra-device-vectorization",
                                    "Wno-deprecated-gpu-targets",
                                    "Wno-deprecated-declarations"};

const OptionNames harmless_settings{"code",
                                    "gpu-code",
                                    "O",
                                    "optimize",
                                    "ftz",
                                    "prec-div",
                                    "prec-sqrt",
                                    "fmad",
                                    "maxrregcount",
                                    "rdc",
                                    "relocatable-device-code",
                                    "linked-file",
                                    "default-stream",
                                    "Xcompiler",
                                    "compiler-options",
                                    "Xptxas",
                                    "ptxas-options",
                                    "threads",
                                    "diag-suppress"};

/// 0 for the words that leave the choice to the machine.
int architecture_in(const std::string& value) {
    if (value == "native" || value == "all" || value == "all-major") return 0;
    if (std::smatch found; std::regex_search(value, found, std::regex(R"((?:sm|compute)_([1-9]\d{1,2})[af]?\b)")))
        return 10 * std::stoi(found.str(1));
    throw InputError("\"{}\" names no GPU architecture. Write it as in -arch=sm_80.", value);
}

int standard_in(const std::string& value) {
    for (const int year : {11, 14, 17, 20})
        if (value == fmt::format("c++{}", year)) return year;
    throw InputError("-std takes c++11, c++14, c++17 or c++20, not \"{}\".", value);
}

bool is_for_clang(const std::string& option) {
    return option.starts_with("-D") || option.starts_with("-U") || option.starts_with("-I") ||
           option.starts_with("-isystem/") || option.starts_with("-include/") || option == "-w" || option == "-Werror";
}

}  // namespace

NvccOptions NvccOptions::of(const std::vector<std::string>& options) {
    NvccOptions read;
    int newest = 0;
    for (size_t index = 0; index < options.size(); ++index) {
        const std::string& option = options[index];
        const size_t equals = std::min(option.find('='), option.size());
        const size_t dashes = std::min(option.find_first_not_of('-'), equals);
        const std::string name = dashes == 0 ? "" : option.substr(dashes, equals - dashes);
        const auto value = [&] {
            if (equals < option.size()) return option.substr(equals + 1);
            if (++index == options.size()) throw InputError("The build option \"{}\" needs a value.", option);
            return options[index];
        };
        if (is_for_clang(option))
            read.for_clang.push_back(option);
        else if (architecture_options.contains(name))
            newest = std::max(newest, architecture_in(value()));
        else if (name == "std")
            read.standard = standard_in(value());
        else if (harmless_settings.contains(name))
            value();
        else if (!harmless_switches.contains(name) && !option.starts_with("-cl-"))
            throw InputError(
                "The build option \"{}\" is not allowed. Use -D, -U, -I, -arch, -gencode, -std, -w, -Werror, or "
                "nvcc's options for optimising.",
                option);
    }
    if (newest > 0) read.architecture = newest;
    return read;
}

}  // namespace passlens
