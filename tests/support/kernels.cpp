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

}  // namespace passlens
