#include "projects/toml_edit.hpp"

#include <span>

#include "base/text.hpp"
#include "projects/toml_layout.hpp"
#include "projects/toml_table.hpp"

namespace passlens {
namespace {

using Node = toml::node_view<const toml::node>;

constexpr size_t longest_line = 120;

/// A table's keys in the order of its text.
std::vector<std::string> keys_of(Node node) {
    std::map<toml::source_position, std::string> by_position;
    if (const toml::table* table = node.as_table())
        for (const auto& [key, value] : *table) by_position[key.source().begin] = key.str();
    std::vector<std::string> keys;
    for (auto& [position, key] : by_position) keys.push_back(std::move(key));
    return keys;
}

/// Empty if there is no such value.
std::string spelling_of(Node node) {
    std::vector<std::string> parts;
    if (const toml::array* list = node.as_array()) {
        for (const toml::node& item : *list) parts.push_back(spelling_of(Node(item)));
        const std::string line = fmt::format("[{}]", fmt::join(parts, ", "));
        const bool is_long_list_of_texts = line.size() > longest_line && list->is_homogeneous<std::string>();
        return is_long_list_of_texts ? fmt::format("[\n    {},\n]", fmt::join(parts, ",\n    ")) : line;
    }
    for (const std::string& key : keys_of(node)) parts.push_back(key + " = " + spelling_of(node[key]));
    if (node.is_table()) return parts.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(parts, ", "));
    if (const auto text = node.value_exact<std::string>()) {
        const bool is_block = text->ends_with('\n') && text->find_first_of("\"\\") == std::string::npos;
        return is_block ? "\"\"\"\n" + *text + "\"\"\"" : toml_string(*text);
    }
    if (const auto number = node.value_exact<int64_t>()) return std::to_string(*number);
    if (const auto number = node.value_exact<double>()) return fmt::format("{}", *number);
    return node ? fmt::format("{}", node.value_or(false)) : "";
}

Node node_at(Node node, std::span<const std::string> path) {
    for (const std::string& key : path) node = node[key];
    return node;
}

bool starts_with_path(const TomlPath& path, const TomlPath& start) {
    return start.size() <= path.size() && std::equal(start.begin(), start.end(), path.begin());
}

TomlPath operator+(TomlPath path, const TomlPath& more) {
    path.insert(path.end(), more.begin(), more.end());
    return path;
}

/// Changes a list item by item where it can. Comments that lose their place are added to `above`.
std::string changed_value(const std::string& written, Node before, Node after, std::string& above) {
    if (spelling_of(before) == spelling_of(after)) return written;
    std::vector<std::pair<size_t, size_t>> items;
    for (size_t at = 1; written[0] == '[' && (at = next_item(written, at)) + 1 < written.size();
         at = items.back().second)
        items.emplace_back(at, end_of_value(written, at));
    if (!before.is_array() || !after.is_array() || before.as_array()->size() != items.size() ||
        after.as_array()->size() != items.size()) {
        above += comments_in(written);
        return spelling_of(after);
    }
    std::string value;
    size_t copied = 0;
    for (size_t index = 0; const auto& [start, end] : items) {
        value += written.substr(copied, start - copied);
        value += changed_value(written.substr(start, end - start), before[index], after[index], above);
        copied = end;
        ++index;
    }
    return value + written.substr(copied);
}

/// For each table of `after`, the one of `before` that it was made from, or -1. The most alike are paired first.
std::vector<int> origins_of(Node before, Node after, const std::string& main_key) {
    const auto values_of = [](Node list) {
        std::vector<std::map<std::string, size_t>> tables;
        for (size_t index = 0; list[index]; ++index) {
            auto& values = tables.emplace_back();
            for (const std::string& key : keys_of(list[index]))
                values[key] = std::hash<std::string>()(spelling_of(list[index][key]));
        }
        return tables;
    };
    const auto old_tables = values_of(before);
    const auto new_tables = values_of(after);
    std::vector<std::array<int, 4>> pairs;  // How unlike, how far apart, the new one, the old one.
    for (int to = 0; to < std::ssize(new_tables); ++to)
        for (int from = 0; from < std::ssize(old_tables); ++from) {
            int unlike = 0;
            for (const auto& [one, other] :
                 {std::tie(old_tables[from], new_tables[to]), std::tie(new_tables[to], old_tables[from])})
                for (const auto& [key, value] : one)
                    if (!other.contains(key) || other.at(key) != value)
                        unlike += key == main_key || before[from][key].is_array_of_tables() ? 4 : 1;
            pairs.push_back({unlike, std::abs(to - from), to, from});
        }
    std::ranges::sort(pairs);
    std::vector<int> origins(new_tables.size(), -1);
    std::vector<bool> is_taken(old_tables.size());
    for (const auto& [unlike, distance, to, from] : pairs)
        if (origins[to] < 0 && !is_taken[from]) {
            origins[to] = from;
            is_taken[from] = true;
        }
    return origins;
}

/// A table with other tables inside it is another table, and no edit of the first.
bool has_same_tables(Node one, Node other) {
    for (const Node table : {one, other})
        for (const std::string& key : keys_of(table))
            if (table[key].is_array_of_tables() && spelling_of(one[key]) != spelling_of(other[key])) return false;
    return true;
}

class TomlEditor {
public:
    TomlEditor(const TomlEdit& rules, std::string_view written, std::string_view before, std::string_view after)
        : rules_(&rules), layout_(written), wanted_(after), before_(toml::parse(before)), after_(toml::parse(after)) {}

    std::string text() {
        std::set<TomlPath> repeating;
        for (const TomlLayout* layout : {&layout_, &wanted_})
            for (const TomlSection& section : layout->sections)
                if (section.repeats) repeating.insert(section.name);
        for (TomlSection& section : layout_.sections)
            if (!section.repeats)
                change_entries(section, node_at(before(), section.name), node_at(after(), section.name));
        remove_sections(
            [&](const TomlSection& section) { return !section.repeats && !node_at(after(), section.name); });
        add_missing({});
        for (const TomlPath& name : repeating)
            if (!is_written(name)) arrange(name);
        for (TomlSection& section : layout_.sections) keep_wanted_order(section);
        return layout_.text();
    }

private:
    Node before() const { return Node(before_); }
    Node after() const { return Node(after_); }

    /// Whether an entry holds this value, or one that it is part of.
    bool is_written(const TomlPath& path) const {
        return std::ranges::any_of(layout_.sections, [&](const TomlSection& section) {
            return std::ranges::any_of(section.entries, [&](const TomlEntry& entry) {
                return !section.repeats && starts_with_path(path, section.name + entry.key);
            });
        });
    }

    bool is_partly_written(const TomlPath& path) const {
        return std::ranges::any_of(layout_.sections, [&](const TomlSection& section) {
            const auto is_inside = [&](const TomlEntry& entry) {
                return starts_with_path(section.name + entry.key, path);
            };
            return !section.repeats &&
                   (starts_with_path(section.name, path) || std::ranges::any_of(section.entries, is_inside));
        });
    }

    /// What must be written for the key, if its value has changed. Empty if the key must go.
    std::string new_value(Node table, const std::string& key) const {
        const auto usual = rules_->usual.find(key);
        return table[key] || usual == rules_->usual.end() ? spelling_of(table[key]) : usual->second;
    }

    static void add_entry(TomlSection& section, const TomlPath& key, const std::string& value) {
        const std::string head = section.entries.empty() ? "" : section.entries.back().head;
        const std::string indent = head.substr(0, head.find_first_not_of(" \t"));
        if (!value.empty())
            section.entries.push_back({key, "", fmt::format("{}{} = ", indent, fmt::join(key, ".")), value, "\n"});
    }

    void change_entries(TomlSection& section, Node old_table, Node new_table) const {
        std::vector<TomlEntry> kept;
        std::string loose;  // The comments of keys that are gone.
        for (TomlEntry& entry : section.entries) {
            entry.above = std::exchange(loose, "") + entry.above;
            const Node old_value = node_at(old_table, entry.key);
            const Node value = node_at(new_table, entry.key);
            const bool may_be_usual = entry.key.size() == 1 && section.name.size() + (section.repeats ? 0 : 1) <= 2;
            if (value || !old_value) {
                entry.value = changed_value(entry.value, old_value, value, entry.above);
            } else if (may_be_usual && !new_value(new_table, entry.key[0]).empty()) {
                entry.value = new_value(new_table, entry.key[0]);
            } else {
                loose = entry.above + comments_in(entry.value + entry.tail);
                continue;
            }
            kept.push_back(std::move(entry));
        }
        section.entries = std::move(kept);
        section.below = loose + section.below;
    }

    void change_repeating(TomlSection& section, Node old_table, Node new_table) const {
        const auto entry_of = [&](const std::string& key) {
            return std::ranges::find(section.entries, TomlPath{key}, &TomlEntry::key);
        };
        const auto has_changed = [&](const std::string& key) {
            return spelling_of(old_table[key]) != spelling_of(new_table[key]);
        };
        const auto has_gone = [&](const std::string& key) { return old_table[key] && !new_table[key]; };
        const bool implies_anew =
            new_table[rules_->implying] &&
            (has_changed(rules_->implying) || std::ranges::any_of(rules_->implied, [&](auto& key) {
                 return has_gone(key) && entry_of(key) == section.entries.end();
             }));
        change_entries(section, old_table, new_table);
        if (const auto main = entry_of(rules_->implying); implies_anew && main != section.entries.end())
            main->value = changed_value(main->value, {}, new_table[rules_->implying], main->above);
        for (const std::string& key : keys_of(new_table)) {
            const auto usual = rules_->usual.find(key);
            const bool was_implied = implies_anew && std::ranges::count(rules_->implied, key) > 0 &&
                                     (usual == rules_->usual.end() || usual->second != spelling_of(new_table[key]));
            if (entry_of(key) == section.entries.end() && (has_changed(key) || was_implied))
                add_entry(section, {key}, spelling_of(new_table[key]));
        }
    }

    /// Their own comments go with them. Those that stand apart stay.
    void remove_sections(const std::function<bool(const TomlSection&)>& is_gone) {
        auto& sections = layout_.sections;
        for (size_t index = sections.size(); index-- > 1;) {
            if (!is_gone(sections[index])) continue;
            if (!trimmed(sections[index].gap).empty()) {
                std::string& next_gap = index + 1 < sections.size() ? sections[index + 1].gap : layout_.end;
                next_gap = sections[index].gap + next_gap.substr(next_gap.starts_with('\n') ? 1 : 0);
            }
            sections.erase(sections.begin() + static_cast<ptrdiff_t>(index));
        }
    }

    void add_missing(const TomlPath& table) {
        for (const std::string& key : keys_of(node_at(after(), table))) {
            const TomlPath path = table + TomlPath{key};
            const auto own = std::ranges::find(wanted_.sections, path, &TomlSection::name);
            const bool has_section = own != wanted_.sections.end();
            const std::string value = spelling_of(node_at(after(), path));
            if (is_written(path) || (has_section && own->repeats) || value == spelling_of(node_at(before(), path)))
                continue;
            if (has_section && !is_partly_written(path))
                layout_.sections.insert(after_last_inside(table), {.name = path, .gap = "\n", .heading = own->heading});
            if (is_partly_written(path)) {
                add_missing(path);
                continue;
            }
            TomlSection* home = layout_.sections.data();
            for (TomlSection& section : layout_.sections)
                if (starts_with_path(table, section.name) && section.name.size() > home->name.size()) home = &section;
            add_entry(*home, {path.begin() + std::ssize(home->name), path.end()}, value);
        }
    }

    std::vector<TomlSection>::iterator after_last_inside(const TomlPath& table) {
        const auto is_inside = [&](const TomlSection& section) { return starts_with_path(section.name, table); };
        const auto last = std::find_if(layout_.sections.rbegin(), layout_.sections.rend(), is_inside);
        return last == layout_.sections.rend() ? layout_.sections.end() : last.base();
    }

    /// Puts the tables of this name in their new order, into the places that the old ones had.
    void arrange(const TomlPath& name) {
        const auto named = [&](const TomlLayout& layout) {
            std::vector<TomlSection> found;
            std::ranges::copy_if(layout.sections, std::back_inserter(found),
                                 [&](const TomlSection& section) { return section.name == name; });
            return found;
        };
        const Node old_list = node_at(before(), name);
        const Node new_list = node_at(after(), name);
        const std::vector<TomlSection> old_sections = named(layout_);
        std::vector<TomlSection> fresh = named(wanted_);
        std::vector<int> origins = origins_of(old_list, new_list, rules_->implying);
        for (size_t index = 0; index < fresh.size(); ++index) {
            if (origins[index] >= 0 && !has_same_tables(old_list[origins[index]], new_list[index])) origins[index] = -1;
            if (origins[index] < 0) continue;
            fresh[index] = old_sections.at(origins[index]);
            change_repeating(fresh[index], old_list[origins[index]], new_list[index]);
        }
        auto next = fresh.begin();
        int old_index = 0;
        for (TomlSection& place : layout_.sections) {
            if (place.name != name) continue;
            if (std::ranges::count(origins, old_index++) == 0) {
                place.heading.clear();
                continue;
            }
            next->gap = place.gap;
            place = *next++;
        }
        remove_sections([](const TomlSection& section) { return section.heading.empty(); });
        for (auto added = next; added != fresh.end(); ++added) added->gap = "\n";
        const bool comes_first =
            old_sections.empty() && name.size() == 1 && wanted_.sections.size() > 1 && wanted_.sections[1].name == name;
        const auto place = comes_first ? layout_.sections.begin() + 1 : after_last_inside(name);
        layout_.sections.insert(place, next, fresh.end());
    }

    /// In a table of tables, a later one may build on an earlier.
    void keep_wanted_order(TomlSection& section) const {
        const Node table = node_at(after(), section.name);
        const std::vector<std::string> keys = keys_of(table);
        if (!std::ranges::all_of(keys, [&](const std::string& key) { return table[key].is_table(); })) return;
        std::ranges::stable_sort(section.entries, {},
                                 [&](const TomlEntry& entry) { return std::ranges::find(keys, entry.key[0]); });
    }

    const TomlEdit* rules_;
    TomlLayout layout_, wanted_;
    toml::table before_, after_;
};

}  // namespace

std::string TomlEdit::applied(std::string_view written, std::string_view before, std::string_view after) const {
    return TomlEditor(*this, std::string(written) + (written.ends_with('\n') ? "" : "\n"), before, after).text();
}

}  // namespace passlens
