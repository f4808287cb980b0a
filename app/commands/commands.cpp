#include "commands/commands.hpp"

#include "commands/output.hpp"
#include "files/project_file.hpp"

namespace passlens {

int run_reporting_errors(Command command, const Options& options) {
    try {
        return command(options);
    } catch (const std::exception& error) {
        const int status = exit_status_of(error);
        fmt::print(stderr, "passlens: {}\n", message_of(error));
        if (options.json && status == 2) print_json({{"error", message_of(error)}});
        if (options.json && status == 3)
            print_json({{"verdict", "incomplete"},
                        {"error", message_of(error)},
                        {"differing_pixels", nullptr},
                        {"max_error", nullptr},
                        {"causes", Json::array()},
                        {"findings", Json::array()}});
        return status;
    }
}

Document document_of(const Options& options) {
    Document document = load_document(project_of(options));
    if (!options.mask && !(options.file && is_project_file(*options.file)))
        throw InputError("There is no filter. Give a project file or a mask, such as --mask gaussian.");
    return document;
}

}  // namespace passlens
