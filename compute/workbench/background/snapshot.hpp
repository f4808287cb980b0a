#pragma once

#include <map>
#include <memory>

#include "compare/judge.hpp"
#include "device/shared_texture.hpp"
#include "filter/strategy.hpp"
#include "opencl/catalogue.hpp"

namespace passlens {

/// How frames reach the screen.
struct DisplayPath {
    bool shared = false;
    std::string why_copied;

    std::string_view name() const { return shared ? "shared" : "copied"; }
};

/// A part of a frame, ahead of the rest.
struct Preview {
    cv::Mat pixels;
    cv::Point corner;
};

/// One frame and what is known about it so far. Its parts always belong together.
struct Snapshot {
    uint64_t request = 0;  ///< The number of the request that it answers.
    int frame = 0;
    std::string title;  ///< Says whether the frame is a real device's or a replay's.
    std::string computed_by;
    std::string reference_by = "OpenCV on the CPU";
    cv::Mat input;
    cv::Mat colours;                               ///< As Document::colours. Thumbnails have theirs already.
    std::optional<Preview> preview;                ///< Until the frame is there.
    std::shared_ptr<const SharedTexture> texture;  ///< The frame, if it is shared.
    cv::Mat pixels;                                ///< The frame. When it is shared, these come a moment later.
    std::optional<Comparison> comparison;          ///< Comes last.
    cv::Mat previous;                              ///< The frame before, which comes with the comparison.
    std::optional<double> seconds_per_pass;
    std::optional<double> seconds_in_all;     ///< For a user's kernel.
    Strategy strategy = Strategy::automatic;  ///< What "auto" came to.
    DeviceInfo device;
    DisplayPath display;
    bool outdated = false;  ///< The frame is of an earlier version of a kernel, since the newest gave none.
    std::string error;      ///< If not empty, the request failed and there is no frame.

    std::map<int, cv::Mat> thumbnails;  ///< By frame.
    std::vector<DeviceInfo> devices;
    std::optional<double> progress;  ///< From 0 to 1, of the long work that is under way.

    bool is_settled() const { return comparison || !error.empty(); }
};

}  // namespace passlens
