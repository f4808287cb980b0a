#pragma once

#include "form/launch_form.hpp"

namespace passlens {

/// What a row of the launch's form means, for a tool tip. Empty for a heading.
std::string_view help_on(const FormRow& row);

}  // namespace passlens
