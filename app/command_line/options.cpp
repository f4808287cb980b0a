#include "command_line/options.hpp"

#include <climits>
#include <cmath>

#include "base/text.hpp"

namespace passlens {

double number_flag(std::string_view flag, std::string_view text) {
    if (const auto number = parse_number(text)) return *number;
    throw InputError("{} takes a number, not \"{}\".", flag, text);
}

int integer_flag(std::string_view flag, std::string_view text) {
    const double number = number_flag(flag, text);
    if (number != std::trunc(number) || std::abs(number) > INT_MAX)
        throw InputError("{} takes a whole number up to {}, not \"{}\".", flag, INT_MAX, text);
    return static_cast<int>(number);
}

std::optional<Order> order_of(const Options& options) {
    if (!options.schedule) return std::nullopt;
    Order order{parse_name<Schedule>(*options.schedule)};
    if (options.seed) order.seed = integer_flag("--seed", *options.seed);
    if (options.resident) order.resident_groups = std::max(integer_flag("--resident", *options.resident), 1);
    return order;
}

std::optional<double> time_limit_of(const Options& options) {
    if (!options.timeout) return std::nullopt;
    const double seconds = number_flag("--timeout", *options.timeout);
    if (seconds <= 0) throw InputError("--timeout takes a number of seconds above 0.");
    return seconds;
}

ProgramRequest program_request_of(const Options& options) {
    ProgramRequest request{.options = quoted_words(options.build_options.value_or("")),
                           .words = *options.program,
                           .prints_to_errors = options.json};
    if (options.file) request.sources.emplace_back(*options.file);
    request.sources.insert(request.sources.end(), options.more_files.begin(), options.more_files.end());
    return request;
}

}  // namespace passlens
