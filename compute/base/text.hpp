#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace passlens {

/// The finite number that is all of `text`, with a decimal point whatever the locale.
std::optional<double> parse_number(std::string_view text);

bool is_identifier(std::string_view text);
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// Parted at spaces, except within double quotes.
std::vector<std::string> quoted_words(const std::string& text);

std::string html_escaped(std::string_view text);

/// "1 pass", "12,000 passes". The plural is the singular with an s unless given.
std::string counted(int64_t count, std::string_view singular, std::string_view plural = {});

}  // namespace passlens
