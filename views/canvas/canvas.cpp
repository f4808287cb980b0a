#include "canvas/canvas.hpp"

#include <epoxy/gl.h>

#include "base/embedded.hpp"
#include "canvas/colour_scale.hpp"

namespace passlens {
namespace {

constexpr int max_picture_taps = 2;
constexpr int max_difference_taps = 16;
constexpr int tile_side = 2048;
constexpr size_t most_programs = 24;
/// Marks are drawn bolder on a higher surface, such as a projector's.
constexpr double height_for_a_stroke = 480;
/// The shader's METRIC after those of a difference.
constexpr int false_colour_metric = 3;

void attach(GLuint program, GLenum kind, const std::string& source) {
    const GLuint shader = glCreateShader(kind);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

int taps_for(const Pane& pane, double step) {
    if (!pane.is_difference)
        return step <= 1.2 ? 1 : pane.overlay.empty() ? max_picture_taps : std::min(cvCeil(step), 2 * max_picture_taps);
    return pane.max_error > 0 ? std::clamp(cvCeil(step), 1, max_difference_taps) : 1;
}

}  // namespace

Canvas::Canvas() {
    glGenVertexArrays(1, &vertices_);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest_side_);
}

Canvas::~Canvas() {
    glDeleteVertexArrays(1, &vertices_);
    for (const auto& [definitions, program] : programs_) glDeleteProgram(program);
}

unsigned Canvas::program_for(const std::string& definitions) {
    if (const auto found = programs_.find(definitions); found != programs_.end()) return found->second;
    if (programs_.size() >= most_programs)
        for (const auto& [unused, old] : std::exchange(programs_, {})) glDeleteProgram(old);
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, std::string(embedded_file("resources/shaders/pane.vert")));
    attach(program, GL_FRAGMENT_SHADER,
           fmt::format("#version 330 core\n{}{}", definitions, embedded_file("resources/shaders/pane.frag")));
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        glDeleteProgram(program);
        throw Incomplete("OpenGL rejected the shader that draws pictures. Update the graphics driver. {}", log.data());
    }
    return programs_[definitions] = program;
}

void Canvas::draw_pane(const Pane& pane, const cv::Rect2d& area, const cv::Rect2d& clip, const Camera& camera,
                       const Surface& surface) {
    if (const auto& part = pane.picture.part) {
        const auto& [pixels, corner] = part->first;
        const cv::Mat colours = pane.colours.empty() ? cv::Mat() : pane.colours(cv::Rect(corner, pixels.size()));
        return draw_tile({.picture = {pixels}, .colours = colours}, corner, area, clip, camera, surface);
    }
    const Shape shape = pane.picture.shape();
    if (pane.picture.texture) return draw_tile(pane, {}, area, clip, camera, surface);
    // A large picture goes in tiles, of which only those in sight are uploaded.
    const int side = std::min(largest_side_, tile_side);
    for (int y = 0; y < shape.height; y += side)
        for (int x = 0; x < shape.width; x += side) {
            Pane tile = pane;
            for (cv::Mat* picture : {&tile.picture.pixels, &tile.other, &tile.overlay, &tile.colours})
                if (!picture->empty())
                    *picture = (*picture)(cv::Rect(x, y, side, side) & cv::Rect({}, picture->size()));
            draw_tile(tile, {x, y}, area, clip, camera, surface);
        }
}

void Canvas::draw_tile(const Pane& pane, cv::Point corner, const cv::Rect2d& area, const cv::Rect2d& clip,
                       const Camera& camera, const Surface& surface) {
    const Shape shape = pane.picture.shape();
    const cv::Rect2d covered = clip & cv::Rect2d(camera.to_screen(corner, area),
                                                 camera.to_screen(corner + cv::Point(shape.width, shape.height), area));
    if (covered.empty()) return;
    const double ratio = surface.pixel_ratio;
    const int height = cvRound(surface.size.height * ratio);
    const cv::Rect pixels(cv::Point(covered.tl() * ratio), cv::Point(covered.br() * ratio));
    glViewport(pixels.x, height - pixels.br().y, pixels.width, pixels.height);

    const double step = 1 / (camera.zoom() * ratio);
    const Look& look = surface.look;
    const auto scale = scale_of(pane, look);
    const bool has_grid = pane.grid && pane.grid->cell.width > 3 * step;
    const GLuint program = program_for(fmt::format(
        "#define CHANNELS {}\n#define FLOATS {:d}\n#define METRIC {}\n#define ALONE {}\n#define OVERLAY {:d}\n#define "
        "GRID {:d}\n#define TAPS {}\n#define LINEAR {:d}\n#define LUMINANCE {:d}\n",
        shape.channels, shape.depth == CV_32F,
        pane.is_difference ? static_cast<int>(look.metric)
        : scale            ? false_colour_metric
                           : -1,
        look.channel < shape.channels ? look.channel : -1, !pane.overlay.empty(), has_grid, taps_for(pane, step),
        shape.depth == CV_32F && look.light == Light::linear, !pane.colours.empty()));
    glUseProgram(program);
    const auto uniform = [&](const char* name) { return glGetUniformLocation(program, name); };
    const auto bind = [&](int unit, const char* name, const Layer& layer) {
        glActiveTexture(GL_TEXTURE0 + unit);
        if (layer.texture)
            glBindTexture(GL_TEXTURE_2D, layer.texture->name());
        else
            textures_.bind(layer.pixels);
        glUniform1i(uniform(name), unit);
    };
    if (!pane.overlay.empty()) bind(3, "overlay", {pane.overlay});
    if (!pane.colours.empty()) bind(4, "colours", {pane.colours});
    if (scale) bind(2, "colour_map", {scale->colours()});
    if (pane.is_difference) bind(1, "other", {pane.other});
    bind(0, "picture", pane.picture);

    const cv::Point2d origin = camera.to_image({0, height / ratio}, area) - cv::Point2d(corner);
    glUniform2f(uniform("origin"), origin.x, origin.y);
    glUniform1f(uniform("step_size"), step);
    glUniform1f(uniform("stroke"), std::max(ratio, height / height_for_a_stroke));
    if (scale) glUniform1f(uniform("full_error"), scale->top / (scale->is_relative ? 1 : full_scale(shape.depth)));
    const double factor = std::exp2(look.exposure) / (look.white - look.black);
    glUniform2f(uniform("levels"), factor, -look.black * factor);
    if (has_grid)
        glUniform4f(uniform("grid"), pane.grid->origin.x - corner.x, pane.grid->origin.y - corner.y,
                    pane.grid->cell.width, pane.grid->cell.height);
    glUniform1f(uniform("opacity"), pane.outdated ? 0.55F : 1);
    glUniform3fv(uniform("background"), 1, surface.background.val);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    if (pane.picture.texture) pane.picture.texture->mark_drawn();
}

void Canvas::draw(const std::vector<Pane>& panes, const std::vector<cv::Rect2d>& areas, const Camera& camera,
                  const Surface& surface) {
    std::vector<cv::Mat> pictures;
    for (const Pane& pane : panes) {
        pictures.insert(pictures.end(), {pane.picture.part ? pane.picture.part->first.pixels : pane.picture.pixels,
                                         pane.other, pane.overlay, pane.colours, pane.other_colours});
        if (const auto scale = scale_of(pane, surface.look)) pictures.push_back(scale->colours());
    }
    textures_.keep_only(pictures);

    for (const GLenum feature : {GL_BLEND, GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_DITHER})
        glDisable(feature);
    glClearColor(surface.background[0], surface.background[1], surface.background[2], 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glBindVertexArray(vertices_);
    for (size_t index = 0; const Pane& pane : panes) {
        const cv::Rect2d& area = areas[index++];
        const double wiped = pane.wipe && !pane.other.empty() ? area.width * *pane.wipe : 0;
        if (!pane.picture.empty())
            draw_pane(pane, area, {area.x + wiped, area.y, area.width - wiped, area.height}, camera, surface);
        if (wiped > 0)
            draw_pane({.picture = {pane.other}, .colours = pane.other_colours}, area,
                      {area.x, area.y, wiped, area.height}, camera, surface);
    }
    glViewport(0, 0, cvRound(surface.size.width * surface.pixel_ratio),
               cvRound(surface.size.height * surface.pixel_ratio));
    glBindVertexArray(0);
    glUseProgram(0);
}

void Canvas::draw_inset(const Pane& pane, const cv::Rect2d& area, const Camera& camera, const Surface& surface) {
    glBindVertexArray(vertices_);
    if (!pane.picture.empty()) draw_pane(pane, area, area, camera, surface);
    glBindVertexArray(0);
}

}  // namespace passlens
