#include "files/project.hpp"

#include "files/image_reader.hpp"
#include "filter/mask_text.hpp"
#include "filter/samples.hpp"

namespace passlens {

bool Document::has_same_input(const Document& other) const {
    return picture == other.picture && project.channels == other.project.channels &&
           project.depth == other.project.depth;
}

Project starting_project() {
    Stage blur{.passes = 4};
    read_mask("gaussian").apply_to(blur);
    return {.stages = {blur}};
}

Document load_document(Project project) {
    const std::string_view image = project.image;
    auto picture = std::make_shared<const Picture>(image.starts_with(sample_prefix)
                                                       ? Picture{sample_image(image.substr(sample_prefix.size()))}
                                                       : read_image(image));
    std::string text = project.kernel ? read_text_file(project.kernel->file, "kernel") : "";
    return {std::move(project), std::move(picture), text, text};
}

std::string image_name(std::string_view written, const fs::path& folder) {
    if (written.empty()) throw InputError("The image has no name. Give a file, or sample:chart.");
    return written.starts_with(sample_prefix) ? std::string(written) : resolved_path(folder / written).string();
}

}  // namespace passlens
