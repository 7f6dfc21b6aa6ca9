// Draws a sample into the visibility buffer.
#ifndef CULLIS_RENDER_VISIBILITY_GLSL
#define CULLIS_RENDER_VISIBILITY_GLSL

#extension GL_EXT_shader_atomic_int64 : require

#include "mask.glsl"
#include "triangle.glsl"

CULLIS_ARRAY(WholeSamples, uint64_t, 8);

/// Whether this pass draws masked triangles.
layout(constant_id = masked_id) const bool masked = false;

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

/// What a lane needs of a triangle to draw its samples.
struct Brush {
    DepthPlane plane;
    uint id;
    Mask mask;
};

Brush brush_of(ScreenTriangle triangle) {
    Brush brush;
    brush.plane = depth_plane(triangle);
    brush.id = triangle.id;
    if (masked) brush.mask = mask_of(triangle.id);
    return brush;
}

void draw_sample(Brush brush, Cursor cursor) {
    uint depth = floatBitsToUint(depth_at(brush.plane, cursor.from_origin));
    vec2 position = cursor.from_origin + vec2(brush.plane.origin);
    if (is_cut_away(position, uintBitsToFloat(depth))) return;
    if (masked) {
        // Stored depth only rises, so however stale this read is, it spares only a sample that would lose.
        if (depth < frame.visibility.at[uint(cursor.index)].y) return;
        if (!is_solid(brush.mask, position)) return;
    }
    atomicMax(WholeSamples(frame.visibility).at[uint(cursor.index)], packUint2x32(uvec2(brush.id, depth)));
}

#endif
