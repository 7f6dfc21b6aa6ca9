// The triangles that a pixel's samples show.
#include "frame.glsl"

/// From the visibility buffer. No triangle has the id `none`: a meshlet's last is 123.
uvec4 visible_ids(uvec2 pixel) {
    uvec4 ids = uvec4(none);
    [[unroll]] for (uint i = 0; i < samples; ++i) {
        uvec2 id_and_depth = frame.visibility.at[index_of_sample(pixel, i)];
        if (id_and_depth.y != 0) ids[i] = id_and_depth.x;
    }
    return ids;
}

/// Takes the samples of one triangle out of those that are waiting, and gives them, a bit each.
uint take_surface(uvec4 ids, inout uint waiting, out uint id) {
    uint first = findLSB(waiting);
    id = first == 0 ? ids.x : first == 1 ? ids.y : first == 2 ? ids.z : ids.w;
    uint covered = 0;
    [[unroll]] for (uint i = 0; i < samples; ++i)
        covered |= uint(ids[i] == id) << i;
    waiting &= ~covered;
    return covered;
}
