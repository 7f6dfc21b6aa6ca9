// An instance's bounds in clip space, with a bound on rounding, and the frustum test.
#ifndef CULLIS_CULL_CLIP_BOX_GLSL
#define CULLIS_CULL_CLIP_BOX_GLSL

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
//
// The sum is 60 u. 64 u also covers the terms of higher order, and the rounding of the margin itself.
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

ClipBox clip_box(mat4 clip_from_relative, mat3x4 relative_from_mesh, vec3 bounds_min, vec3 bounds_max) {
    vec3 centre = 0.5 * bounds_min + 0.5 * bounds_max;
    vec3 half_extent = 0.5 * bounds_max - 0.5 * bounds_min;
    mat3x4 linear = mat3x4(clip_from_relative);
    mat4x3 columns = transpose(relative_from_mesh);

    ClipBox box;
    box.centre = clip_from_relative * vec4(columns * vec4(centre, 1), 1);
    for (int axis = 0; axis < 3; ++axis) box.half_axes[axis] = linear * (columns[axis] * half_extent[axis]);

    vec3 largest = vec4(max(abs(bounds_min), abs(bounds_max)), 1) * magnitudes(relative_from_mesh);
    box.error = relative_error * (magnitudes(linear) * largest + abs(clip_from_relative[3]));
    return box;
}

/// Whether the whole box is outside the plane where `w_share * w + side * clip[axis]` is 0. That sum is linear, so
/// its largest value in the box is the centre's plus each half axis's magnitude. A NaN is not outside.
bool outside_plane(ClipBox box, float w_share, float side, int axis) {
    float reach = w_share * box.centre.w + side * box.centre[axis];
    for (int i = 0; i < 3; ++i) reach += abs(w_share * box.half_axes[i].w + side * box.half_axes[i][axis]);
    return reach + (w_share * box.error.w + box.error[axis]) < 0;
}

/// Exact for each plane alone, so a box beyond an edge of the frustum may be kept. Snapping needs no margin here: a
/// vertex outside the image snaps at most to its border, where no sample lies.
bool outside_frustum(ClipBox box) {
    bool sides = any(bvec4(outside_plane(box, 1, 1, 0), outside_plane(box, 1, -1, 0), outside_plane(box, 1, 1, 1),
                           outside_plane(box, 1, -1, 1)));
    bool near = outside_plane(box, 1, -1, 2);
    bool far = outside_plane(box, 0, 1, 2);
    return any(bvec3(sides, near, far));
}

#endif
