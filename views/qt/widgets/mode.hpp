#pragma once

namespace passlens {

/// The three jobs. Each has its own layout and accent.
enum class Mode { tune, debug, learn };
constexpr Mode all_modes[] = {Mode::tune, Mode::debug, Mode::learn};

}  // namespace passlens
