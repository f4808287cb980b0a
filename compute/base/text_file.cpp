#include "base/text_file.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"

namespace passlens {

std::string read_text_file(const fs::path& path, std::string_view what) {
    std::string text = read_file(path, what, max_text_bytes);
    if (text.find('\0') != std::string::npos)
        throw InputError("The {} \"{}\" is not UTF-8 text. Save it as UTF-8.", what, path.string());
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    return replaced(replaced(std::move(text), "\r\n", "\n"), "\r", "\n");
}

}  // namespace passlens
