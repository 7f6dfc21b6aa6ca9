// Draws lines over the colour image, a lane each. A pass has one pen, so it does not matter which lane writes last.
#include "inspection.glsl"
#include "striding.glsl"

struct Pen {
    vec3 colour;
    bool is_bold;
    /// Whether surfaces hide it.
    bool tests_depth;
};

/// Cuts a line down to where a distance, which is linear along it, is not negative. False if that leaves nothing.
bool trim(inout vec4 from, inout vec4 to, float from_distance, float to_distance) {
    if (!(from_distance >= 0 || to_distance >= 0)) return false;
    if (from_distance < 0) from = mix(to, from, to_distance / (to_distance - from_distance));
    if (to_distance < 0) to = mix(from, to, from_distance / (from_distance - to_distance));
    return true;
}

void plot(Pen pen, ivec2 pixel, float depth) {
    if (any(greaterThanEqual(uvec2(pixel), frame.extent))) return;
    if (pen.tests_depth && depth < uintBitsToFloat(inspection.depths.at[index_of_sample(pixel, 0)])) return;
    frame.colour.at[index_of_pixel(pixel)] = packUnorm4x8(vec4(pen.colour, 1));
}

/// Its ends are relative to the camera.
void draw_line(Pen pen, vec3 from_point, vec3 to_point) {
    vec4 from = frame.clip_from_relative * vec4(from_point, 1);
    vec4 to = frame.clip_from_relative * vec4(to_point, 1);
    if (!trim(from, to, from.w - from.z, to.w - to.z)) return;
    from /= from.w;
    to /= to.w;
    [[unroll]] for (uint axis = 0; axis < 2; ++axis) {
        if (!trim(from, to, 1 + from[axis], 1 + to[axis]) || !trim(from, to, 1 - from[axis], 1 - to[axis])) return;
    }

    vec3 scale = vec3(frame.extent / 2.0, 1);
    vec3 start = (from.xyz + vec3(1, 1, 0)) * scale;
    vec3 along = (to.xyz - from.xyz) * scale;
    // The limit holds a line whose ends rounding has spoilt to the image's size.
    uint steps = min(uint(max(abs(along.x), abs(along.y))), frame.extent.x + frame.extent.y) + 1;
    int width = pen.is_bold ? 1 + int(frame.extent.y) / 700 : 1;
    for (uint step = 0; step <= steps; ++step) {
        vec3 point = start + along * (float(step) / steps);
        ivec2 corner = ivec2(floor(point.xy - (width - 1) / 2.0));
        for (int i = 0; i < width * width; ++i) plot(pen, corner + ivec2(i % width, i / width), point.z);
    }
}

/// The corners that an edge of a box joins, each a bit for each axis.
uvec2 ends_of_edge(uint edge) {
    uint axis = edge / 4;
    uint from = (edge & 1) << (axis + 1) % 3 | (edge >> 1 & 1) << (axis + 2) % 3;
    return uvec2(from, from | 1u << axis);
}

vec3 corner_of(vec3 low, vec3 high, uint corner) {
    return mix(low, high, bvec3(corner & 1, corner & 2, corner & 4));
}
