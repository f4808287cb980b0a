#include "opencl_layer/device_macros.hpp"

#include <sstream>

#include "opencl_layer/capture.hpp"

namespace passlens::layer {
namespace {

constexpr std::string_view compilers_prefixes[] = {"__", "FP_FAST_", "POCL_"};
/// These follow from the language, the options and what the device says of itself. Asking costs a build.
constexpr std::string_view settled_prefixes[] = {"__OPENCL_",       "__opencl_c_", "__IMAGE_SUPPORT__",
                                                 "__FAST_RELAXED_", "__cplusplus", "__has_",
                                                 "__LINE__",        "__COUNTER__", "__CUDA"};
constexpr int value_bits = 31;

/// By name: whether its value matters too.
using TestedMacros = std::map<std::string, bool>;

std::vector<std::string> identifiers_in(std::string line) {
    std::ranges::replace_if(
        line, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; }, ' ');
    return quoted_words(line);
}

bool is_compilers_own(std::string_view name) {
    const auto begins = [&](std::string_view prefix) { return name.starts_with(prefix); };
    return std::ranges::any_of(compilers_prefixes, begins) && std::ranges::none_of(settled_prefixes, begins);
}

TestedMacros tested_macros(const Source& source) {
    std::string all;
    for (const std::string& option : source.options)
        if (option.starts_with("-D") || option.starts_with("-U")) all += fmt::format("#define {}\n", option.substr(2));
    all += source.text;
    for (const auto& [path, text] : source.headers) all += "\n" + text;
    TestedMacros tested;
    std::set<std::string> own;
    std::istringstream lines(replaced(replaced(all, "\\\r\n", ""), "\\\n", ""));
    for (std::string line; std::getline(lines, line);) {
        if (!trimmed(line).starts_with('#')) continue;
        const std::vector<std::string> words =
            identifiers_in(line.substr(0, std::min(line.find("//"), line.find("/*"))));
        if (words.size() < 2) continue;
        if (words[0] == "define") own.insert(words[1]);
        if (!words[0].starts_with("if") && !words[0].starts_with("elif")) continue;
        for (size_t at = 1; at < words.size(); ++at)
            if (is_compilers_own(words[at]) && !words[at - 1].starts_with("__has_"))
                tested[words[at]] |= !words[0].ends_with("def") && words[at - 1] != "defined";
    }
    std::erase_if(tested, [&](const auto& macro) { return own.contains(macro.first); });
    return tested;
}

/// A program whose kernels' names are the answers, so that nothing need run.
std::string question_on(const TestedMacros& tested) {
    std::string text = "kernel void asked(void) {}\n";
    for (const auto& [name, has_value] : tested) {
        text += fmt::format("#ifdef {0}\nkernel void has{0}(void) {{}}\n", name);
        for (int bit = 0; has_value && bit < value_bits; ++bit)
            text += fmt::format("#if (({0} + 0) >> {1}) & 1\nkernel void bit{1}{0}(void) {{}}\n#endif\n", name, bit);
        text += "#endif\n";
    }
    return text;
}

/// Empty if it does not build.
std::vector<std::string> kernels_built_from(const std::string& text, const std::string& options,
                                            cl_command_queue queue) {
    const char* start = text.c_str();
    cl_device_id device = device_of(queue);
    cl_program program = driver->clCreateProgramWithSource(
        info<cl_context>(driver->clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT), 1, &start, nullptr, nullptr);
    if (!program) return {};
    std::string names;
    if (driver->clBuildProgram(program, 1, &device, options.c_str(), nullptr, nullptr) == CL_SUCCESS)
        names = text_info(driver->clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES);
    driver->clReleaseProgram(program);
    return identifiers_in(names);
}

}  // namespace

std::vector<std::string> macro_options_for(const Source& source, cl_command_queue queue) {
    const TestedMacros tested = tested_macros(source);
    if (tested.empty()) return {};
    std::string build_options;
    for (const std::string& option : source.options)
        if (option.starts_with("-cl-")) build_options += option + " ";
    const std::vector<std::string> answers = kernels_built_from(question_on(tested), build_options, queue);
    const auto holds = [&](const std::string& answer) { return std::ranges::count(answers, answer) > 0; };
    std::vector<std::string> options;
    for (const auto& [name, has_value] : tested) {
        if (answers.empty()) {
            Locked()->journal.unseen(
                fmt::format("{} tests {}, and the device's compiler does not tell what that is. The replay may take "
                            "another branch.",
                            source.path, name));
            continue;
        }
        int value = has_value ? 0 : 1;
        for (int bit = 0; bit < value_bits; ++bit) value |= holds(fmt::format("bit{}{}", bit, name)) ? 1 << bit : 0;
        options.push_back("-U" + name);
        if (holds("has" + name)) options.push_back(fmt::format("-D{}={}", name, value));
    }
    return options;
}

}  // namespace passlens::layer
