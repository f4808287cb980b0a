#include "lessons/try_changes.hpp"

#include "base/line_diff.hpp"
#include "base/text.hpp"
#include "lessons/setting_sentences.hpp"

namespace passlens {
namespace {

std::string all_code_of(const Version& version) {
    std::string code = version.kernel_text + "\n" + version.program.value_or(LessonProgram()).text;
    for (const Listing& listing : version.listings)
        if (!listing.is_answer) code += "\n" + listing.text;
    return code;
}

}  // namespace

std::vector<ChangeLine> changes_between(const Version& posed, const Version& tried) {
    std::vector<ChangeLine> lines;
    for (const DiffLine& line : line_diff(all_code_of(posed), all_code_of(tried)))
        if (const std::string text(trimmed(line.text)); line.kind != DiffLine::kept && !text.empty())
            lines.push_back({line.kind == DiffLine::removed ? ChangeLine::removed : ChangeLine::added, text});
    for (const std::string& text : setting_sentences(posed, tried)) lines.push_back({ChangeLine::sentence, text});
    return lines;
}

}  // namespace passlens
