#include "bench/measure.hpp"

#include "compare/judge.hpp"
#include "device/choice.hpp"
#include "device/pipeline.hpp"

namespace passlens {

double best_seconds(const std::function<void()>& work, double time_to_spend) {
    double best = std::numeric_limits<double>::infinity();
    const Stopwatch all;
    do {
        const Stopwatch one;
        work();
        best = std::min(best, one.seconds());
    } while (all.seconds() < time_to_spend);
    return best;
}

double best_run(Pipeline& pipeline, const Chain& chain, const Control& control, double time_to_spend) {
    const auto run_afresh = [&] {
        control.check();
        pipeline.forget_frames();
        pipeline.frame(chain.last_frame(), control);
    };
    pipeline.frame(chain.last_frame(), control);  // The first run compiles.
    return best_seconds(run_afresh, time_to_spend);
}

Measurement measure(const std::shared_ptr<Device>& device, const ScannedPicture& image,
                    const std::vector<Stage>& stages, Strategy strategy, const Control& control) {
    const Chain chain = image.chain(stages, strategy);
    const int last = chain.last_frame();
    Measurement result{strategy};
    try {
        Pipeline pipeline(device, image);
        pipeline.set_filter(chain, strategy);
        const cv::Mat picture = pipeline.picture(last, control);
        Judge judge(image.pixels(), subject_of(pipeline));
        judge.set_chain(chain);
        const Comparison comparison = judge.compare(last, picture, control);
        result.verdict = comparison.verdict;
        result.reference = comparison.reference;
        if (result.verdict->agreement == Agreement::differs || last == 0) return result;

        result.used = pipeline.strategy_used();
        result.seconds_per_pass = best_run(pipeline, chain, control) / last;
    } catch (const InputError& error) {
        result.refusal = error.what();
    }
    return result;
}

void tune(const std::shared_ptr<Device>& device, const cv::Mat& image, const Pass& pass, bool is_tame,
          const Control& control) {
    const std::vector<Plan> plans = contenders(Shape::of(image), pass, is_tame, device->info().limits);
    const Stage stage{.mask = pass.mask,
                      .anchor = pass.anchor,
                      .divisor = pass.divisor,
                      .bias = pass.bias,
                      .border = pass.border,
                      .alpha = pass.alpha,
                      .pair = pass.pair};
    const Chain chain({stage}, pass.weighs_colours());
    const auto corner = [&](int width, int height) {
        return image(cv::Rect(0, 0, width, height) & cv::Rect({}, image.size())).clone();
    };
    for (const Plan& plan : plans) {
        control.check();
        if (plans.size() == 1 ? device->programs().find(plan.generic).has_value()
                              : device->timings().find(plan).has_value())
            continue;
        if (!device->programs().builds(plan.generic)) continue;
        const std::vector<Method> method{{plan.strategy, is_tame}};
        const auto pipeline_on = [&](const cv::Mat& part) {
            auto pipeline = std::make_unique<Pipeline>(device, part);
            pipeline->set_filter(chain, method);
            return pipeline;
        };
        const cv::Mat small = corner(pass.mask.width + 100, pass.mask.height + 60);
        const auto checked = pipeline_on(small);
        Judge judge(small, subject_of(*checked));
        judge.set_chain(chain);
        if (judge.compare(1, checked->picture(1, control), control).verdict.agreement == Agreement::differs) {
            device->timings().record(plan, std::numeric_limits<double>::infinity());
        } else if (plans.size() > 1) {
            const cv::Mat large = corner(2560, 1440);
            const auto timed = pipeline_on(large);
            device->timings().record(
                plan, best_run(*timed, chain, control, 0.1) / static_cast<double>(large.total() * large.channels()));
        }
    }
}

Stage dense_stage(int size, int passes) {
    Stage stage{.mask = {size, size, {}}, .divisor = std::nullopt, .passes = passes};
    cv::RNG random(size);
    for (int tap = 0; tap < size * size; ++tap) stage.mask.weights.push_back(random.uniform(1, 5));
    return stage;
}

}  // namespace passlens
