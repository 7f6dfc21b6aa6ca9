// Which samples a triangle covers, and at what depth. Every route through the rasteriser draws with these functions,
// so the route never changes a sample.
#ifndef CULLIS_RENDER_TRIANGLE_GLSL
#define CULLIS_RENDER_TRIANGLE_GLSL

#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

#include "frame.glsl"

CULLIS_ARRAY(WholeSamples, uint64_t, 8);

/// In square sub-pixel steps. Positive if the corners run clockwise on the screen, whose y points down.
int64_t twice_area(ivec2 a, ivec2 b, ivec2 c) {
    ivec2 ab = b - a;
    ivec2 ac = c - a;
    return int64_t(ab.x) * ac.y - int64_t(ab.y) * ac.x;
}

// ---- Coverage

/// At least 0 where a point is on the triangle's side of an edge. By the top-left rule, a point on the edge itself is
/// inside only if the edge is a left one or the top one. The products may wrap: the result is exact whenever it fits.
int edge_value(ivec2 from, ivec2 to, ivec2 point) {
    ivec2 along = to - from;
    bool top_left = along.y < 0 || (along.y == 0 && along.x > 0);
    return along.x * (point.y - from.y) - along.y * (point.x - from.x) - int(!top_left);
}

/// The points from `low` up to but not including `high`: by the top-left rule, none at `high` is covered.
struct Rectangle {
    ivec2 low;
    ivec2 high;
};

Rectangle bounds_of(ivec2 a, ivec2 b, ivec2 c) {
    return Rectangle(min(min(a, b), c), max(max(a, b), c));
}

ivec2 size_of(Rectangle rectangle) {
    return rectangle.high - rectangle.low;
}

bool is_empty(Rectangle rectangle) {
    return any(greaterThanEqual(rectangle.low, rectangle.high));
}

/// The image's pixels that may have a point in `bounds`, at an offset from `least_offset` to `most_offset`.
Rectangle pixels_in(Rectangle bounds, ivec2 least_offset, ivec2 most_offset) {
    const int round_up = steps_per_pixel - 1;
    return Rectangle(max(bounds.low - most_offset + round_up >> sub_pixel_bits, 0),
                     min(bounds.high - least_offset + round_up >> sub_pixel_bits, ivec2(frame.extent)));
}

/// The pixels that may have any of their samples in `bounds`.
Rectangle pixels_in(Rectangle bounds) {
    int reach = samples == 1 ? 0 : steps_per_pixel * 3 / 8;
    return pixels_in(bounds, ivec2(steps_per_pixel / 2 - reach), ivec2(steps_per_pixel / 2 + reach));
}

// ---- Depth

/// Depth is linear on the screen. It is measured from the farthest corner, where it is smallest, so that a triangle
/// that reaches from the near plane to the horizon keeps its precision at the far end.
struct DepthPlane {
    ivec2 origin;
    float farthest;
    float nearest;
    vec2 gradient;
};

DepthPlane depth_plane(ScreenTriangle triangle) {
    vec3 depths = triangle.depths;
    DepthPlane plane;
    plane.farthest = min(min(depths.x, depths.y), depths.z);
    plane.nearest = max(max(depths.x, depths.y), depths.z);
    plane.origin = depths.x == plane.farthest ? triangle.a : depths.y == plane.farthest ? triangle.b : triangle.c;

    vec2 ab = vec2(triangle.b - triangle.a);
    vec2 ac = vec2(triangle.c - triangle.a);
    precise vec2 rises = depths.yz - depths.x;
    precise vec2 gradient = (rises.x * vec2(ac.y, -ac.x) - rises.y * vec2(ab.y, -ab.x)) *
                            (1 / float(twice_area(triangle.a, triangle.b, triangle.c)));
    plane.gradient = gradient;
    return plane;
}

/// A sample that a lane is at. Its offset from the plane's origin is a whole number under 2^24, so stepping it in
/// floats is exact, and a sample has the same cursor however a lane came to it.
struct Cursor {
    vec2 from_origin;
    /// Into the visibility buffer.
    int index;
};

Cursor cursor_at(DepthPlane plane, ivec2 point, uint sample_index) {
    return Cursor(vec2(point - plane.origin), int(index_of_sample(uvec2(point >> sub_pixel_bits), sample_index)));
}

/// What moves a cursor by whole pixels.
Cursor step_of(ivec2 pixels) {
    return Cursor(vec2(pixels * steps_per_pixel), (pixels.y * int(frame.extent.x) + pixels.x) * int(samples));
}

void advance(inout Cursor cursor, Cursor step) {
    cursor.from_origin += step.from_origin;
    cursor.index += step.index;
}

/// Depth stays within the triangle's range however the plane rounds, which is what the occlusion test relies on.
void draw_sample(DepthPlane plane, uint id, Cursor cursor) {
    vec2 offset = cursor.from_origin;
    precise float depth = fma(plane.gradient.x, offset.x, fma(plane.gradient.y, offset.y, plane.farthest));
    depth = clamp(depth, plane.farthest, plane.nearest);
    atomicMax(WholeSamples(frame.visibility).at[uint(cursor.index)], packUint2x32(uvec2(id, floatBitsToUint(depth))));
}

#endif
