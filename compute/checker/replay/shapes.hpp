#pragma once

#include "findings/buffer_state.hpp"
#include "findings/replay_result.hpp"
#include "machine/program.hpp"
#include "recording/recording.hpp"
#include "recording/signature.hpp"

// Looking into a captured program's buffers, which are only bytes.
namespace passlens {

/// After the last command. Throws Cancelled once the time is up.
BufferState buffer_after(const Recording& recording, int allocation, const ReplayOptions& options,
                         const ProgramSupplier& programs);

using SignatureSupplier = std::function<const Signature&(const Launch&)>;

/// One for each allocation, and none larger than it. An untyped one gets the type of the first parameter that it is
/// given to, and rows and channels by how far apart neighbouring work-items touch it. Failing that, it gets them from
/// a rectangular copy, from a buffer of as many elements, from two arguments whose product fits, or from a width.
std::vector<Layout> infer_layouts(const Recording& recording, double time_limit, const ProgramSupplier& programs,
                                  const SignatureSupplier& signatures);

}  // namespace passlens
