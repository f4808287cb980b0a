#include "device/timings.hpp"

#include <fstream>

#include "base/text.hpp"

namespace passlens {
namespace {

/// Stands for infinity, which a number in a file cannot be.
constexpr double never = 1e300;

}  // namespace

Timings::Timings(std::string device, fs::path folder) : device_(std::move(device)), folder_(std::move(folder)) {}

/// Plans are alike if their programs and masks' sizes are the same, and their images and estimates about the same.
fs::path Timings::file_for(const Plan& plan) const {
    const std::string key =
        fmt::format("{}|{}|{}|{}|{}x{}|{}|{}|{}|{}", device_, name_of(plan.strategy), plan.generic.text(),
                    plan.generic.options, plan.arguments.mask_width, plan.arguments.mask_height, plan.shape.channels,
                    plan.arguments.variant, std::ilogb(plan.shape.bytes()) / 2, cvRound(4 * std::log2(plan.cost)));
    return folder_ / "timings" / fmt::format("{:016x}", std::hash<std::string>()(key));
}

std::optional<double> Timings::find(const Plan& plan) const {
    const fs::path file = file_for(plan);
    const std::scoped_lock lock(mutex_);
    const auto [entry, is_new] = known_.try_emplace(file);
    if (std::string text; is_new && !folder_.empty() && std::ifstream(file) >> text)
        if (const auto seconds = parse_number(text); seconds > 0) entry->second = seconds;
    return entry->second >= never ? std::numeric_limits<double>::infinity() : entry->second;
}

void Timings::record(const Plan& plan, double seconds_a_sample) {
    const fs::path file = file_for(plan);
    const std::scoped_lock lock(mutex_);
    known_[file] = std::min(seconds_a_sample, never);
    if (folder_.empty()) return;
    try {
        make_folder(file.parent_path());
        write_file(file, fmt::format("{}", *known_[file]));
    } catch (const InputError&) {
        return;  // A read-only or full cache costs only another measurement.
    }
}

}  // namespace passlens
