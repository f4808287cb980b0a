#pragma once

#include <functional>
#include <string_view>

// PoCL compiles through files, trusts whatever it finds in its cache, and aborts if that is damaged or cannot be
// written. So it gets a folder of ours that has room, that no other process is using, and that holds only files which
// are as an earlier process left them.
namespace passlens {

/// Runs what starts the drivers, which is when PoCL asks where its cache is.
void with_driver_cache(const std::function<void()>& start_drivers);

/// Keeps users' kernels apart from ours. Call it before any device is listed.
void name_driver_cache(std::string_view name);

/// Vouches for what the driver has written so far. It is done at exit too.
void seal_driver_cache();

}  // namespace passlens
