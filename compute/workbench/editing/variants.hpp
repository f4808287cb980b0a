#pragma once

#include "projects/project.hpp"

namespace passlens {

/// The first of the project's variants that is its present filter.
std::optional<size_t> present_variant(const Project& project);

/// Adds the present filter, unless it is a variant already. Throws InputError if there are too many.
void keep_variant(Project& project);
void restore_variant(Project& project, size_t index);

/// For each, its name or else what sets it apart from the others: "sigma 2", "+ Sharpen". No two made ones are alike.
std::vector<std::string> variant_titles(const std::vector<Variant>& variants);

/// All of it, with a line for each stage.
std::string variant_account(const Variant& variant);

}  // namespace passlens
