#include "remedies/first_call.hpp"

#include <set>

#include "base/text.hpp"

namespace passlens {
namespace {

std::string_view code_in(std::string_view line) {
    return trimmed(line.substr(0, line.find("//")));
}

/// Empty unless the line is one whole call.
std::string_view callee_in(std::string_view line) {
    const std::string_view code = code_in(line);
    const bool is_whole = code.ends_with(");") && code.find_first_of(";{}") == code.size() - 1 &&
                          std::ranges::count(code, '(') == std::ranges::count(code, ')');
    const std::string_view name = trimmed(code.substr(0, code.find('(')));
    return is_whole && is_identifier(name) ? name : "";
}

std::set<int> racing_call_lines(const std::string& file, const std::vector<Finding>& findings) {
    std::set<int> numbers;
    for (const Finding& finding : findings)
        for (const auto* calls : {&finding.calls, &finding.other_calls})
            for (const Place& call : *calls)
                if (finding.is_fault() && finding.across == Across::groups && call.file == file)
                    numbers.insert(call.line);
    return numbers;
}

}  // namespace

std::string with_first_call_only(const std::string& text, const std::string& file,
                                 const std::vector<Finding>& findings) {
    std::vector<std::string_view> lines{""};  // So that they count from 1.
    for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(lines.back().size()))
        lines.push_back(rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1));
    const std::set<int> numbers = racing_call_lines(file, findings);
    if (numbers.empty() || *numbers.begin() < 1 || *numbers.rbegin() >= std::ssize(lines)) return text;
    const int last = *numbers.rbegin();
    const std::string_view callee = callee_in(lines[last]);
    if (callee.empty()) return text;
    const int first = *std::ranges::find(numbers, callee, [&](int number) { return callee_in(lines[number]); });
    const std::set<std::string_view> may_go{callee,      "barrier",       "work_group_barrier",
                                            "mem_fence", "__syncthreads", "__threadfence"};
    std::string cut;
    for (int number = 1; number < std::ssize(lines); ++number) {
        if (number <= first || number > last)
            cut += lines[number];
        else if (!code_in(lines[number]).empty() && !may_go.contains(callee_in(lines[number])))
            return text;
    }
    return cut;
}

}  // namespace passlens
