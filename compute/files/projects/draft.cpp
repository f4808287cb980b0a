#include "projects/draft.hpp"

#include <map>
#include <random>

#include "base/utf8.hpp"
#include "images/image_writer.hpp"
#include "projects/project_file.hpp"
#include "projects/toml_table.hpp"
#include "system/text_file.hpp"

namespace passlens {
namespace {

constexpr auto work_name = "work.toml";
constexpr auto pasted_name = "pasted.tif";
/// As if the project lay in the root folder, so that its paths do not depend on where the draft is.
constexpr auto project_in_root = "/draft.passlens";

/// All in one file, so that the launch and the kernel's text are always of the same moment.
struct Work {
    std::string project_path;
    std::string project;
    std::string project_on_disk;                ///< As the window last saw it.
    std::string kernel_text;                    ///< Empty if it is as in its file.
    std::optional<std::string> kernel_on_disk;  ///< What that text is an edit of.
    bool kernel_has_file = false;
};

std::string bytes_of(const toml::node& node) {
    return original_bytes(text_of(node));
}

Work read_work(const fs::path& file) {
    Work work;
    read_toml(read_text_file(file, "draft"), file.string(), [&](const toml::table& root) {
        TableReader table(root);
        table.read("project_path", work.project_path, text_of);
        table.read("project", work.project, text_of);
        table.read("kernel_text", work.kernel_text, bytes_of);
        table.read("kernel_on_disk", work.kernel_on_disk, bytes_of);
        table.read("project_on_disk", work.project_on_disk, text_of);
        table.read("kernel_has_file", work.kernel_has_file, truth_of);
    });
    return work;
}

}  // namespace

Draft::Draft(const fs::path& home) : folder_(home / fmt::format("{:08x}", std::random_device()())) {}

std::unique_ptr<Draft> Draft::claim_abandoned(const fs::path& home) {
    std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
    std::error_code absent;
    for (const fs::path& folder : fs::directory_iterator(home, absent))
        if (const auto time = fs::last_write_time(folder / work_name, absent); !absent)
            newest_first.emplace(time, folder);
    for (const auto& [time, folder] : newest_first) {
        auto draft = std::make_unique<Draft>(home);
        draft->folder_ = folder;
        if (draft->lock_.take(folder)) return draft;
    }
    return nullptr;
}

void Draft::store(const Document& document, const fs::path& project_path, const std::string& project_on_disk) {
    if (!lock_.is_held()) {
        make_folder(folder_);
        lock_.take(folder_);
    }
    Project project = document.project;
    if (project.image.empty()) {
        project.image = image_name(pasted_name, folder_);
        if (stored_picture_.lock() != document.picture) write_image(project.image, *document.picture);
        stored_picture_ = document.picture;
    }
    const bool is_edited = document.kernel_text != document.kernel_on_disk;
    const auto if_edited = [&](const std::string& text) { return toml_string(is_edited ? with_stand_ins(text) : ""); };
    write_file(folder_ / work_name,
               fmt::format("project_path = {}\nproject = {}\nproject_on_disk = {}\nkernel_text = {}\nkernel_on_disk = "
                           "{}\nkernel_has_file = {}\n",
                           toml_string(project_path.empty() ? "" : resolved_path(project_path).string()),
                           toml_string(project_text(project, project_in_root)), toml_string(project_on_disk),
                           if_edited(document.kernel_text), if_edited(document.kernel_on_disk.value_or("")),
                           document.kernel_on_disk.has_value()));
}

void Draft::discard() {
    std::error_code absent;
    fs::remove_all(folder_, absent);
    lock_.release();
    stored_picture_.reset();
}

fs::path Draft::project_path() const {
    return read_work(folder_ / work_name).project_path;
}

std::string Draft::project_on_disk() const {
    return read_work(folder_ / work_name).project_on_disk;
}

Document Draft::restore() const {
    const Work work = read_work(folder_ / work_name);
    Document document{parse_project(work.project, project_in_root), nullptr, work.kernel_text};
    Project& project = document.project;
    try {
        document.picture = std::make_shared<Picture>(load_picture(project.image, project.raw, project.page));
        if (same_file(project.image, folder_ / pasted_name)) project.image.clear();
    } catch (const InputError& error) {
        const Project usual;
        std::tie(project.image, project.raw, project.page) = std::tie(usual.image, usual.raw, usual.page);
        Picture sample = load_picture(project.image, project.raw);
        sample.notes.push_back(fmt::format("The work is shown on a sample. {}", error.what()));
        document.picture = std::make_shared<Picture>(std::move(sample));
    }
    if (!project.kernel || !work.kernel_has_file) return document;
    const std::string& file = project.kernel->file;
    document.kernel_on_disk = fs::exists(file) ? read_text_file(file, "kernel") : "";
    if (document.kernel_text.empty())
        document.kernel_text = *document.kernel_on_disk;
    else if (work.kernel_on_disk && fs::exists(file))
        document.kernel_on_disk = work.kernel_on_disk;  // So that a save notices what was edited since the crash.
    return document;
}

}  // namespace passlens
