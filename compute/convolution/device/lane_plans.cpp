#include "device/lane_plans.hpp"

#include <bit>

namespace passlens {
namespace {

/// Guessed: a plan's scratch memory, and the share of the device's memory that it may be.
constexpr size_t most_scratch_bytes = 256 << 20, scratch_share = 8;
/// Guessed: a GPU hides its waits behind this many groups of this size on each compute unit.
constexpr int gpu_groups_a_unit = 8, gpu_group = 128;
/// Guessed: with this many tiles for each core, it no longer matters that some have one more.
constexpr int ample_tiles_a_core = 16;
/// Guessed: cycles a vector to store it, to divide it exactly, and to saturate it.
constexpr double store_cost = 1.5, quotient_cost = 1, saturation_cost = 0.5;

}  // namespace

Lanes::Lanes(const DeviceLimits& limits, int most_lanes)
    : lanes(!limits.is_cpu            ? 1
            : limits.has_wide_vectors ? most_lanes
                                      : std::clamp<int>(std::bit_floor<unsigned>(limits.float_lanes), 4, 16)),
      group(limits.is_cpu
                ? 1
                : std::min<int>(gpu_group, std::bit_floor(std::min(limits.group_items, limits.group_sides[0])))) {}

void Lanes::use(Plan& plan, const std::vector<std::string>& files, size_t scratch_floats,
                const DeviceLimits& limits) const {
    plan.generic.files.insert(plan.generic.files.end(), {"vectors.h", "lanes.h"});
    plan.generic.files.insert(plan.generic.files.end(), files.begin(), files.end());
    plan.generic.options += fmt::format(" -DLANES={} -DGROUP={} -DROWS={}", lanes, group, rows);
    plan.size_options.clear();
    plan.arguments.is_large = plan.shape.bytes() > large_frame_bytes;
    plan.group = {static_cast<size_t>(group), 1};
    const size_t bytes = scratch_floats * sizeof(float);
    const size_t room = std::min({most_scratch_bytes, limits.buffer_bytes, limits.memory_bytes / scratch_share});
    const size_t groups =
        std::clamp<size_t>(room / bytes, 1, limits.compute_units * (limits.is_cpu ? 1 : gpu_groups_a_unit));
    plan.fixed_items = groups * group;
    plan.global_tile_bytes = groups * bytes;
}

double storing_cost(const Plan& plan) {
    if (plan.shape.depth == CV_32F) return store_cost;
    return store_cost + (plan.arguments.divides_plainly ? 0 : quotient_cost) +
           (plan.arguments.stays_in_range ? 0 : saturation_cost);
}

void plan_regions(Plan& plan, const Lanes& lanes, const std::string& file, cv::Size tile, int slack,
                  const DeviceLimits& limits) {
    PassArguments& arguments = plan.arguments;
    const Shape& shape = plan.shape;
    // As many tiles for each core.
    const int across = cv::divUp(shape.row_samples(), tile.width);
    int down = cv::divUp(shape.height, tile.height);
    while (limits.is_cpu && across * down % limits.compute_units != 0 && shape.height / (down + 1) >= 2 * lanes.rows &&
           across * down < ample_tiles_a_core * limits.compute_units)
        ++down;
    arguments.tile_width = tile.width;
    arguments.tile_height = std::max(cv::divUp(shape.height, down), 2 * lanes.rows);
    plan.group_output = {tile.width, arguments.tile_height};

    // Tiles are cut at round numbers, and so can be a little larger.
    const int halos = 2 * (plan.fused_passes - 1) + 1;
    const size_t width = std::min(tile.width, shape.row_samples()) + 64 +
                         halos * (arguments.mask_width - 1) * shape.channels + slack + 3 * lanes.lanes;
    const size_t height = arguments.tile_height + lanes.rows + halos * (arguments.mask_height - 1);
    arguments.patch_floats =
        static_cast<int>(cv::alignSize(width * height * CV_ELEM_SIZE1(shape.depth), 256) / sizeof(float));
    plan.kernel = "regions";
    plan.generic.options += fmt::format(" -DSLACK={}", slack);
    lanes.use(plan, {"regions.h", file}, arguments.strip_floats + size_t{3} * arguments.patch_floats, limits);
}

}  // namespace passlens
