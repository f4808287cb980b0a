#include "command_line/errors.hpp"

#include "command_line/output.hpp"

namespace passlens {

int run_reporting_errors(const Command& command, const Options& options) {
    try {
        return command(options);
    } catch (const std::exception& error) {
        const int status = exit_status_of(error);
        print_error(message_of(error));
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

}  // namespace passlens
