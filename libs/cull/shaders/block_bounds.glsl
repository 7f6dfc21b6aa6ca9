// Bounds around each block of slots, which spare phase one the reading of blocks that are out of view. They are made
// from the slots' camera-relative transforms, and kept until the host says that the block has changed.
#include "candidate.glsl"
#include "clip_box.glsl"

layout(constant_id = tests_blocks_id) const bool tests_blocks = false;

#define kept_bounds setup.block_bounds.at[block_index()]

/// A box, relative to the camera, around all that a slot's own frustum test could find in view.
///
/// That test's margin is the size of a box of `relative_error` times |M| |v|. Moving the camera changes M's
/// translation, by as much as it moves the block's, whose own test has that margin, and rounds it anew, to a few u of
/// itself and of an offset from an anchor. Twice the margin, here and in the block's test, covers it all.
mat2x3 padded_bounds(uint slot) {
    Candidate candidate;
    if (slot >= setup.slot_count || !load(slot, candidate)) return mat2x3(vec3(largest_float), vec3(-largest_float));

    mat3x4 m = candidate.relative_from_mesh;
    vec3 centre = vec4(0.5 * candidate.bounds_min + 0.5 * candidate.bounds_max, 1) * m;
    vec3 reach = vec4(0.5 * candidate.bounds_max - 0.5 * candidate.bounds_min, 0) * magnitudes(m);
    vec3 magnitude = vec4(max(abs(candidate.bounds_min), abs(candidate.bounds_max)), 1) * magnitudes(m);
    reach += 2 * relative_error * (magnitude + anchor_spacing);
    // What overflows could be anywhere.
    return all(lessThan(reach, vec3(1e37))) ? mat2x3(centre - reach, centre + reach)
                                            : mat2x3(vec3(-largest_float), vec3(largest_float));
}

shared mat2x3 bounds_by_subgroup[max_subgroups];

/// The whole workgroup calls it.
void remake_block_bounds(uint revision) {
    mat2x3 bounds = padded_bounds(item_index());
    bounds = mat2x3(subgroupMin(bounds[0]), subgroupMax(bounds[1]));
    if (gl_SubgroupInvocationID == 0) bounds_by_subgroup[gl_SubgroupID] = bounds;
    barrier();  // which also keeps every lane's reading of the old bounds before their writing

    if (lane_in_block() != 0) return;
    for (uint subgroup = 1; subgroup < gl_NumSubgroups; ++subgroup) {
        bounds =
            mat2x3(min(bounds[0], bounds_by_subgroup[subgroup][0]), max(bounds[1], bounds_by_subgroup[subgroup][1]));
    }
    kept_bounds =
        BlockBounds(bounds[0], revision, bounds[1], pass.view_mask, pass.camera_anchor, 1, pass.camera_offset, 0);
}

/// The whole workgroup calls it. Bounds that overflow make NaNs, which are not out of view.
bool block_is_out_of_view() {
    if (!tests_blocks || block_index() * block_size >= setup.slot_count) return false;
    uint revision = setup.block_revisions.at[block_index()];
    BlockBounds bounds = kept_bounds;
    if (bounds.is_made == 0 || bounds.revision != revision || bounds.view_mask != pass.view_mask) {
        remake_block_bounds(revision);
        return false;
    }
    mat3x4 at_offset =
        mat3x4(vec4(1, 0, 0, bounds.offset.x), vec4(0, 1, 0, bounds.offset.y), vec4(0, 0, 1, bounds.offset.z));
    ClipBox box = clip_box(relative_to_camera(at_offset, bounds.anchor), bounds.low, bounds.high);
    box.error *= 2;
    return outside_frustum(box);
}
