#include "video/overwriting.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"
#include "video/video.hpp"

namespace passlens {

std::string other_parts(const fs::path& input, const Picture& picture) {
    if (is_video(input)) return "other frames and any sound";
    return picture.pages > 1 ? counted(picture.pages - 1, "other page") : picture.unread;
}

void spare_other_parts(const fs::path& output, const fs::path& input, const Picture& picture) {
    const std::string parts = other_parts(input, picture);
    if (!parts.empty() && same_file(output, input))
        throw InputError("Replacing \"{}\" would delete its {}. Choose another name.", output.string(), parts);
}

}  // namespace passlens
