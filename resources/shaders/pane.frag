// Draws one pane. The canvas puts the version and these definitions in front, so that a software renderer runs no
// branch that it does not need:
//   CHANNELS  1 to 4, held in red, green, blue and alpha in that order
//   FLOATS    1 if samples may be NaN or infinite
//   METRIC    -1 for the picture; else how it differs from `other`: 0 absolute, 1 signed, 2 relative; or 3 for the
//             picture in false colour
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
uniform float stroke;      // screen pixels across the lines of a mark
uniform vec2 levels;       // a sample's factor and offset
uniform vec4 grid;         // its origin and cell
uniform float opacity;
uniform vec3 background;
out vec4 colour;

const vec3 nan_colour = vec3(1.0, 0.0, 1.0), infinity_colour = vec3(0.0, 1.0, 1.0);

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
    vec4 ours = fetch(picture, at);
    if (METRIC == 3) return larger(larger(ours.r, ours.g), ours.b);
    vec4 theirs = fetch(other, at);
    vec4 errors = ours - theirs;
    if (METRIC == 2) errors /= max(max(abs(ours), abs(theirs)), 1e-30);
    for (int c = 0; FLOATS == 1 && c < 4; ++c)
        if (isnan(errors[c])) errors[c] = ours[c] == theirs[c] || (isnan(ours[c]) && isnan(theirs[c])) ? 0.0 : full_error;
    return larger(larger(errors.r, errors.g), larger(errors.b, errors.a));
}

vec3 error_colour(float error) {
    float share = clamp(error / full_error, -1.0, 1.0);
    float place = METRIC % 2 == 1 ? 0.5 + 0.5 * share + 0.0005 * sign(error) : abs(share);
    return texel(colour_map, vec2(place * float(textureSize(colour_map, 0).x), 0.0)).rgb;
}

vec2 tap_at(vec2 at, int i, int j) {
    return at + ((vec2(i, j) + 0.5) / float(TAPS) - 0.5) * step_size;
}

// The strongest mark under a screen pixel, so that one marked pixel still shows when zoomed out.
vec4 mark_at(vec2 at) {
    vec4 mark = vec4(0.0);
    for (int index = 0; index < TAPS * TAPS; ++index) {
        vec4 here = texel(overlay, tap_at(at, index % TAPS, index / TAPS));
        if (here.a > mark.a) mark = here;
    }
    return mark;
}

// How much of a mark's colour is laid on: an outline and hatching, which leave the picture visible. Zoomed in, each
// pixel has a frame, so that its values can be read.
float mark_cover(vec2 at, vec4 mark, bool large) {
    float reach = 1.5 * stroke * step_size;
    if (large) return any(greaterThan(abs(fract(at) - 0.5), vec2(0.5 - reach - step_size))) ? 1.0 : 0.0;
    for (int side = 0; side < 4; ++side) {
        vec2 beside = at + reach * vec2(side < 2, side >= 2) * (side % 2 == 0 ? 1.0 : -1.0);
        bool is_outside = any(lessThan(beside, vec2(0.0))) || any(greaterThan(beside, vec2(textureSize(overlay, 0))));
        if (is_outside || mark_at(beside).a < mark.a) return 1.0;
    }
    // Cold and warm marks lean opposite ways.
    float across = mod(gl_FragCoord.x + (mark.b > mark.r ? -gl_FragCoord.y : gl_FragCoord.y), 12.0 * stroke);
    return clamp(stroke + 0.4 - abs(across - 6.0 * stroke), 0.08, 1.0);
}

void main() {
    vec2 at = origin + vec2(gl_FragCoord.x, -gl_FragCoord.y) * step_size;
    vec3 total = vec3(0.0);
    float worst = 0.0;
    for (int j = 0; j < TAPS; ++j)
        for (int i = 0; i < TAPS; ++i) {
            vec2 tap = tap_at(at, i, j);
            // The largest error, and not the mean, so that one pixel still shows when zoomed out.
            if (METRIC >= 0) worst = larger(worst, error_at(tap));
            else total += shown(fetch(picture, tap)) / float(TAPS * TAPS);
        }
    if (METRIC >= 0 && worst != 0.0) total = error_colour(worst);
    if (METRIC == 3 && (any(isnan(fetch(picture, at))) || any(isinf(fetch(picture, at))))) total = shown(fetch(picture, at));

    bool large = step_size < 1.0 / 24.0;
    vec4 mark = OVERLAY == 1 ? mark_at(at) : vec4(0.0);
    if (mark.a > 0.0) total = mix(total, mark.rgb, mark.a * mark_cover(at, mark, large));
    if (large && any(lessThan(fract(at), vec2(step_size)))) total = mix(total, vec3(0.5), 0.5);
    if (GRID == 1 && any(lessThan(mod(at - grid.xy, grid.zw), vec2(step_size * (large ? 3.0 : 1.0)))))
        total = mix(total, vec3(1.0), large ? 1.0 : 0.55);
    colour = vec4(mix(background, total, opacity), 1.0);
}
