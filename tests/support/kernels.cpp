#include "support/kernels.hpp"

#include "projects/project_file.hpp"

namespace passlens {

Document Kernels::document_of(const std::string& source, const std::string& project, const std::string& file) const {
    Document document{
        parse_project(fmt::format("format = 1\n[kernel]\nfile = '{}'\n{}", file, project), scratch / "k.passlens"),
        std::make_shared<Picture>(image), source};
    document.project.stages = stages;
    return document;
}

KernelJob Kernels::bind(const std::string& source, const std::string& project, const std::string& file) {
    return bind_document(document_of(source, project, file), {worker}, {});
}

std::set<std::string> kinds_of(const Replay& replay) {
    std::set<std::string> kinds;
    for (const Finding& found : replay.findings)
        kinds.insert(fmt::format("{} {} {}{}{}", found.is_fault() ? "fault" : "note", name_of(found.kind),
                                 name_of(found.space), found.across ? " " : "",
                                 found.across ? name_of(*found.across) : ""));
    return kinds;
}

}  // namespace passlens
