#pragma once

#include <set>

#include <toml++/toml.h>

#include "base/names.hpp"

namespace passlens {

/// An InputError that already names its line.
class LineError : public InputError {
public:
    LineError(const toml::node& at, std::string_view text) : InputError("line {}: {}", at.source().begin.line, text) {}
};

/// Runs `read`, and adds the node's line to an InputError that has none.
template <typename Read>
auto at_line(const toml::node& node, const Read& read) {
    try {
        return read();
    } catch (const LineError&) {
        throw;
    } catch (const InputError& error) {
        throw LineError(node, error.what());
    }
}

std::string text_of(const toml::node& node);
double number_of(const toml::node& node);
int integer_of(const toml::node& node);
bool truth_of(const toml::node& node);
const toml::array& list_of(const toml::node& node);
const toml::table& table_of(const toml::node& node);

template <typename Enum>
Enum named_by(const toml::node& node) {
    return parse_name<Enum>(text_of(node));
}

/// Reads a table key by key, so that a key that nobody asked for can be named.
class TableReader {
public:
    explicit TableReader(const toml::node& node) : table_(&table_of(node)) {}

    /// Calls `use` with the key's node, if the table has the key.
    template <typename Use>
    void with(std::string_view key, const Use& use) {
        known_.insert(key);
        if (const toml::node* node = table_->get(key)) at_line(*node, [&] { use(*node); });
    }

    /// Leaves `value` as it is if the table lacks the key.
    template <typename Value, typename Convert>
    void read(std::string_view key, Value& value, const Convert& convert) {
        with(key, [&](const toml::node& node) { value = convert(node); });
    }

    void require(std::string_view key, std::string_view example) const;
    void refuse_other_keys() const;

private:
    const toml::table* table_;
    std::set<std::string_view> known_;
};

/// Parses TOML and hands its root to `read`. Any InputError then names the file and the line.
void read_toml(std::string_view text, std::string_view file_name, const std::function<void(const toml::table&)>& read);

/// The text as a TOML string.
std::string toml_string(std::string_view text);

}  // namespace passlens
