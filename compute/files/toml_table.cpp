#include "files/toml_table.hpp"

#include <sstream>

namespace passlens {
namespace {

template <typename Value>
Value expected(const std::optional<Value>& value, std::string_view what) {
    if (!value) throw InputError("This value must be {}.", what);
    return *value;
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
    std::ostringstream out;
    out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

}  // namespace passlens
