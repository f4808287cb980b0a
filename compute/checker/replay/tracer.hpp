#pragma once

#include "replay/intention.hpp"

namespace passlens {

/// Replays a recording, and logs its writes and stale reads for the playback and the overlays.
Trace trace(const Recording& recording, const Intention& intention, const ReplayOptions& options,
            const ProgramSupplier& programs);

/// Replays a recording as far as one write, and tells what went into it. Reads are never logged but for its group.
PixelHistory history_of(const Watch& watch, const Recording& recording, const Intention& intention,
                        const ReplayOptions& options, const ProgramSupplier& programs);

}  // namespace passlens
