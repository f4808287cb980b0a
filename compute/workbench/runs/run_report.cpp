#include "runs/run_report.hpp"

#include "explain/overlay.hpp"
#include "explain/report_parts.hpp"
#include "filter/pixels.hpp"
#include "runs/explorer.hpp"

namespace passlens {
namespace {

/// Later ones are listed only if they have a finding.
constexpr size_t max_listed_commands = 300;

class RunReport {
public:
    RunReport(const ExaminedRun& run, const Control& control) : run_(&run), control_(&control) {}

    std::string process_html(size_t process) {
        Focus focus{process};
        const Recording& recording = run_->run->processes[process];
        const std::vector<Finding>& findings = run_->check.replays[process].findings;
        std::string html = findings.empty() ? "" : "<h2>Findings</h2>\n";
        for (size_t index = 0; const Finding& finding : findings) {
            focus.select_finding(*run_, index);
            html += section_of(finding, recording.source_of(finding.program),
                               index++ < max_pictured_findings ? figures(focus) : "");
        }
        if (recording.launch_count() > 0)
            html += "<h2>The last launch</h2>\n" + key_to_marks() +
                    figures({process, run_->processes[process].timeline.last_launch()});
        return html + commands_html(process) + kernels_html(process);
    }

private:
    static std::string figure_in(const Sight& sight, const BufferPicture& picture, const cv::Mat& marks,
                                 const std::string& caption) {
        const auto [black, white] = sight.range;
        cv::Mat shown;
        picture.pixels.convertTo(shown, CV_32F, 1 / full_scale(picture.pixels.depth()) / (white - black),
                                 -black / (white - black));
        return figure_of(marked_picture(shown, marks), caption);
    }

    std::string figures(const Focus& focus) {
        try {
            const Sight sight = explorer_.look_closer(*run_, focus, explorer_.look(*run_, focus, *control_), *control_);
            if (sight.buffer < 0) return {};
            const std::string& name = run_->run->processes[focus.process].allocations[sight.buffer].name;
            const std::string command = run_->processes[focus.process].timeline.name_of(focus.command);
            std::string html;
            if (sight.changed > 0)
                html += figure_in(sight, sight.before, sight.before.unwritten & mark_unwritten,
                                  fmt::format("{} before {}", name, command));
            const bool has_green = cv::countNonZero(sight.marks & mark_finding) > 0;
            html += figure_in(sight, sight.after, sight.marks,
                              fmt::format("{} after {}: {}{}", name, command, sight.caption(),
                                          has_green ? ". The finding is green" : ""));
            if (sight.device_differs > 0)
                html += figure_in(sight, *sight.on_device, cv::Mat::zeros(sight.marks.size(), CV_8U),
                                  fmt::format("{} on the real device", name));
            return sight.remark.empty() ? html : html + paragraph_of(sight.remark);
        } catch (const Error& error) {
            return paragraph_of(fmt::format("There is no picture. {}", error.what()));
        }
    }

    std::string commands_html(size_t process) const {
        const Timeline& timeline = run_->processes[process].timeline;
        std::string html = "<h2>The commands</h2>\n<pre>";
        for (size_t column = 0; const Timeline::Stop& stop : timeline.stops) {
            const bool is_flagged = stop.flag != Timeline::Flag::none;
            if (column++ >= max_listed_commands && !is_flagged) continue;
            html +=
                fmt::format(fmt::runtime(is_flagged ? "<mark>{}  {}</mark>\n" : "{}  {}\n"), timeline.lanes[stop.lane],
                            html_escaped(timeline.sentence(run_->run->processes[process], stop.command)));
        }
        html += "</pre>\n";
        if (timeline.stops.size() <= max_listed_commands) return html;
        return html +
               paragraph_of(fmt::format("There are {}. After the first {}, only those with a finding are listed.",
                                        timeline.stops.size(), max_listed_commands));
    }

    std::string kernels_html(size_t process) const {
        std::string html;
        for (const SourceFile& file : run_->files(process))
            if (file.program >= 0)
                html += fmt::format(
                    "<h2>{}</h2>\n{}", html_escaped(file.path),
                    listing_of(file.path, run_->text_of(process, file), run_->check.replays[process].findings));
        return html;
    }

    const ExaminedRun* run_;
    const Control* control_;
    Explorer explorer_;
};

}  // namespace

std::string run_report_page(const ExaminedRun& run, const Control& control) {
    std::string html;
    for (const auto* sentences : {&run.check.gaps, &run.check.remarks})
        for (const std::string& sentence : *sentences) html += paragraph_of(sentence);
    html += paragraph_of(
        fmt::format("Unless they say otherwise, pictures come from a replay on the CPU with the schedule {}.",
                    name_of(run.order.schedule)));
    RunReport report(run, control);
    for (size_t process = 0; process < run.processes.size(); ++process) {
        if (run.processes.size() > 1) html += fmt::format("<h1>{}</h1>\n", run.process_name(process));
        html += report.process_html(process);
    }
    return page_of(run.run->name, run.check.summary(), html);
}

}  // namespace passlens
