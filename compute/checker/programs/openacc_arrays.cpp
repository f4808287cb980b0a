#include "programs/openacc_arrays.hpp"

#include <map>

#include "base/comma_list.hpp"
#include "base/text.hpp"
#include "programs/openacc_directive.hpp"
#include "system/file_io.hpp"

namespace passlens {
namespace {

std::optional<DirectiveText> directive_at(const Place& place) {
    const std::string source = read_file(place.file, "source", max_text_bytes);
    std::string_view rest = source;
    for (int line = 1; line < place.line; ++line) rest.remove_prefix(rest.find('\n') + 1);
    return DirectiveText::at_start_of(rest);
}

/// Empty unless the source's clauses are just those that GCC passed, in an order that is known.
std::string variable_of(const ArrayOrigin& origin, const DirectiveText& directive) {
    std::vector<std::string> names;
    for (const auto& [word, arguments] : directive.words) {
        if (word != origin.clause && word != "p" + origin.clause && word != "present_or_" + origin.clause) continue;
        for (const std::string& item : split_list(arguments)) {
            const size_t section = item.rfind('[', item.find(':'));
            const std::string name(trimmed(std::string_view(item).substr(0, section)));
            const bool is_member = section != std::string::npos &&
                                   (name.find('.') != std::string::npos || name.find("->") != std::string::npos);
            if (is_member == origin.is_member) names.push_back(name);
        }
    }
    // GCC sorts members by their structs.
    if (names.empty() || std::ssize(names) != origin.count || (origin.is_member && origin.count > 1)) return "";
    // It lists clauses backwards, and turns them once more when it splits a combined directive.
    if (!directive.find("loop")) std::ranges::reverse(names);
    return names.at(origin.position);
}

}  // namespace

void describe_arrays(Recording& recording, const std::vector<ArrayNews>& all,
                     const std::vector<std::vector<Place>>& stacks) {
    std::map<int, std::optional<DirectiveText>> directives;
    std::map<std::string, std::string> renamed;
    for (const auto& [allocation, origin, layout] : all) {
        Allocation& array = recording.allocations.at(allocation);
        if (layout) {
            array.layout = *layout;
            array.is_untyped = false;
        }
        if (!origin || origin->stack < 0 || stacks.at(origin->stack).empty()) continue;
        const Place& place = stacks[origin->stack][0];
        const auto [directive, is_new] = directives.try_emplace(origin->stack);
        if (is_new) directive->second = directive_at(place);
        const std::string variable = directive->second ? variable_of(*origin, *directive->second) : "";
        std::string& name = renamed[array.name];
        array.name = name = variable.empty() ? fmt::format("{} of line {}", array.name, place.line) : variable;
    }
    for (HostCommand& command : recording.commands) {
        auto* mishap = std::get_if<Mishap>(&command.action);
        if (!mishap) continue;
        if (renamed.contains(mishap->buffer)) mishap->buffer = renamed[mishap->buffer];
        // A library's own threads have no line of the user's.
        if (command.place.line == 0 && mishap->other_command >= 0)
            command.place = recording.commands.at(mishap->other_command).place;
    }
}

}  // namespace passlens
