#include "commands/options.hpp"

#include "base/text.hpp"
#include "system/text_file.hpp"
#include "commands/kernel_flags.hpp"
#include "commands/output.hpp"
#include "projects/project_file.hpp"
#include "filter/mask_text.hpp"

namespace passlens {
namespace {

double number_flag(std::string_view flag, std::string_view text) {
    if (const auto number = parse_number(text)) return *number;
    throw InputError("{} takes a number, not \"{}\".", flag, text);
}

/// A mask that says nothing of a divisor or bias leaves the project's "auto" and bias as they are.
void replace_mask(const MaskReading& reading, Stage& stage) {
    if (reading.is_doubtful) print_note(reading.account());
    const Stage before = stage;
    reading.apply_to(stage);
    if (reading.divisor == 1.0) stage.divisor = before.divisor;
    if (reading.bias == 0) stage.bias = before.bias;
}

}  // namespace

int integer_flag(std::string_view flag, std::string_view text) {
    const double number = number_flag(flag, text);
    if (number != std::trunc(number) || std::abs(number) > INT_MAX)
        throw InputError("{} takes a whole number up to {}, not \"{}\".", flag, INT_MAX, text);
    return static_cast<int>(number);
}

std::optional<int> page_flag(const Options& options) {
    if (!options.page) return std::nullopt;
    const int page = integer_flag("--page", *options.page);
    if (page < 1) throw InputError("--page counts from 1.");
    return page;
}

MaskReading mask_flag(const std::string& text) {
    if (std::error_code no_path; !fs::exists(text, no_path) || fs::is_directory(text, no_path) || parse_number(text))
        return read_mask(text);
    const std::string content = read_text_file(text, "mask file");
    try {
        return read_mask(content);
    } catch (const InputError& error) {
        throw InputError("{}: {}", text, error.what());
    }
}

void apply_stage_flags(const Options& options, Stage& stage) {
    if (options.divisor) stage.divisor = parse_divisor(*options.divisor);
    if (options.bias) stage.bias = number_flag("--bias", *options.bias);
    if (options.anchor) {
        const size_t comma = options.anchor->find(',');
        if (comma == std::string::npos) throw InputError("--anchor takes X,Y, not \"{}\".", *options.anchor);
        stage.anchor = {integer_flag("--anchor", options.anchor->substr(0, comma)),
                        integer_flag("--anchor", options.anchor->substr(comma + 1))};
    }
    if (options.flip) stage.flip = true;
    if (options.border) stage.border = parse_name<Border>(*options.border);
    if (options.alpha) stage.alpha = parse_name<Alpha>(*options.alpha);
    if (options.passes) stage.passes = integer_flag("--passes", *options.passes);
}

bool describes_filter(const fs::path& file) {
    return is_project_file(file) || is_kernel_file(file);
}

void require_filter(const Options& options, const Project& project) {
    if (!project.kernel && !options.mask && !(options.file && is_project_file(*options.file)))
        throw InputError("There is no filter. Give a project file, --kernel, or a mask such as --mask gaussian.");
}

void spare_inputs(const fs::path& output, const Options& options, const Project& project) {
    if (same_file(output, project.image) && !options.overwrite_input)
        throw InputError("\"{}\" is the input. Choose another name, or give run --overwrite-input.", output.string());
    const Options::Text kernel = project.kernel ? Options::Text(project.kernel->file) : std::nullopt;
    for (const Options::Text& input : {options.file, options.mask, kernel})
        if (input && same_file(output, *input) && !same_file(*input, project.image))
            throw InputError("\"{}\" is an input. Choose another name.", output.string());
}

Project project_of(const Options& options) {
    const bool has_project = options.file && is_project_file(*options.file);
    Project project = has_project ? read_project(*options.file) : Project{};
    const bool names_kernel = options.file && is_kernel_file(*options.file);
    if (options.file && !has_project && !names_kernel) {
        if (!options.images.empty())
            throw InputError("\"{}\" and --image both name an image. Give one.", *options.file);
        project.image = image_name(*options.file);
    }
    if (options.images.size() > 1) throw InputError("Only run takes several images.");
    if (!options.images.empty()) {
        project.image = image_name(options.images[0]);
        project.page = 1;
    }
    project.page = page_flag(options).value_or(project.page);
    if (options.raw) project.raw = parse_raw_layout(*options.raw);
    if (options.light) project.light = parse_name<Light>(*options.light);
    if (options.channels) project.channels = parse_name<Channels>(*options.channels);
    if (options.depth) project.depth = parse_name<Depth>(*options.depth);
    if (options.channels) project.keeps_channels = project.channels == Channels::keep;
    if (options.depth) project.keeps_depth = project.depth == Depth::keep;
    if (options.strategy) project.strategy = parse_name<Strategy>(*options.strategy);

    const Options::Text& kernel = names_kernel && !options.kernel ? options.file : options.kernel;
    if (options.mask) {
        if (project.stages.size() > 1)
            throw InputError("The project has {} stages, so --mask is ambiguous. Edit the project's masks.",
                             project.stages.size());
        project.stages.resize(1);
        replace_mask(mask_flag(*options.mask), project.stages[0]);
    } else if (!has_project && !kernel) {
        project.stages = starting_project().stages;
    } else if (project.stages.empty() && (options.passes || options.divisor || options.bias || options.border ||
                                          options.anchor || options.flip || options.alpha)) {
        throw InputError(
            "There is no mask for --passes, --divisor, --bias, --border, --anchor, --flip or --alpha to apply to. Add "
            "--mask.");
    }
    for (Stage& stage : project.stages) apply_stage_flags(options, stage);
    validate(project.stages);
    apply_kernel_flags(options, kernel, project);
    return project;
}

Control control_of(const Options& options) {
    if (!options.timeout) return {};
    const double seconds = number_flag("--timeout", *options.timeout);
    if (seconds <= 0) throw InputError("--timeout takes a number of seconds above 0.");
    return {.time_limit = seconds};
}

std::optional<Order> order_of(const Options& options) {
    if (!options.schedule) return std::nullopt;
    Order order{parse_name<Schedule>(*options.schedule)};
    if (options.seed) order.seed = integer_flag("--seed", *options.seed);
    if (options.resident) order.resident_groups = std::max(integer_flag("--resident", *options.resident), 1);
    return order;
}

}  // namespace passlens
