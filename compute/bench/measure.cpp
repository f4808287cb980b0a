#include "bench/measure.hpp"

#include "compare/judge.hpp"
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

Measurement measure(const std::shared_ptr<Device>& device, const cv::Mat& image, const std::vector<Stage>& stages,
                    Strategy strategy, const Control& control) {
    const Chain chain(stages);
    const int last = chain.last_frame();
    Measurement result{strategy};
    try {
        Pipeline pipeline(device, image);
        pipeline.set_filter(chain, strategy);
        const cv::Mat picture = pipeline.picture(last, control);
        Judge judge(image, subject_of(pipeline));
        judge.set_chain(chain);
        result.verdict = judge.compare(last, picture, control).verdict;
        if (result.verdict->agreement == Agreement::differs || last == 0) return result;

        const auto run_afresh = [&] {
            pipeline.set_filter({}, strategy);
            pipeline.set_filter(chain, strategy);
            pipeline.frame(last, control);
        };
        result.seconds_per_pass = best_seconds(run_afresh) / last;
    } catch (const InputError& error) {
        result.refusal = error.what();
    }
    return result;
}

Stage dense_stage(int size, int passes) {
    Stage stage{.mask = {size, size, {}}, .divisor = std::nullopt, .passes = passes};
    cv::RNG random(size);
    for (int tap = 0; tap < size * size; ++tap) stage.mask.weights.push_back(random.uniform(1, 5));
    return stage;
}

}  // namespace passlens
