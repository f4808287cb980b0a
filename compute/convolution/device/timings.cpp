#include "device/timings.hpp"

#include <fstream>

#include "base/text.hpp"

namespace passlens {
namespace {

/// Stands for infinity, which a number in a file cannot be.
constexpr double never = 1e300;

}  // namespace

Timings::Timings(std::string device, fs::path folder) : device_(std::move(device)), folder_(std::move(folder)) {}

/// Plans are alike if their programs, their ways through them and their masks' sizes are the same, and their images and
/// estimates about the same.
Timings::Entry& Timings::entry_for(const Plan& plan) const {
    const PassArguments& arguments = plan.arguments;
    const std::array numbers{arguments.mask_width,
                             arguments.mask_height,
                             arguments.channels,
                             arguments.is_packed,
                             arguments.is_box,
                             arguments.running_strips,
                             arguments.splits_bytes,
                             std::ilogb(plan.shape.bytes()) / 2,
                             cvRound(4 * std::log2(plan.cost))};
    const std::string likeness = fmt::format("{}|{}|{}|{}", name_of(plan.strategy), fmt::join(plan.generic.files, ","),
                                             plan.generic.options, fmt::join(numbers, ","));
    const auto [known, is_new] = known_.try_emplace(likeness);
    Entry& entry = known->second;
    if (!is_new || folder_.empty()) return entry;

    // Another version of passlens may have other kernels under the same names.
    const auto [digest, is_unread] = source_digests_.try_emplace(plan.generic.files);
    if (is_unread) digest->second = std::hash<std::string>()(plan.generic.text());
    const std::string key = fmt::format("{}|{}|{}", device_, digest->second, likeness);
    entry.file = folder_ / "timings" / fmt::format("{:016x}", std::hash<std::string>()(key));
    if (std::string text; std::ifstream(entry.file) >> text)
        if (const auto seconds = parse_number(text); seconds > 0) entry.seconds = seconds;
    return entry;
}

std::optional<double> Timings::find(const Plan& plan) const {
    const std::scoped_lock lock(mutex_);
    const std::optional<double> seconds = entry_for(plan).seconds;
    return seconds >= never ? std::numeric_limits<double>::infinity() : seconds;
}

void Timings::record(const Plan& plan, double seconds_a_sample) {
    const std::scoped_lock lock(mutex_);
    Entry& entry = entry_for(plan);
    entry.seconds = std::min(seconds_a_sample, never);
    if (folder_.empty()) return;
    try {
        make_folder(entry.file.parent_path());
        write_file(entry.file, fmt::format("{}", *entry.seconds));
    } catch (const InputError&) {
        return;  // A read-only or full cache costs only another measurement.
    }
}

}  // namespace passlens
