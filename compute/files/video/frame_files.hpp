#pragma once

#include "base/control.hpp"
#include "images/image_writer.hpp"
#include "system/file_io.hpp"

// Ways to save the input and every pass.
namespace passlens {

struct FrameList {
    int last = 0;
    /// Asked for in rising order.
    std::function<Picture(int frame)> frame;
};

/// DIR/pass-000.png and on, or .tif for floats. Other files named like these are from an earlier run, and are removed.
/// Refuses to replace `spared`.
void write_frames(const fs::path& folder, const FrameList& frames, const fs::path& spared, const Control& control);

/// One picture of up to 64 frames, evenly spaced, each with its name.
void write_contact_sheet(const fs::path& path, const FrameList& frames, Quality quality = {});

/// A GIF or a video of up to 240 frames, evenly spaced. Returns what the format could not hold.
std::vector<std::string> write_animation(const fs::path& path, const FrameList& frames);

}  // namespace passlens
