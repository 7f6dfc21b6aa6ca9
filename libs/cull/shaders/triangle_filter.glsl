// Finds triangles that can change no sample: off the screen, facing away, or between samples.
#include "footprint.glsl"

/// A triangle wholly inside the frustum is not clipped, and its corners are vertices, not a box's. Of the roundings
/// that clip_box.glsl counts, that leaves 8 for a vertex on each side, 8 for the divides and 4 for grouping.
const float unclipped_error = 28 * unit_roundoff;

/// Positive inside the planes at the left, the right, and both ends of y.
vec4 side_distances(vec4 clip, vec2 sides) {
    return sides.xxyy * clip.w + vec4(clip.x, -clip.x, clip.y, -clip.y);
}

bool is_off_screen(mat3x4 corners, vec4 error) {
    vec2 sides = setup.screen.frustum_sides;
    vec4 reach = max(max(side_distances(corners[0], sides), side_distances(corners[1], sides)),
                     side_distances(corners[2], sides));
    return any(lessThan(reach + sides.xxyy * error.w + error.xxyy, vec4(0)));
}

/// A clipper makes new vertices, whose snapping can turn a piece of a triangle over. So a triangle is tested further
/// only if no rasteriser would clip it.
bool is_unclipped(mat3x4 corners, vec4 error) {
    bool inside = true;
    [[unroll]] for (uint i = 0; i < 3; ++i) {
        vec4 clip = corners[i];
        inside = inside && all(greaterThan(side_distances(clip, vec2(1)), error.w + error.xxyy)) && clip.z > error.z &&
                 clip.w - clip.z > error.w + error.z;
    }
    return inside;
}

float cross2(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// How far snapping can change cross2(b - a, c - a), if it moves each of the three points by at most `slop`. The
/// product is linear in each point, with the opposite edge as its gradient; the last term bounds the cross terms.
float area_error(vec2 a, vec2 b, vec2 c, vec2 slop) {
    return dot(abs(b - a) + abs(c - b) + abs(a - c), slop.yx) + 8 * slop.x * slop.y;
}

/// Whether a point is outside the triangle however its corners snap: on opposite sides of two edges, whichever way it
/// turns. The point stays put, so only two points of each product move.
bool surely_misses(mat3x2 corners, vec2 point, vec2 slop) {
    bool has_left = false;
    bool has_right = false;
    [[unroll]] for (uint i = 0; i < 3; ++i) {
        vec2 from = corners[i] - point;
        vec2 to = corners[(i + 1) % 3] - point;
        float error = dot(abs(from) + abs(to), slop.yx) + 2 * slop.x * slop.y;
        has_left = has_left || cross2(from, to) > error;
        has_right = has_right || cross2(from, to) < -error;
    }
    return has_left && has_right;
}

bool falls_between_samples(mat3x2 corners, vec2 slop) {
    const float most_candidates = 6;
    vec2 low = min(min(corners[0], corners[1]), corners[2]) - slop;
    vec2 high = max(max(corners[0], corners[1]), corners[2]) + slop;
    for (uint i = 0; i < setup.screen.samples; ++i) {
        vec2 position = sample_position(i);
        vec2 first = ceil(low - position);
        vec2 count = floor(high - position) - first + 1;
        if (count.x * count.y > most_candidates) return false;
        for (float y = 0; y < count.y; ++y) {
            for (float x = 0; x < count.x; ++x) {
                if (!surely_misses(corners, first + vec2(x, y) + position, slop)) return false;
            }
        }
    }
    return true;
}

/// The corners are in clip space, in the order of drawing, and `magnitude` is their `clip_magnitude`.
bool can_show(mat3x4 corners, vec4 magnitude, bool culls_back_faces) {
    if (is_off_screen(corners, relative_error * magnitude)) return false;
    vec4 error = unclipped_error * magnitude;
    if (!is_unclipped(corners, error)) return true;

    mat3x2 projected;
    [[unroll]] for (uint i = 0; i < 3; ++i)
        projected[i] = corners[i].xy / corners[i].w;
    vec2 largest = max(max(abs(projected[0]), abs(projected[1])), abs(projected[2]));
    float least_w = min(min(corners[0].w, corners[1].w), corners[2].w) - error.w;
    // The padding's allowance for rounding, 4 u of the image's size, also covers that of the products below.
    vec2 slop = projection_error(error, vec3(largest, 0), least_w).xy * abs(setup.screen.scale) + setup.screen.padding;
    mat3x2 pixels = mat3x2(to_pixels(projected[0]), to_pixels(projected[1]), to_pixels(projected[2]));

    float facing = setup.screen.front_sign * cross2(pixels[1] - pixels[0], pixels[2] - pixels[0]);
    if (culls_back_faces && facing < -area_error(pixels[0], pixels[1], pixels[2], slop)) return false;
    return !(samples_are_known() && falls_between_samples(pixels, slop));
}
