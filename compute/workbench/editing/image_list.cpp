#include "editing/image_list.hpp"

#include "images/formats.hpp"
#include "tasks/open.hpp"
#include "video/video.hpp"

namespace passlens {

bool is_listable(const fs::path& path) {
    return role_of(path) == FileRole::picture && !is_program_file(path) && !is_video(path) && !is_raw_buffer(path);
}

std::vector<std::string> images_among(const std::vector<fs::path>& paths) {
    std::vector<std::string> images;
    for (const fs::path& path : paths) {
        std::error_code unreadable;
        if (!fs::is_directory(path, unreadable)) {
            if (is_listable(path)) images.push_back(image_name(path.string()));
            continue;
        }
        const auto first = std::ssize(images);
        for (const fs::directory_entry& entry : fs::directory_iterator(path, unreadable))
            if (const fs::path& file = entry.path(); entry.is_regular_file(unreadable) && format_named(file) &&
                                                     is_listable(file) && !file.filename().string().starts_with('.'))
                images.push_back(image_name(file.string()));
        std::sort(images.begin() + first, images.end());
    }
    if (images.empty() && !paths.empty())
        throw InputError("No image was found in \"{}\". The list takes still images, and folders of them.",
                         paths[0].string());
    return images;
}

bool is_missing(const std::string& image) {
    std::error_code unreadable;
    return image.starts_with('/') && !fs::exists(image, unreadable);
}

std::optional<std::string> next_image(const std::vector<std::string>& images, const std::string& present, int step) {
    const auto count = std::ssize(images);
    auto place = std::ranges::find(images, present) - images.begin();
    if (place == count && step > 0) --place;
    for (int tried = 0; tried < count; ++tried) {
        place = (place + step + count) % count;
        if (images[place] != present && !is_missing(images[place])) return images[place];
    }
    return std::nullopt;
}

void skip_missing_image(Project& project) {
    if (!is_missing(project.image) || std::ranges::count(project.images, project.image) == 0) return;
    const auto next = next_image(project.images, project.image, 1);
    if (!next) return;
    project.image = *next;
    project.raw.reset();
    project.page = 1;
}

}  // namespace passlens
