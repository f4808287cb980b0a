#pragma once

#include <gtest/gtest.h>
#include <toml++/toml.h>

namespace passlens {

/// The tables of a file under tests/cases, each of which is a test.
class CaseFile {
public:
    explicit CaseFile(const std::string& name) : root_(toml::parse_file(PASSLENS_SOURCES "/tests/cases/" + name)) {}

    toml::node_view<const toml::node> operator[](const std::string& name) const { return root_[name]; }

    std::vector<std::string> names() const {
        std::vector<std::string> found;
        for (const auto& [name, table] : root_) found.emplace_back(name.str());
        return found;
    }

    static std::string test_name(const testing::TestParamInfo<std::string>& info) {
        std::string name = info.param;
        std::ranges::replace(name, '-', '_');
        return name;
    }

    template <typename Value>
    static std::vector<Value> list(toml::node_view<const toml::node> node) {
        std::vector<Value> values;
        for (size_t index = 0; node[index]; ++index) values.push_back(*node[index].template value<Value>());
        return values;
    }

private:
    toml::table root_;
};

}  // namespace passlens
