#pragma once

#include <functional>
#include <string_view>

// PoCL compiles through files, trusts whatever it finds in its cache, and aborts if that is damaged or cannot be
// written. So it gets a SealedFolder.
namespace passlens {

/// Runs what starts the drivers, which is when PoCL asks where its cache is.
void with_driver_cache(const std::function<void()>& start_drivers);

/// Keeps users' kernels apart from ours. Call it with a literal, before any device is listed.
void name_driver_cache(std::string_view name);

/// Vouches for what the driver has written so far. It is done at exit too.
void seal_driver_cache();

}  // namespace passlens
