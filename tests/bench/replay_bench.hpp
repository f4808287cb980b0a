#pragma once

namespace passlens {

/// Times `passlens check` as a whole process, beside Oclgrind and beside the kernel's plain run.
void compare_replay_with_peers();

}  // namespace passlens
