#include "explain/report_page.hpp"

#include "base/text.hpp"
#include "explain/overlay.hpp"
#include "explain/report_parts.hpp"
#include "findings/finding_text.hpp"

namespace passlens {
namespace {

constexpr int max_pictured_passes = 6;

std::string finding_figure(const Job& job, size_t index, const Story* story) {
    if (!story || index >= max_pictured_findings || !job.result().layout.is_picture) return {};
    return figure_of(marked_picture(story->input(), story->marks(0, index) & mark_finding),
                     "Where it happens, in green");
}

std::string passes_section(const Story& story) {
    std::string html =
        "<h2>The passes, as the replay ran them</h2>\n" + key_to_marks() + figure_of(story.input(), "The input");
    const int passes = static_cast<int>(story.frames().size());
    for (int pass = 1; pass <= passes; ++pass)
        if (pass < max_pictured_passes || pass == passes)
            html += figure_of(marked_picture(story.frames()[pass - 1].picture, story.marks(pass, std::nullopt)),
                              fmt::format("Pass {}, replay", pass));
    if (passes > 0)
        html +=
            figure_of(story.frames().back().intended, fmt::format("Pass {} as it was meant (lockstep replay)", passes));
    return html;
}

}  // namespace

std::string report_page(const Job& job, const Replay& replay, const Order& order, const Story* story,
                        const std::string& warning) {
    std::string html = warning.empty() ? "" : fmt::format("<p><b>{}</b></p>\n", html_escaped(warning));
    html +=
        paragraph_of(fmt::format("All of this comes from a replay on the CPU with the schedule {}, not from a device.",
                                 name_of(order.schedule)));
    if (!replay.findings.empty()) html += "<h2>Findings</h2>\n";
    for (size_t index = 0; index < replay.findings.size(); ++index)
        html += section_of(replay.findings[index], job.source, finding_figure(job, index, story));
    if (story) html += passes_section(*story);
    html += "<h2>The source</h2>\n" + listing_of(job.source.path, job.source.text, replay.findings);
    return page_of(std::filesystem::path(job.source.path).filename(), summary_of(replay) + " " + replay.unfinished,
                   html);
}

}  // namespace passlens
