#include "recording/opencl_options.hpp"

#include <algorithm>

namespace passlens {
namespace {

constexpr std::string_view version_option = "-cl-std=";
constexpr OpenClVersion opencl_versions[] = {{"CL1.0", 100},          {"CL1.1", 110},          {"CL1.2", 120},
                                             {"CL2.0", 200},          {"CL3.0", 300},          {"CLC++", 200, true},
                                             {"CLC++1.0", 200, true}, {"CLC++2021", 300, true}};

}  // namespace

bool is_preprocessor_option(std::string_view option) {
    return option.size() > 2 && (option.starts_with("-D") || option.starts_with("-U") || option.starts_with("-I"));
}

std::optional<std::string> option_value(const Source& source, std::string_view start) {
    std::optional<std::string> value;
    for (const std::string& option : source.options)
        if (option.starts_with(start)) value = option.substr(start.size());
    return value;
}

bool has_option(const Source& source, std::string_view option) {
    return std::ranges::count(source.options, option) > 0;
}

OpenClVersion opencl_version_of(const Source& source) {
    const std::string asked = option_value(source, version_option).value_or("CL1.2");
    std::vector<std::string_view> names;
    for (const OpenClVersion& version : opencl_versions) {
        if (lower_case(asked) == lower_case(std::string(version.name))) return version;
        names.push_back(version.name);
    }
    throw InputError("{}{} names no version of OpenCL C. Use one of: {}.", version_option, asked,
                     fmt::join(names, ", "));
}

bool allows_uneven_groups(const Source& source) {
    return !source.is_cuda() && opencl_version_of(source).number >= 200 &&
           !has_option(source, "-cl-uniform-work-group-size");
}

}  // namespace passlens
