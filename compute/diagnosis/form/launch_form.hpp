#pragma once

#include <functional>

#include "launch/formula.hpp"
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
    /// Null for a section's heading. Throws InputError for text that cannot be stored.
    std::function<void(KernelSpec&, const std::string&)> set;
    /// For a heading of something that can go.
    std::function<void(KernelSpec&)> remove;
    /// How a binding error about this row begins.
    std::string place;
};

/// `error` is what binding said, if anything. It is shown on the row that it is about.
std::vector<FormRow> launch_form(const KernelSpec& spec, const std::optional<KernelSpec>& guess,
                                 const Inspection& kernels, const Formulas& formulas, const std::string& error);

void add_buffer(KernelSpec& spec);
/// A copy of the last launch.
void add_launch(KernelSpec& spec);

}  // namespace passlens
