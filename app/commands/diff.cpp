#include "commands/commands.hpp"
#include "commands/output.hpp"
#include "compare/judge.hpp"
#include "device/pipeline.hpp"

namespace passlens {

int diff_command(const Options& options) {
    Control control = control_of(options);
    const Document document = document_of(options);
    const cv::Mat input = document.input();
    const Chain chain(document.project.stages);
    const int last = chain.last_frame();

    const auto device = std::make_shared<Device>(choose_device(options.device));
    Pipeline pipeline(device, input);
    pipeline.set_filter(chain, document.project.strategy);
    Judge judge(input, subject_of(pipeline));
    judge.set_chain(chain);
    cv::Mat picture;
    {
        const ProgressLine progress(control, "Filtering", last);
        picture = pipeline.picture(last, control);
    }
    const double seconds = pipeline.seconds_per_pass().value_or(0);
    Verdict verdict;
    {
        const ProgressLine progress(control, "Comparing", last);
        verdict = judge.compare(last, picture, control).verdict;
    }

    const std::string_view strategy = name_of(pipeline.strategy_used());
    if (options.json)
        print_json(
            {{"verdict", name_of(verdict.agreement)},
             {"message", verdict.sentence()},
             {"differing_pixels", verdict.difference.pixels},
             {"max_error", std::min(verdict.difference.max_error, DBL_MAX)},
             {"first_differing_pass", verdict.first_differing_pass ? Json(*verdict.first_differing_pass) : Json()},
             {"causes", Json::array()},
             {"device", device->info().name},
             {"strategy", strategy},
             {"ms_per_pass", seconds * 1e3}});
    else
        fmt::print("{}\n{} on {} ({}), strategy {}, {:.3g} ms a pass.\n", verdict.sentence(), Shape::of(input).text(),
                   device->info().name, device->info().kind(), strategy, seconds * 1e3);
    return verdict.agreement == Agreement::differs ? 1 : 0;
}

}  // namespace passlens
