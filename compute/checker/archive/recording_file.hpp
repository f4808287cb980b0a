#pragma once

#include "recording/recording.hpp"
#include "system/file_io.hpp"

// A .recording: a line that names its format, and then its entries, compressed with a checksum.
namespace passlens {

inline bool is_recording_file(const fs::path& path) {
    return lower_case(path.extension().string()) == ".recording";
}

/// These throw InputError.
void save_recording(const ProgramRun& run, const fs::path& path);
ProgramRun load_recording(const fs::path& path);
ProgramRun unpack_recording(std::string_view file);

}  // namespace passlens
