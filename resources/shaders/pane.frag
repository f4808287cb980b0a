// Draws one pane. The canvas puts the version and these definitions in front, so that a software renderer runs no
// branch that it does not need:
//   CHANNELS  1 to 4, held in red, green, blue and alpha in that order
//   FLOATS    1 if samples may be NaN or infinite
//   METRIC    -1 for the picture; else how it differs from `other`: 0 absolute, 1 signed, 2 relative
//   ALONE     a channel to show by itself, or -1
//   OVERLAY   1 if there is one
//   GRID      1 to draw the grid of work-groups
//   LINEAR    1 if samples are amounts of light, which the screen needs as sRGB
//   LUMINANCE 1 if the picture is the luminance of `colours`, filtered (filter/luminance.hpp)
//   TAPS      image pixels sampled along each side of a screen pixel

uniform sampler2D picture, other, colour_map, overlay, colours;
uniform vec2 origin;       // the image position at the framebuffer's origin
uniform float step_size;   // image pixels a screen pixel
uniform float full_error;  // the error at the bright end of the colour map
uniform vec2 levels;       // a sample's factor and offset
uniform vec4 grid;         // its origin and cell
uniform float opacity;
uniform vec3 background;
out vec4 colour;

const vec3 nan_colour = vec3(1.0, 0.0, 1.0), infinity_colour = vec3(0.0, 1.0, 1.0);
const vec3 below_colour = vec3(0.34, 0.71, 0.91), above_colour = vec3(1.0, 0.62, 0.1);

vec4 texel(sampler2D image, vec2 at) {
    return texelFetch(image, clamp(ivec2(at), ivec2(0), textureSize(image, 0) - 1), 0);
}

vec4 fetch(sampler2D image, vec2 at) {
    vec4 value = texel(image, at);
    if (ALONE >= 0) return vec4(vec3(value[max(ALONE, 0)]), 1.0);
    if (LUMINANCE == 1) {
        vec3 own = texel(colours, at).rgb;
        return vec4(own + value.r - dot(own, vec3(0.2126, 0.7152, 0.0722)), CHANNELS == 2 ? value.g : 1.0);
    }
    return CHANNELS == 1 ? vec4(value.rrr, 1.0) : CHANNELS == 2 ? value.rrrg : CHANNELS == 3 ? vec4(value.rgb, 1.0) : value;
}

vec3 shown(vec4 value) {
    if (FLOATS == 1 && any(isnan(value))) return nan_colour;
    if (FLOATS == 1 && any(isinf(value))) return infinity_colour;
    vec3 lit = clamp(value.rgb * levels.x + levels.y, 0.0, 1.0);
    if (LINEAR == 1) lit = mix(12.92 * lit, 1.055 * pow(lit, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, lit));
    if (CHANNELS % 2 == 1) return lit;
    ivec2 square = ivec2(gl_FragCoord.xy) / 8;
    return mix(vec3((square.x + square.y) % 2 == 0 ? 0.4 : 0.6), lit, clamp(value.a, 0.0, 1.0));
}

float larger(float one, float two) {
    return abs(two) > abs(one) ? two : one;
}

float error_at(vec2 at) {
    vec4 ours = fetch(picture, at), theirs = fetch(other, at);
    vec4 errors = ours - theirs;
    if (METRIC == 2) errors /= max(max(abs(ours), abs(theirs)), 1e-30);
    for (int c = 0; FLOATS == 1 && c < 4; ++c)
        if (isnan(errors[c])) errors[c] = ours[c] == theirs[c] || (isnan(ours[c]) && isnan(theirs[c])) ? 0.0 : full_error;
    return larger(larger(errors.r, errors.g), larger(errors.b, errors.a));
}

// The smallest error starts well clear of black.
vec3 error_colour(float error) {
    float share = sqrt(min(abs(error) / full_error, 1.0));
    if (METRIC == 1) return (error < 0.0 ? below_colour : above_colour) * mix(0.25, 1.0, share);
    return texelFetch(colour_map, ivec2(mix(72.0, 255.0, share), 0), 0).rgb;
}

void main() {
    vec2 at = origin + vec2(gl_FragCoord.x, -gl_FragCoord.y) * step_size;
    vec3 total = vec3(0.0);
    vec4 mark = vec4(0.0);
    float worst = 0.0;
    for (int j = 0; j < TAPS; ++j)
        for (int i = 0; i < TAPS; ++i) {
            vec2 tap = at + ((vec2(i, j) + 0.5) / float(TAPS) - 0.5) * step_size;
            // The largest error and mark, and not their mean, so that one pixel still shows when zoomed out.
            if (METRIC >= 0) worst = larger(worst, error_at(tap));
            else total += shown(fetch(picture, tap)) / float(TAPS * TAPS);
            if (OVERLAY == 1 && texel(overlay, tap).a > mark.a) mark = texel(overlay, tap);
        }
    if (METRIC >= 0 && worst != 0.0) total = error_colour(worst);

    // Zoomed in, a mark becomes a frame, so that the pixel's own colour and values show.
    bool large = step_size < 1.0 / 24.0;
    if (large && all(lessThan(abs(fract(at) - 0.5), vec2(0.39)))) mark.a = 0.0;
    total = mix(total, mark.rgb, mark.a);
    if (large && any(lessThan(fract(at), vec2(step_size)))) total = mix(total, vec3(0.5), 0.5);
    if (GRID == 1 && any(lessThan(mod(at - grid.xy, grid.zw), vec2(step_size * (large ? 3.0 : 1.0)))))
        total = mix(total, vec3(1.0), large ? 1.0 : 0.55);
    colour = vec4(mix(background, total, opacity), 1.0);
}
