// Takes vertices from clip space to the screen, cutting triangles at the near and far planes and the guard band.
#include "frame.glsl"

struct ScreenVertex {
    /// In sub-pixel steps.
    ivec2 position;
    float depth;
};

const uint plane_count = 6;

/// Negative outside the plane.
float plane_distance(vec4 clip, uint plane) {
    if (plane == 0) return clip.w - clip.z;
    if (plane == 1) return clip.z;
    float side = plane % 2 == 0 ? 1 : -1;
    precise float distance =
        plane < 4 ? fma(frame.guard_band.x, clip.w, side * clip.x) : fma(frame.guard_band.y, clip.w, side * clip.y);
    return distance;
}

/// A bit for each plane that the vertex is outside. A NaN is outside them all.
uint planes_outside(vec4 clip) {
    uint planes = 0;
    [[unroll]] for (uint plane = 0; plane < plane_count; ++plane) {
        planes |= plane_distance(clip, plane) >= 0 ? 0 : 1u << plane;
    }
    return planes;
}

/// `planes_outside(clip) == 0`, in fewer steps.
bool is_inside_all(vec4 clip) {
    precise vec2 sides = fma(frame.guard_band, clip.ww, -abs(clip.xy));
    return all(greaterThanEqual(vec4(sides, clip.w - clip.z, clip.z), vec4(0)));
}

/// For a vertex inside every plane.
ScreenVertex to_screen(vec4 clip) {
    // The smallest normal float: a drawn sample's depth is never 0, which means empty, nor -0, which would win.
    const float least_depth = uintBitsToFloat(0x00800000);
    precise vec3 projected = clip.xyz * (1 / clip.w);
    precise vec2 position = fma(projected.xy, frame.viewport_scale, frame.viewport_scale);
    return ScreenVertex(ivec2(roundEven(position)), max(projected.z, least_depth));
}

/// Where an edge leaves a plane. It is computed from the vertex inside, so that the two triangles that share the edge,
/// and run along it in opposite directions, get the same point.
vec4 cut(vec4 inside, vec4 outside, uint plane) {
    float from = plane_distance(inside, plane);
    precise float t = min(from / (from - plane_distance(outside, plane)), 1);
    precise vec4 point = fma(vec4(t), outside - inside, inside);
    // On a very long edge, rounding can leave the point in front of the near plane, or even behind the camera.
    point.w = max(point.w, point.z);
    return point;
}

/// A plane adds at most one vertex to a convex polygon.
const uint max_polygon_vertices = 3 + plane_count;

// Globals, because passing an array to a function copies it.
vec4 polygon[max_polygon_vertices];
uint polygon_size;

void clip_polygon(uint plane) {
    vec4 kept[max_polygon_vertices];
    uint count = 0;
    vec4 previous = polygon[polygon_size - 1];
    [[dont_unroll]] for (uint i = 0; i < polygon_size; ++i) {
        vec4 current = polygon[i];
        bool is_inside = plane_distance(current, plane) >= 0;
        bool crosses = is_inside != plane_distance(previous, plane) >= 0;
        // Rounding can make a polygon that lies along the plane cross it more than twice, hence the checks of room.
        if (crosses && count < max_polygon_vertices) {
            kept[count++] = cut(is_inside ? current : previous, is_inside ? previous : current, plane);
        }
        if (is_inside && count < max_polygon_vertices) kept[count++] = current;
        previous = current;
    }
    [[dont_unroll]] for (uint i = 0; i < count; ++i)
        polygon[i] = kept[i];
    polygon_size = count;
}

/// Leaves in `polygon` the part of a triangle that is inside every plane.
void clip_triangle(mat3x4 corners) {
    polygon_size = 0;
    if ((planes_outside(corners[0]) & planes_outside(corners[1]) & planes_outside(corners[2])) != 0) return;

    [[unroll]] for (uint i = 0; i < 3; ++i)
        polygon[i] = corners[i];
    polygon_size = 3;
    [[dont_unroll]] for (uint plane = 0; plane < plane_count && polygon_size > 0; ++plane)
        clip_polygon(plane);
}

/// A corner of `polygon`. Rounding may have left it past the guard band, so it is held to where the rasteriser's
/// integers cannot overflow: 2^14 pixels from the centre, which makes any two points at most 2^23 steps apart.
ScreenVertex polygon_corner(uint index) {
    vec4 clip = polygon[index];
    precise vec2 limit = frame.guard_band * (16384 / guard_band_pixels) * clip.w;
    return to_screen(vec4(clamp(clip.xy, -limit, limit), clip.zw));
}
