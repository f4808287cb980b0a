#include "background/kernel_files.hpp"

#include <set>

#include "recording/included_headers.hpp"

namespace passlens {

std::map<std::string, std::string> headers_of(Source source, const Diagnosis& diagnosis) {
    std::set<std::string> named;
    for (const Diagnostic& found : diagnosis.inspection.diagnostics) named.insert(found.file);
    for (size_t index = 0; diagnosis.check && index < diagnosis.check->findings.size(); ++index) {
        const Finding& finding = diagnosis.check->findings[index];
        named.insert({finding.place.file, finding.other_place.file});
        for (const auto* calls : {&finding.calls, &finding.other_calls})
            for (const Place& call : *calls) named.insert(call.file);
    }
    named.erase(source.path);
    // A kernel that does not compile has no job, whose options would say where else its headers are.
    for (const std::string& file : named) source.text += fmt::format("\n#include \"{}\"", file);
    std::map<std::string, std::string> headers;
    for (auto& [path, text] : included_headers(source)) {
        const auto name =
            std::ranges::find(named, path, [](const fs::path& file) { return file.lexically_normal().string(); });
        if (path != source.path) headers[name == named.end() ? path : *name] = std::move(text);
    }
    return headers;
}

std::map<int, LineNote> notes_on(const std::string& file, const Diagnosis& diagnosis, std::optional<size_t> selected,
                                 bool is_guessed) {
    std::map<int, LineNote> notes = diagnosis.line_notes(file, selected);
    if (!is_guessed || !diagnosis.check) return notes;
    std::set<int> lines;
    for (const Finding& finding : diagnosis.check->findings)
        if (finding.place.file == file && finding.place.line > 0) lines.insert(finding.place.line);
    for (const int line : lines) notes[line].text.insert(0, "With the guessed launch: ");
    return notes;
}

}  // namespace passlens
