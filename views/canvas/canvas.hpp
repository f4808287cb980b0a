#pragma once

#include <map>

#include "canvas/camera.hpp"
#include "canvas/texture_cache.hpp"
#include "canvas/view.hpp"

namespace passlens {

/// Where and how a canvas draws.
struct Surface {
    cv::Size2d size;  ///< In the toolkit's units.
    double pixel_ratio = 1;
    cv::Vec3f background;
    Look look;
};

/// Draws panes with OpenGL 3.3. Every call, and its destruction, needs the same context to be current.
class Canvas {
public:
    Canvas();
    ~Canvas();

    /// Draws into the bound framebuffer. There is an area for each pane.
    void draw(const std::vector<Pane>& panes, const std::vector<cv::Rect2d>& areas, const Camera& camera,
              const Surface& surface);
    /// Draws one of the panes last drawn again, over them and through another camera.
    void draw_inset(const Pane& pane, const cv::Rect2d& area, const Camera& camera, const Surface& surface);

private:
    unsigned program_for(const std::string& definitions);
    /// Draws the part of `area` that is within `clip`.
    void draw_pane(const Pane& pane, const cv::Rect2d& area, const cv::Rect2d& clip, const Camera& camera,
                   const Surface& surface);

    /// The same for a pane whose pictures fit a texture, and have their top left at this pixel of the image.
    void draw_tile(const Pane& pane, cv::Point corner, const cv::Rect2d& area, const cv::Rect2d& clip,
                   const Camera& camera, const Surface& surface);

    std::map<std::string, unsigned> programs_;
    unsigned vertices_ = 0;
    int largest_side_ = 0;
    TextureCache textures_;
};

}  // namespace passlens
