#include "projects/toml_layout.hpp"

#include <toml++/toml.h>

#include "base/text.hpp"

namespace passlens {
namespace {

size_t end_of_line(std::string_view toml, size_t at) {
    return std::min(toml.find('\n', at), toml.size() - 1) + 1;
}

/// The first `wanted` outside strings.
size_t end_of_key(std::string_view toml, size_t at, char wanted) {
    while (at < toml.size() && toml[at] != wanted)
        at = toml[at] == '"' || toml[at] == '\'' ? end_of_text(toml, at) : at + 1;
    return at;
}

TomlPath path_of(std::string_view key) {
    const toml::table root = toml::parse(std::string(key) + " = 0");
    TomlPath path;
    for (const toml::table* table = &root; table; table = table->cbegin()->second.as_table())
        path.emplace_back(table->cbegin()->first.str());
    return path;
}

/// The length of the comment lines at the start of `lines`, and the start of those at its end.
std::pair<size_t, size_t> touching_comments(std::string_view lines) {
    size_t first_blank = std::string_view::npos;
    size_t after_blank = 0;
    for (size_t at = 0; at < lines.size(); at = end_of_line(lines, at)) {
        if (!trimmed(lines.substr(at, end_of_line(lines, at) - at)).empty()) continue;
        first_blank = std::min(first_blank, at);
        after_blank = end_of_line(lines, at);
    }
    return {std::min(first_blank, after_blank), after_blank};
}

std::vector<TomlSection> nested(std::vector<TomlSection> flat) {
    std::vector<TomlSection> outer;
    for (TomlSection& section : flat) {
        const auto holder = std::find_if(outer.rbegin(), outer.rend(), [&](const TomlSection& earlier) {
            return earlier.repeats && earlier.name.size() < section.name.size() &&
                   std::equal(earlier.name.begin(), earlier.name.end(), section.name.begin());
        });
        (holder == outer.rend() ? outer : holder->inner).push_back(std::move(section));
    }
    return outer;
}

}  // namespace

size_t end_of_text(std::string_view toml, size_t at) {
    if (toml[at] == '#') return std::min(toml.find('\n', at), toml.size());
    const char quote = toml[at];
    const std::string closer(toml.substr(at, 3) == std::string(3, quote) ? 3 : 1, quote);
    for (at += closer.size(); at < toml.size() && !toml.substr(at).starts_with(closer); ++at)
        if (quote == '"' && toml[at] == '\\') ++at;
    return std::min(closer.size() == 1 ? at + 1 : toml.find_first_not_of(quote, at), toml.size());
}

size_t end_of_value(std::string_view toml, size_t at) {
    if (toml[at] == '"' || toml[at] == '\'') return end_of_text(toml, at);
    if (toml[at] != '[' && toml[at] != '{') return std::min(toml.find_first_of(" \t\r\n#,]}", at + 1), toml.size());
    for (int depth = 0; at < toml.size();) {
        const char letter = toml[at];
        at = letter == '#' || letter == '"' || letter == '\'' ? end_of_text(toml, at) : at + 1;
        depth += letter == '[' || letter == '{' ? 1 : letter == ']' || letter == '}' ? -1 : 0;
        if (depth == 0) break;
    }
    return at;
}

size_t next_item(std::string_view toml, size_t at) {
    while ((at = toml.find_first_not_of(" \t\r\n,", at)) < toml.size() && toml[at] == '#') at = end_of_text(toml, at);
    return std::min(at, toml.size());
}

std::string comments_in(std::string_view toml) {
    std::string comments;
    for (size_t at = 0; (at = toml.find_first_of("#\"'", at)) < toml.size();) {
        const std::string_view text = toml.substr(at, end_of_text(toml, at) - at);
        at += text.size();
        if (text[0] != '#' && text.find('\n') > text.size()) continue;
        for (size_t start = 0; (start = text.find('#', start)) < text.size(); start = end_of_line(text, start))
            comments += fmt::format("{}\n", trimmed(text.substr(start, end_of_line(text, start) - start)));
    }
    return comments;
}

TomlLayout::TomlLayout(std::string_view toml) : sections(1) {
    size_t at = toml.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    for (size_t start = 0; (start = next_item(toml, at)) < toml.size();) {
        const size_t line = std::max(at, toml.rfind('\n', start) + 1);
        const std::string_view above = toml.substr(at, line - at);
        if (toml[start] == '[') {
            const size_t name = toml.find_first_not_of('[', start);
            const size_t close = end_of_key(toml, name, ']');
            const auto [below, touching] = touching_comments(above);
            sections.back().below = above.substr(0, below);
            const size_t heading = at + touching;
            at = end_of_line(toml, close);
            sections.push_back({path_of(toml.substr(name, close - name)), name > start + 1,
                                std::string(above.substr(below, touching - below)),
                                std::string(toml.substr(heading, at - heading))});
            continue;
        }
        const size_t equals = end_of_key(toml, start, '=');
        const size_t value = toml.find_first_not_of(" \t", equals + 1);
        const size_t tail = end_of_value(toml, value);
        at = end_of_line(toml, tail);
        sections.back().entries.push_back({path_of(toml.substr(start, equals - start)), std::string(above),
                                           std::string(toml.substr(line, value - line)),
                                           std::string(toml.substr(value, tail - value)),
                                           std::string(toml.substr(tail, at - tail))});
    }
    const std::string_view rest = toml.substr(at);
    const auto [below, touching] = touching_comments(rest);
    sections.back().below = touching == 0 ? rest : rest.substr(0, below);
    end = rest.substr(sections.back().below.size());
    sections = nested(std::move(sections));
}

std::string TomlSection::text() const {
    std::string whole = gap + heading;
    for (const TomlEntry& entry : entries) whole += entry.above + entry.head + entry.value + entry.tail;
    whole += below;
    for (const TomlSection& section : inner) whole += section.text();
    return whole;
}

std::string TomlLayout::text() const {
    std::string whole;
    for (const TomlSection& section : sections) whole += section.text();
    return whole + end;
}

}  // namespace passlens
