#pragma once

#include "background/diagnosis.hpp"
#include "canvas/frame_study.hpp"
#include "canvas/view.hpp"
#include "explain/playback.hpp"

namespace passlens {

/// All that decides what the panes show.
struct Scene {
    const Snapshot& snapshot;
    const View& view;
    const Diagnosis* diagnosis = nullptr;  ///< For a user's kernel.
    const Playback* playback = nullptr;
    cv::Mat previous_reference;  ///< Stands in, dimmed, while the reference is being made.
    const FrameStudy& study;     ///< It may be of an earlier frame.
    const Chain* chain = nullptr;

    /// Empty while it is not there, or cannot be compared with the result.
    cv::Mat baseline() const;
    /// What the view needs to know of the frame, as far as that can be asked yet.
    FrameStudy::Question question() const;
    bool can_mark_clipping() const;
    bool can_show_signs() const;
    /// Every mark of the frame, whether its overlay is on or not.
    cv::Mat marks() const;
    /// The marks that a legend needs to explain.
    uint8_t marks_present() const;
    /// Whether the panes are maps of memory.
    bool shows_memory() const;
    std::vector<Pane> panes() const;
    /// The group that writes this pixel, and its halo.
    std::vector<Box> boxes_at(cv::Point pixel) const;
};

}  // namespace passlens
