#include "device/weighted_runner.hpp"

#include "filter/alpha.hpp"

namespace passlens {
namespace {

/// A CPU's bands should stay in its last cache. A GPU needs large launches.
constexpr size_t cpu_band_bytes = 4 << 20, gpu_band_bytes = 64 << 20;

/// A strategy that suits a mask may not suit its magnitudes.
std::unique_ptr<PassRunner> plain_runner(StageJob job, Workplace& place) {
    try {
        return std::make_unique<PassRunner>(job, place);
    } catch (const InputError&) {
        job.method.strategy = Strategy::automatic;
    }
    return std::make_unique<PassRunner>(job, place);
}

}  // namespace

Shape weighing_band(Shape shape, const Pass& pass, const DeviceLimits& limits) {
    Shape band{shape.width, 1, shape.channels, CV_32F};
    const size_t halo = pass.mask.height - 1;
    const size_t wanted = std::max((limits.is_cpu ? cpu_band_bytes : gpu_band_bytes) / band.row_bytes(), 8 * halo + 1);
    const size_t room = std::min(limits.buffer_bytes, limits.memory_bytes / 16) / band.row_bytes();
    const size_t most = std::max(std::min(wanted, room), halo + 1) - halo;
    band.height = cv::divUp(shape.height, cv::divUp(shape.height, static_cast<int>(most))) + static_cast<int>(halo);
    return band;
}

WeightedRunner::WeightedRunner(const StageJob& job, Workplace& place)
    : place_(&place), band_(weighing_band(job.shape, job.pass, place.device->info().limits)) {
    Device& device = *place.device;
    const Weighing weighing(job.pass);
    arguments_ = plan_pass({Strategy::direct}, job.shape, job.pass, device.info().limits).arguments;
    // The last step of a pass divides by what is left of the divisor, and rounds.
    weighing_ = {static_cast<int32_t>(weighing.passes.size()),
                 static_cast<float>(weighing.cover),
                 static_cast<float>(weighing.cover * least_cover),
                 {static_cast<float>(weighing.sums[0]), static_cast<float>(weighing.sums[1])},
                 static_cast<float>(weighing.gain * arguments_.divisor)};
    const auto kernel_named = [&](const std::string& name) {
        const ProgramSource source{{"pass.h", name + ".cl"}, sample_options(job.shape.depth) + " -DWEIGHTS=global"};
        return cl::Kernel(device.programs().get(source), name.c_str());
    };
    premultiply_ = kernel_named("premultiply");
    unweigh_ = kernel_named("unweigh");

    const double peak = job.shape.depth == CV_32F ? job.peak * std::max(job.peak, 1.0) : 1;
    for (const Pass& pass : weighing.passes)
        plain_.push_back(plain_runner({job.method, band_, pass, job.expected_passes, peak}, place));
    for (size_t index = 0; index <= plain_.size(); ++index) place.bands[index].at_least(band_.bytes(), device);
}

void WeightedRunner::launch(const cl::Kernel& kernel) {
    const DeviceLimits limits = place_->device->limits_for(kernel);
    const size_t group = std::min<size_t>({64, limits.group_items, limits.group_sides[0]});
    place_->device->launch(
        place_->queue, kernel,
        {{cv::divUp(band_.width, static_cast<int>(group)) * group, static_cast<size_t>(band_.height)}, {group, 1}},
        place_->timer.next());
}

void WeightedRunner::premultiply(const cl::Buffer& from, cv::Range rows) {
    arguments_.first_row = rows.start;
    premultiply_.setArg(0, from);
    premultiply_.setArg(1, place_->bands[0].buffer);
    premultiply_.setArg(2, arguments_);
    premultiply_.setArg(3, band_.height);
    launch(premultiply_);
}

void WeightedRunner::unweigh(const cl::Buffer& from, const cl::Buffer& to, cv::Range rows) {
    arguments_.first_row = rows.start;
    arguments_.end_row = rows.end;
    unweigh_.setArg(0, from);
    unweigh_.setArg(1, to);
    unweigh_.setArg(2, arguments_);
    unweigh_.setArg(3, weighing_);
    for (size_t index = 1; index < place_->bands.size(); ++index)
        unweigh_.setArg(3 + index, place_->bands[std::min(index, plain_.size())].buffer);
    launch(unweigh_);
}

void WeightedRunner::run(const cl::Buffer& from, const cl::Buffer& to, const cl::Buffer& spare, int passes,
                         int passes_before, const Control& control) {
    const int step = band_.height - (arguments_.mask_height - 1);
    const auto target_of = [&](int pass) -> const cl::Buffer& { return (passes - pass) % 2 == 1 ? to : spare; };
    for (int pass = 0; pass < passes; ++pass) {
        const cl::Buffer& source = pass == 0 ? from : target_of(pass - 1);
        for (int top = 0; top < arguments_.height; top += step) {
            const cv::Range rows(top, std::min(top + step, arguments_.height));
            premultiply(source, rows);
            for (size_t index = 0; index < plain_.size(); ++index) {
                const cl::Buffer& result = place_->bands[index + 1].buffer;
                plain_[index]->run(place_->bands[0].buffer, result, result, 1, 0, control.silent());
            }
            unweigh(source, target_of(pass), rows);
        }
        control.reached(passes_before + pass);
    }
}

}  // namespace passlens
