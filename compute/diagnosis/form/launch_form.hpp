#pragma once

#include <functional>

#include "launch/formula.hpp"
#include "launch/setting_error.hpp"
#include "recording/signature.hpp"

namespace passlens {

/// One line of a form that edits a kernel's launch.
struct FormRow {
    std::string key;  ///< "buffer a/pitch". The part before the slash is its section.
    std::string label;
    std::string text;
    std::vector<std::string> choices;  ///< Usual texts.
    std::string value;                 ///< What its formulas come to, or the mistake.
    bool is_mistake = false;
    bool is_guess = false;
    bool is_routine = false;  ///< It says nothing that a short form need show.
    /// Null for a section's heading. Throws InputError for text that cannot be stored.
    std::function<void(KernelSpec&, const std::string&)> set;
    /// For a heading of something that can go.
    std::function<void(KernelSpec&)> remove;
    /// Empty for a row that no error is ever blamed on. A heading has one.
    std::optional<SettingPlace> place;
};

/// How running the launch went.
struct LaunchTrouble {
    bool has_failed = false;  ///< Until it has, no formula is called a mistake: it may name a pitch not yet known.
    std::optional<SettingMistake> mistake;  ///< It is shown on the row that it is about.
};

std::vector<FormRow> launch_form(const KernelSpec& spec, const std::optional<KernelSpec>& guess,
                                 const Inspection& kernels, const Formulas& formulas, const LaunchTrouble& trouble);

void add_buffer(KernelSpec& spec);
/// A copy of the last launch.
void add_launch(KernelSpec& spec);

}  // namespace passlens
