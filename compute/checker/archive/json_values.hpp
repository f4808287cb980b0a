#pragma once

#include <nlohmann/json.hpp>

#include "archive/fields.hpp"
#include "base/utf8.hpp"

// Any value of fields.hpp as JSON, with its runs of bytes beside it as an offset and a length.
namespace passlens {

template <typename Value, template <typename...> typename Template>
constexpr bool is_a = false;
template <template <typename...> typename Template, typename... Parts>
constexpr bool is_a<Template<Parts...>, Template> = true;

using Action = decltype(HostCommand::action);
using Headers = decltype(Source::headers);

/// It writes text at once: building a tree first would be most of what recording a launch costs.
struct ValueWriter {
    std::string text;
    std::vector<std::string_view> runs;
    size_t bytes = 0;

    template <typename Value>
    void operator()(const Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            text.append("\"").append(name_of(value)) += '"';
        } else if constexpr (std::same_as<Value, bool>) {
            text += value ? "true" : "false";
        } else if constexpr (std::is_integral_v<Value>) {
            const fmt::format_int digits(value);
            text.append(digits.data(), digits.size());
        } else if constexpr (std::same_as<Value, std::string>) {
            text += nlohmann::json(with_stand_ins(value)).dump();
        } else if constexpr (std::same_as<Value, Bytes>) {
            runs.emplace_back(reinterpret_cast<const char*>(value.data()), value.size());
            (*this)(std::array{std::exchange(bytes, bytes + value.size()), value.size()});
        } else if constexpr (is_a<Value, std::optional>) {
            if (value) return (*this)(*value);
            text += "null";
        } else if constexpr (std::same_as<Value, Action>) {
            text += '{';
            std::visit([&](const auto& action) { member(action_keys[value.index()], action); }, value);
            close('}');
        } else if constexpr (std::same_as<Value, Headers>) {
            text += '{';
            for (const auto& [path, header] : value) {
                (*this)(path);
                text += ':';
                element(header);
            }
            close('}');
        } else if constexpr (std::ranges::range<Value>) {
            text += '[';
            for (const auto& each : value) element(each);
            close(']');
        } else {
            text += '{';
            for_fields(value, [&](const char* key, const auto& field) {
                // No list or text has a default other than empty.
                if constexpr (requires { field.empty(); })
                    if (field.empty()) return;
                member(key, field);
            });
            close('}');
        }
    }

    void member(std::string_view key, const auto& value) {
        text.append("\"").append(key) += "\":";
        element(value);
    }

    void close(char bracket) {
        if (text.back() == ',') text.pop_back();
        text += bracket;
    }

private:
    void element(const auto& value) {
        (*this)(value);
        text += ',';
    }
};

/// Throws InputError or one of the JSON library's exceptions. A key that is missing leaves its default.
struct ValueReader {
    std::string_view bytes;
    mutable size_t taken = 0;  ///< Runs that overlapped could make a small file take any memory.

    static void require(bool holds) {
        if (!holds) throw InputError("A value has the wrong type or size.");
    }

    template <size_t Index = 0>
    void read_action(const nlohmann::json& json, Action& action) const {
        if constexpr (Index == std::variant_size_v<Action>)
            throw InputError("A command is of an unknown kind.");
        else if (json.contains(action_keys[Index]))
            (*this)(json.at(action_keys[Index]), action.emplace<Index>());
        else
            read_action<Index + 1>(json, action);
    }

    template <typename Value>
    void operator()(const nlohmann::json& json, Value& value) const {
        if constexpr (std::is_enum_v<Value>) {
            value = parse_name<Value>(json.get_ref<const std::string&>());
        } else if constexpr (std::same_as<Value, bool>) {
            value = json.get<bool>();
        } else if constexpr (std::is_integral_v<Value>) {
            require(json.is_number_unsigned() ? std::in_range<Value>(json.get<uint64_t>())
                                              : json.is_number_integer() && std::in_range<Value>(json.get<int64_t>()));
            value = json.get<Value>();
        } else if constexpr (std::same_as<Value, std::string>) {
            value = original_bytes(json.get_ref<const std::string&>());
        } else if constexpr (std::same_as<Value, Bytes>) {
            std::array<size_t, 2> run{};
            (*this)(json, run);
            require(run[0] <= bytes.size() && run[1] <= bytes.size() - run[0] && (taken += run[1]) <= bytes.size());
            value.assign(bytes.begin() + run[0], bytes.begin() + run[0] + run[1]);
        } else if constexpr (is_a<Value, std::optional>) {
            if (!json.is_null()) (*this)(json, value.emplace());
        } else if constexpr (std::same_as<Value, Action>) {
            read_action(json, value);
        } else if constexpr (std::same_as<Value, Headers>) {
            require(json.is_object());
            for (const auto& [path, text] : json.items()) (*this)(text, value[original_bytes(path)]);
        } else if constexpr (std::ranges::range<Value>) {
            require(json.is_array());
            if constexpr (is_a<Value, std::vector>) value.resize(json.size());
            require(json.size() == value.size());
            for (size_t index = 0; index < value.size(); ++index) (*this)(json[index], value[index]);
        } else {
            require(json.is_object());
            for_fields(value, [&](const char* key, auto& field) {
                if (const auto found = json.find(key); found != json.end()) (*this)(*found, field);
            });
        }
    }
};

}  // namespace passlens
