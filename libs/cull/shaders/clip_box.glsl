// An instance's bounds in clip space, with a bound on rounding, and the frustum test.
#ifndef CULLIS_CULL_CLIP_BOX_GLSL
#define CULLIS_CULL_CLIP_BOX_GLSL

#include "block.glsl"

// The rounding margin.
//
// A rasteriser computes a vertex's clip position P (M v) in floats, and the culler computes the box's corners from the
// same P and M. Vulkan lets each operation round either way, so each is off by at most u = 2^-23 of a result that is
// no larger than the magnitude |P| (|M| |v|), taken component by component with the box's largest |v|. Counting:
//
//     a vertex      8   two products of a matrix and a vector, each 4 roundings deep
//     clipping     30   a + t (b - a) is 5, and one vertex may come of cuts by 6 planes
//     a corner     13   the centre and half extent 2, the same two products 8, adding three half axes 3
//     a plane       1
//     the divide    8   2.5 for the quotient and 1.5 to scale it, on each side
//     grouping      4   a host may keep its projection and view matrices apart, which is one more product
//
// The sum is 64 u. The count for clipping is far above what any vertex meets, which leaves room for the terms of higher
// order and for the rounding of the margin itself.
const float unit_roundoff = 1.0 / (1 << 23);
const float relative_error = 64 * unit_roundoff;

/// The points `centre ± half_axes[0] ± half_axes[1] ± half_axes[2]`, and all between them.
struct ClipBox {
    vec4 centre;
    mat3x4 half_axes;
    /// A rasteriser's vertices lie within this, in each component, of the box as computed here.
    vec4 error;
};

mat3x4 magnitudes(mat3x4 m) {
    return mat3x4(abs(m[0]), abs(m[1]), abs(m[2]));
}

/// |P| (|M| |v|), at its largest within some bounds.
vec4 clip_magnitude(mat3x4 relative_from_mesh, vec3 bounds_min, vec3 bounds_max) {
    vec3 largest = vec4(max(abs(bounds_min), abs(bounds_max)), 1) * magnitudes(relative_from_mesh);
    return magnitudes(mat3x4(pass.clip_from_relative)) * largest + abs(pass.clip_from_relative[3]);
}

ClipBox clip_box(mat3x4 relative_from_mesh, vec3 bounds_min, vec3 bounds_max) {
    vec3 centre = 0.5 * bounds_min + 0.5 * bounds_max;
    vec3 half_extent = 0.5 * bounds_max - 0.5 * bounds_min;
    mat3x4 linear = mat3x4(pass.clip_from_relative);
    mat4x3 columns = transpose(relative_from_mesh);

    ClipBox box;
    box.centre = pass.clip_from_relative * vec4(columns * vec4(centre, 1), 1);
    for (int axis = 0; axis < 3; ++axis) box.half_axes[axis] = linear * (columns[axis] * half_extent[axis]);
    box.error = relative_error * clip_magnitude(relative_from_mesh, bounds_min, bounds_max);
    return box;
}

/// Whether the whole box is outside the plane where `w_share * w + side * clip[axis]` is 0. That sum is linear, so
/// its largest value in the box is the centre's plus each half axis's magnitude. A NaN is not outside.
bool outside_plane(ClipBox box, float w_share, float side, int axis) {
    float reach = w_share * box.centre.w + side * box.centre[axis];
    for (int i = 0; i < 3; ++i) reach += abs(w_share * box.half_axes[i].w + side * box.half_axes[i][axis]);
    return reach + (w_share * box.error.w + box.error[axis]) < 0;
}

/// Exact for each plane alone, so a box beyond an edge of the frustum may be kept. The planes z = 0 and z = w are the
/// near and the far one, whichever way depth runs; with no far plane, one of them is behind the camera.
bool outside_frustum(ClipBox box) {
    vec2 sides = setup.screen.frustum_sides;
    bool beside = any(bvec4(outside_plane(box, sides.x, 1, 0), outside_plane(box, sides.x, -1, 0),
                            outside_plane(box, sides.y, 1, 1), outside_plane(box, sides.y, -1, 1)));
    bool out_of_depth = any(bvec2(outside_plane(box, 1, -1, 2), outside_plane(box, 0, 1, 2)));
    return beside || (out_of_depth && setup.screen.clamps_depth == 0);
}

#endif
