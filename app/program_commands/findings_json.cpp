#include "program_commands/findings_json.hpp"

#include "findings/finding_text.hpp"

namespace passlens {
namespace {

Json json_of_calls(const std::vector<Place>& calls) {
    Json list = Json::array();
    for (const Place& call : calls) list.push_back({{"file", call.file}, {"line", call.line}});
    return list;
}

}  // namespace

Json json_of(const Finding& finding) {
    const auto line = [](const Place& place) { return place.line > 0 ? Json(place.line) : Json(); };
    return {{"kind", name_of(finding.kind)},
            {"severity", finding.is_fault() ? "fault" : "note"},
            {"space", name_of(finding.space)},
            {"across", finding.across ? Json(name_of(*finding.across)) : Json()},
            {"buffer", finding.buffer},
            {"name", finding.name()},
            {"kernel", finding.kernel.empty() ? Json() : Json(finding.kernel)},
            {"launch", finding.kernel.empty() ? Json() : Json(finding.launch + 1)},
            {"file", finding.place.file},
            {"line", line(finding.place)},
            {"other_file", finding.other_place.file},
            {"other_line", line(finding.other_place)},
            {"calls", json_of_calls(finding.calls)},
            {"other_calls", json_of_calls(finding.other_calls)},
            {"count", finding.count},
            {"message", describe(finding).message()}};
}

}  // namespace passlens
