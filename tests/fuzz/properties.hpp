#pragma once

#include "archive/entries.hpp"
#include "archive/recording_file.hpp"
#include "filter/mask_text.hpp"
#include "launch/formula.hpp"
#include "projects/project_file.hpp"

// What must hold for any text at all: it is refused with an InputError, or read as something sound. Anything else that
// is thrown is a fault.
namespace passlens {

inline void require_property(bool holds, const char* property) {
    if (!holds) throw std::logic_error(property);
}

inline void check_mask_reader(std::string_view text) {
    Stage stage;
    try {
        read_mask(text).apply_to(stage);
        validate(stage);
    } catch (const InputError&) {
        return;
    }
    require_property(std::ssize(stage.mask.weights) == stage.mask.width * stage.mask.height, "a weight for each cell");
    require_property(read_mask(mask_text(stage.mask)).mask == stage.mask, "what is written reads the same");
}

inline void check_project_reader(std::string_view text) {
    const fs::path path = "/no such folder/a.passlens";
    std::string saved;
    try {
        saved = project_text(parse_project(text, path), path);
    } catch (const InputError&) {
        return;
    }
    require_property(project_text(parse_project(saved, path), path) == saved, "what is saved opens the same");
}

/// Its entries, since few changes get past the checksum of a whole file.
inline void check_recording_reader(std::string_view text) {
    const auto entries_of = [](const ProgramRun& run) {
        std::string entries;
        write_entries(run, [&](std::string_view entry) { entries += entry; });
        return entries;
    };
    std::string saved;
    try {
        saved = entries_of(text.starts_with("passlens") ? unpack_recording(text) : read_entries(text));
    } catch (const InputError&) {
        return;
    }
    require_property(entries_of(read_entries(saved)) == saved, "what is saved opens the same");
}

inline void check_formula_reader(std::string_view text) {
    const Formulas formulas({640, 480, 3}, {Stage()});
    try {
        formulas.options(text);
        require_property(std::isfinite(formulas.number(Formula(text))), "a formula comes to a number");
        require_property(static_cast<double>(formulas.count(Formula(text))) == formulas.number(Formula(text)),
                         "a count is its number");
    } catch (const InputError&) {
        return;
    }
}

}  // namespace passlens
