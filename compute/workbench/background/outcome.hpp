#pragma once

#include "background/diagnosis.hpp"
#include "filter/chain.hpp"

namespace passlens {

/// What the check of a lesson's program found.
struct ProgramReport {
    std::vector<std::string> facts;  ///< Its verdict and the kinds of its faults, by name.
    std::vector<std::string> paragraphs;
    std::map<int, LineNote> notes;
};

/// All that is known of running a document. Panels read this, and need not ask what was run or who may see it.
struct Outcome {
    Snapshot snapshot;  ///< The chosen frame. It stays until there is a newer one.
    /// The passes behind the frames, where those can be worked through mask by mask.
    std::optional<Chain> chain;
    std::optional<Diagnosis> diagnosis;  ///< Of a user's kernel.
    std::optional<ProgramReport> program;
    Headline headline;
    std::optional<Agreement> agreement;  ///< Of the picture alone, whatever a check has found.
    std::optional<int> device;           ///< Its number in the list, once it is known which one is used.

    int last_frame = 0;
    bool ends_in_read_back = false;  ///< The last frame is what the host gets, and no pass.

    bool is_current = false;      ///< It answers the newest edit.
    bool is_drawn = false;        ///< A video may go on to its next picture.
    bool is_settled = false;      ///< Nothing more is to come, but thumbnails.
    bool has_all_frames = false;  ///< They can be saved.

    /// Whether thumbnails of some of these frames are still being made.
    bool awaits_thumbnails(cv::Range frames) const;
};

/// What a class sees while it predicts: the input, and only what can be read off the document. It is built up from
/// nothing, so that whatever is added to an outcome is hidden too.
Outcome withheld(const Outcome& outcome, uint64_t request, const cv::Mat& input);

}  // namespace passlens
