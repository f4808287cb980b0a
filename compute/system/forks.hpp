#pragma once

namespace passlens {

/// From now on, each child that this process forks starts with this call.
void call_in_forked_children(void (*call)());

}  // namespace passlens
