#include "explain/report_page.hpp"

#include <sstream>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "explain/history_text.hpp"
#include "explain/overlay.hpp"
#include "findings/finding_text.hpp"
#include "images/image_writer.hpp"

namespace passlens {
namespace {

constexpr size_t max_pictured_findings = 16;
constexpr int max_pictured_passes = 6;

std::string figure(const cv::Mat& picture, const std::string& caption) {
    return fmt::format("<figure><img src=\"{0}\" alt=\"{1}\"><figcaption>{1}</figcaption></figure>\n",
                       png_data_url(picture), html_escaped(caption));
}

std::string finding_section(const Job& job, const Replay& replay, size_t index, const Story* story) {
    const Finding& finding = replay.findings[index];
    const FindingText text = describe(finding);
    const std::string lines = quoted_lines(finding, job.source);
    std::string html =
        fmt::format("<section class=\"{0}\"><h3>{0}: {1}</h3>\n{2}<p>{3} {4}</p>\n<p><b>{5}</b>{6}</p>\n",
                    finding.is_fault() ? "Fault" : "Note", html_escaped(text.title),
                    lines.empty() ? "" : "<pre>" + html_escaped(lines) + "</pre>\n", html_escaped(text.example),
                    html_escaped(text.extent), finding.is_fault() ? "To mend it: " : "", html_escaped(text.mend));
    if (story && index < max_pictured_findings && job.result().layout.is_picture)
        html +=
            figure(marked_picture(story->input(), story->marks(0, index) & mark_finding), "Where it happens, in green");
    return html + "</section>\n";
}

std::string passes_section(const Story& story) {
    std::string html = "<h2>The passes, as the replay ran them</h2>\n<p>";
    for (const MarkStyle& style : mark_styles)
        if (style.mark != mark_finding && style.mark != mark_varies)
            html += fmt::format("<span class=\"key\"><i style=\"background:rgb({},{},{})\"></i>{}</span> ",
                                style.colour[0], style.colour[1], style.colour[2], style.title);
    html += "</p>\n" + figure(story.input(), "The input");
    const int passes = static_cast<int>(story.frames().size());
    for (int pass = 1; pass <= passes; ++pass)
        if (pass < max_pictured_passes || pass == passes)
            html += figure(marked_picture(story.frames()[pass - 1].picture, story.marks(pass, std::nullopt)),
                           fmt::format("Pass {}, replay", pass));
    if (passes > 0)
        html +=
            figure(story.frames().back().intended, fmt::format("Pass {} as it was meant (lockstep replay)", passes));
    return html;
}

std::string source_section(const Job& job, const Replay& replay) {
    std::string html = "<h2>The source</h2>\n<pre>";
    std::istringstream lines(job.source.text);
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        const Place place{job.source.path, ++number};
        const bool named = std::ranges::any_of(
            replay.findings, [&](const Finding& found) { return found.place == place || found.other_place == place; });
        html += fmt::format(fmt::runtime(named ? "<mark>{:5}  {}</mark>\n" : "{:5}  {}\n"), number, html_escaped(line));
    }
    return html + "</pre>\n";
}

}  // namespace

std::string report_page(const Job& job, const Replay& replay, const Order& order, const Story* story) {
    const std::string name = html_escaped(std::filesystem::path(job.source.path).filename().string());
    std::string html = fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{0}: passlens "
        "check</title>\n<style>\n{1}</style>\n"
        "<h1>{0}</h1>\n<p class=\"verdict\">{2} {3}</p>\n<p>All of this comes from a replay on the CPU with the "
        "schedule {4}, not from a device.</p>\n",
        name, embedded_file("resources/templates/report.css"), html_escaped(summary_of(replay)),
        html_escaped(replay.unfinished), name_of(order.schedule));
    if (!replay.findings.empty()) html += "<h2>Findings</h2>\n";
    for (size_t index = 0; index < replay.findings.size(); ++index) html += finding_section(job, replay, index, story);
    if (story) html += passes_section(*story);
    return html + source_section(job, replay) + "</html>\n";
}

}  // namespace passlens
