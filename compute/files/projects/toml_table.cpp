#include "projects/toml_table.hpp"

#include <sstream>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "projects/toml_layout.hpp"

namespace passlens {
namespace {

constexpr size_t max_key_parts = 8;
constexpr size_t max_toml_values = 1'000'000;

template <typename Value>
Value expected(const std::optional<Value>& value, std::string_view what) {
    if (!value) throw InputError("This value must be {}.", what);
    return *value;
}

/// The parser limits only brackets. A long dotted key would overflow its stack, and each value takes 100 bytes or more.
void check_size(std::string_view toml, std::string_view file_name) {
    size_t values = 0;
    size_t dots = 0;
    for (size_t at = 0; at < toml.size();) {
        const char letter = toml[at];
        at = letter == '#' || letter == '"' || letter == '\'' ? end_of_text(toml, at) : at + 1;
        const bool opens_value = letter == '=' || letter == ',' || letter == '[';
        values += opens_value || (letter == '.' && dots > 0) ? 1 : 0;
        dots = opens_value || letter == '\n' ? 0 : dots + (letter == '.' ? 1 : 0);
        if (dots < max_key_parts && values <= max_toml_values) continue;
        throw InputError("{}, line {}: {}", file_name, std::count(toml.begin(), toml.begin() + at, '\n') + 1,
                         values > max_toml_values ? fmt::format("The file is over the limit of {} values.",
                                                                fmt::group_digits(max_toml_values))
                                                  : fmt::format("A key is nested over {} deep.", max_key_parts));
    }
}

}  // namespace

std::string text_of(const toml::node& node) {
    return expected(node.value<std::string>(), "text in quotes");
}

double number_of(const toml::node& node) {
    return expected(node.value<double>(), "a number");
}

int integer_of(const toml::node& node) {
    return expected(node.is_number() ? node.value<int>() : std::nullopt, "a whole number");
}

bool truth_of(const toml::node& node) {
    return expected(node.value_exact<bool>(), "true or false");
}

const toml::array& list_of(const toml::node& node) {
    if (node.is_table()) throw LineError(node, "This table can repeat, so its heading takes double brackets: [[...]].");
    if (!node.is_array()) throw LineError(node, "This value must be a list in brackets.");
    return *node.as_array();
}

const toml::table& table_of(const toml::node& node) {
    if (!node.is_table()) throw LineError(node, "This value must be a table.");
    return *node.as_table();
}

void TableReader::require(std::string_view key, std::string_view example) const {
    if (!table_->contains(key))
        throw LineError(*table_, fmt::format("\"{0}\" is missing. Add a line such as: {0} = {1}", key, example));
}

void TableReader::refuse_other_keys() const {
    for (const auto& [key, node] : *table_)
        if (!known_.contains(key.str()))
            throw LineError(
                node, fmt::format("Unknown key \"{}\". The keys here are: {}.", key.str(), fmt::join(known_, ", ")));
}

void read_toml(std::string_view text, std::string_view file_name, const std::function<void(const toml::table&)>& read) {
    if (const size_t valid = utf8_length(text); valid < text.size())
        throw InputError("{}, line {}: The text is not UTF-8. Save it as UTF-8.", file_name,
                         std::ranges::count(text.substr(0, valid), '\n') + 1);
    check_size(text, file_name);
    try {
        const toml::table root = toml::parse(text);
        at_line(root, [&] { read(root); });
    } catch (const toml::parse_error& error) {
        throw InputError("{}, line {}: {}.", file_name, error.source().begin.line, error.description());
    } catch (const LineError& error) {
        throw InputError("{}, {}", file_name, error.what());
    }
}

std::string toml_string(std::string_view text) {
    if (utf8_length(text) < text.size())
        throw InputError("\"{}\" is not UTF-8, so a project cannot hold it. Rename it.", text);
    std::ostringstream out;
    out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

}  // namespace passlens
