// Which samples a triangle covers, and at what depth. Every route through the rasteriser, and blending, uses these
// functions, so the route never changes a sample.
#ifndef CULLIS_RENDER_TRIANGLE_GLSL
#define CULLIS_RENDER_TRIANGLE_GLSL

#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

#include "frame.glsl"

/// In square sub-pixel steps. Positive if the corners run clockwise on the screen, whose y points down.
int64_t twice_area(ivec2 a, ivec2 b, ivec2 c) {
    ivec2 ab = b - a;
    ivec2 ac = c - a;
    return int64_t(ab.x) * ac.y - int64_t(ab.y) * ac.x;
}

// ---- Coverage

/// By the top-left rule, a point on an edge itself is inside only if the edge is a left one or the top one.
int edge_bias(ivec2 along) {
    return along.y < 0 || (along.y == 0 && along.x > 0) ? 0 : 1;
}

/// At least 0 where a point is on the triangle's side of an edge. The products may wrap: the result is exact whenever
/// it fits.
int edge_value(ivec2 from, ivec2 to, ivec2 point) {
    ivec2 along = to - from;
    return along.x * (point.y - from.y) - along.y * (point.x - from.x) - edge_bias(along);
}

ivec3 edge_values(ScreenTriangle triangle, ivec2 point) {
    return ivec3(edge_value(triangle.a, triangle.b, point), edge_value(triangle.b, triangle.c, point),
                 edge_value(triangle.c, triangle.a, point));
}

bool are_all_inside(ivec3 edges) {
    return (edges.x | edges.y | edges.z) >= 0;
}

/// How the edges' values change with a sub-pixel step.
struct EdgeSteps {
    ivec3 right;
    ivec3 down;
};

EdgeSteps edge_steps(ScreenTriangle triangle) {
    ivec3 xs = ivec3(triangle.a.x, triangle.b.x, triangle.c.x);
    ivec3 ys = ivec3(triangle.a.y, triangle.b.y, triangle.c.y);
    return EdgeSteps(ys - ys.yzx, xs.yzx - xs);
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

/// Past this many pixels in its bounds, a triangle keeps the other lanes of its subgroup waiting for too long.
const int max_small_pixels = 20;

/// Edge values fit 32 bits if the triangle, on the screen or off it, is less than this wide and high.
const int max_small_side = 1 << 15;

bool is_small(Rectangle bounds) {
    ivec2 pixels = size_of(pixels_in(bounds));
    return pixels.x * pixels.y <= max_small_pixels && all(lessThan(size_of(bounds), ivec2(max_small_side)));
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

/// Depth stays within the triangle's range however the plane rounds, which is what the occlusion test relies on.
float depth_at(DepthPlane plane, vec2 from_origin) {
    precise float depth = fma(plane.gradient.x, from_origin.x, fma(plane.gradient.y, from_origin.y, plane.farthest));
    return clamp(depth, plane.farthest, plane.nearest);
}

#endif
