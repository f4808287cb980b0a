// Draws one pane. The canvas puts the version and these definitions in front, so that a software renderer runs no
// branch that it does not need:
//   CHANNELS    1 to 4, held in red, green, blue and alpha in that order
//   FLOATS      1 if samples may be NaN or infinite
//   DIFFERENCE  1 to draw how `picture` differs from `other`
//   TAPS        image pixels sampled along each side of a screen pixel

uniform sampler2D picture, other, colour_map;
uniform vec2 origin;       // the image position at the framebuffer's origin
uniform float step_size;   // image pixels a screen pixel
uniform float full_error;  // the error at the bright end of the colour map
uniform float opacity;
uniform vec3 background;
out vec4 colour;

const vec3 nan_colour = vec3(1.0, 0.0, 1.0), infinity_colour = vec3(0.0, 1.0, 1.0);

vec4 fetch(sampler2D image, vec2 at) {
    vec4 value = texelFetch(image, clamp(ivec2(at), ivec2(0), textureSize(image, 0) - 1), 0);
    return CHANNELS == 1 ? vec4(value.rrr, 1.0) : CHANNELS == 2 ? value.rrrg : CHANNELS == 3 ? vec4(value.rgb, 1.0) : value;
}

vec3 shown(vec4 value) {
    if (FLOATS == 1 && any(isnan(value))) return nan_colour;
    if (FLOATS == 1 && any(isinf(value))) return infinity_colour;
    value = clamp(value, 0.0, 1.0);
    if (CHANNELS % 2 == 1) return value.rgb;
    ivec2 square = ivec2(gl_FragCoord.xy) / 8;
    return mix(vec3((square.x + square.y) % 2 == 0 ? 0.4 : 0.6), value.rgb, value.a);
}

float error_at(vec2 at) {
    vec4 ours = fetch(picture, at), theirs = fetch(other, at);
    vec4 errors = abs(ours - theirs);
    for (int c = 0; FLOATS == 1 && c < 4; ++c)
        if (isnan(errors[c])) errors[c] = ours[c] == theirs[c] || (isnan(ours[c]) && isnan(theirs[c])) ? 0.0 : full_error;
    return max(max(errors.r, errors.g), max(errors.b, errors.a));
}

void main() {
    vec2 at = origin + vec2(gl_FragCoord.x, -gl_FragCoord.y) * step_size;
    vec3 total = vec3(0.0);
    float worst = 0.0;
    for (int j = 0; j < TAPS; ++j)
        for (int i = 0; i < TAPS; ++i) {
            vec2 tap = at + ((vec2(i, j) + 0.5) / float(TAPS) - 0.5) * step_size;
            // The largest error and not the mean, so that one wrong pixel shows when zoomed out.
            if (DIFFERENCE == 1) worst = max(worst, error_at(tap));
            else total += shown(fetch(picture, tap)) / float(TAPS * TAPS);
        }
    // The smallest error starts well clear of black.
    if (DIFFERENCE == 1 && worst > 0.0)
        total = texelFetch(colour_map, ivec2(mix(72.0, 255.0, sqrt(min(worst / full_error, 1.0))), 0), 0).rgb;
    if (step_size < 1.0 / 24.0 && any(lessThan(fract(at), vec2(step_size)))) total = mix(total, vec3(0.5), 0.5);
    colour = vec4(mix(background, total, opacity), 1.0);
}
