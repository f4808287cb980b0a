#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What the words of OpenCL C, CUDA and host code are, for colouring and completion.
namespace passlens {

enum class CodeShade : uint8_t { plain, comment, literal, keyword, type, built_in };
constexpr int shade_count = 6;

/// One for each byte of `code`.
std::vector<CodeShade> shades_of(std::string_view code);
/// 0xRRGGBB
uint32_t rgb_of(CodeShade shade, bool on_dark);

bool is_word_letter(char letter);

/// The language's words and the names in `code` that begin with `start`, sorted. There are none if `start` is itself a
/// word of the language, or stands in the code more than once.
std::vector<std::string> completions(std::string_view start, std::string_view code, bool is_cuda);

}  // namespace passlens
