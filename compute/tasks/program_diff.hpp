#pragma once

#include "programs/buffers.hpp"
#include "tasks/diff.hpp"

// A captured program's buffer against the reference of a mask.
namespace passlens {

/// An allocation after so many commands.
struct BufferMoment {
    int allocation = 0;
    int commands_done = 0;
};

/// The first picture that a launch is given with something in it, just before that launch.
std::optional<BufferMoment> input_of(const Recording& recording, const std::vector<Layout>& layouts);

/// The last picture that the host reads back, or else the last that a launch is given. `name` chooses another buffer,
/// as it is after the last command that names it. Throws InputError if there is none of that name.
std::optional<BufferMoment> result_of(const Recording& recording, const std::vector<Layout>& layouts,
                                      std::string_view name = {});

/// As 8 bits, 16 bits or floats: other integers take the narrower of the first two that holds them, if one does.
cv::Mat picture_of(const Bytes& bytes, const Layout& layout);

struct ProgramDiff {
    Task task;  ///< Whose input is the program's.
    Diff diff;
};

/// Judges `result` against the project's stages on `input`. `name` says where it is from. Throws InputError.
ProgramDiff diff_pictures(const Project& project, cv::Mat input, const cv::Mat& result, const std::string& name,
                          Task task = {});

/// The same for a run's own input and result. The result is the real device's, where that was recorded.
ProgramDiff diff_program(const ProgramRun& run, const Project& project, std::string_view buffer, Task task);

}  // namespace passlens
