// Turns a phase's records into packed indices, bin after bin in the records' order, and writes each bin's draw. It is
// a scan of triangle counts with a lane a record; a subgroup takes its lanes' records in turn, a lane a triangle.
#version 460

#include "scan.glsl"
#include "tallies.glsl"
#include "triangle_filter.glsl"

struct Item {
    /// `none` past the phase's last record.
    uint bin;
    /// Into the list.
    uint index;
    bool starts_bin;
};

Item item_at(uint position) {
    Item item = Item(none, 0, false);
    for (uint bin = 0; bin < bin_count; ++bin) {
        Range range = phase_result.bins[bin];
        if (item.bin == none && position < range.count) item = Item(bin, range.first + position, position == 0);
        position -= range.count;
    }
    return item;
}

bool filters() {
    return level == level_full && setup.vertex_stride != 0;
}

/// A triangle's corners, with two swapped if its instance is mirrored, so that every front turns the same way.
uvec3 corners_of(Record record, uint triangle) {
    uvec3 corners = unpack_corners(setup.triangles.at[setup.meshlets.at[record.meshlet].first_triangle + triangle]);
    return setup.kept_instances.at[record.slot].mirrored != 0 ? corners.xzy : corners;
}

// A mask has a bit for each of a meshlet's triangles that is drawn.

uvec4 mask_of_first(uint triangles) {
    uvec4 bits = uvec4(clamp(int(triangles) - ivec4(0, 32, 64, 96), 0, 32));
    return mix((uvec4(1) << bits) - 1, uvec4(0xFFFFFFFFu), equal(bits, uvec4(32)));
}

uint count_of(uvec4 mask) {
    ivec4 counts = bitCount(mask);
    return counts.x + counts.y + counts.z + counts.w;
}

uvec4 bit_of(uint triangle) {
    return uvec4(equal(uvec4(0, 1, 2, 3), uvec4(triangle / 32))) << triangle % 32;
}

/// The whole subgroup calls it, for one record.
uvec4 filter_triangles(Record record, bool culls_back_faces) {
    Meshlet meshlet = setup.meshlets.at[record.meshlet];
    mat3x4 transform = setup.kept_instances.at[record.slot].relative_from_mesh;
    vec4 magnitude = clip_magnitude(transform, meshlet.bounds_min, meshlet.bounds_max);

    uvec4 mask = uvec4(0);
    for (uint triangle = gl_SubgroupInvocationID; triangle < triangle_count(meshlet); triangle += gl_SubgroupSize) {
        uvec3 floats = (meshlet.first_vertex + corners_of(record, triangle)) * setup.vertex_stride;
        mat3x4 corners;
        [[unroll]] for (uint i = 0; i < 3; ++i) {
            vec4 position = vec4(setup.positions.at[floats[i]], setup.positions.at[floats[i] + 1],
                                 setup.positions.at[floats[i] + 2], 1);
            corners[i] = pass.clip_from_relative * vec4(position * transform, 1);
        }
        if (can_show(corners, magnitude, culls_back_faces)) mask |= bit_of(triangle);
    }
    return subgroupOr(mask);
}

/// Each lane's mask. The lanes that have a record are the subgroup's first. The whole subgroup calls it.
uvec4 find_mask(Item item) {
    if (!filters()) {
        return mask_of_first(item.bin == none ? 0
                                              : triangle_count(setup.meshlets.at[setup.list.at[item.index].meshlet]));
    }
    if (writes) return item.bin == none ? uvec4(0) : setup.triangle_masks.at[item_index()];

    uvec4 own = uvec4(0);
    uint records = subgroupBallotBitCount(subgroupBallot(item.bin != none));
    if (records == 0) return own;
    uint lane = 0;
    do {
        bool culls_back_faces = has(back_culling_bins, 1u << subgroupBroadcast(item.bin, lane));
        uvec4 mask = filter_triangles(setup.list.at[subgroupBroadcast(item.index, lane)], culls_back_faces);
        if (lane == gl_SubgroupInvocationID) own = mask;
    } while (++lane < records);
    if (item.bin != none) setup.triangle_masks.at[item_index()] = own;
    return own;
}

/// The whole subgroup calls it, for one record.
void write_indices(uint record_index, uvec4 mask, uint first_triangle) {
    Record record = setup.list.at[record_index];
    for (uint triangle = gl_SubgroupInvocationID; triangle < max_meshlet_triangles; triangle += gl_SubgroupSize) {
        if (count_of(mask & bit_of(triangle)) == 0) continue;
        uint first = 3 * (first_triangle + count_of(mask & mask_of_first(triangle)));
        uvec3 indices = record_index << meshlet_vertex_bits | corners_of(record, triangle);
        [[unroll]] for (uint i = 0; i < 3; ++i)
            setup.packed_indices.at[first + i] = indices[i];
    }
}

/// The whole subgroup calls it. A lane that writes nothing has an empty mask.
void write_subgroups_indices(Item item, uvec4 mask, uint first_triangle) {
    bool waits = count_of(mask) > 0;
    uvec4 waiting = subgroupBallot(waits);
    if (subgroupBallotBitCount(waiting) == 0) return;
    do {
        uint lane = subgroupBallotFindLSB(waiting);
        write_indices(subgroupBroadcast(item.index, lane), subgroupBroadcast(mask, lane),
                      subgroupBroadcast(first_triangle, lane));
        waits = waits && lane != gl_SubgroupInvocationID;
        waiting = subgroupBallot(waits);
    } while (subgroupBallotBitCount(waiting) > 0);
}

/// The whole subgroup calls it.
void add_to_draws(Item item, uint first_triangle, uint triangles) {
    if (item.starts_bin) {
        phase_result.packed_draws[item.bin].first_index = 3 * min(first_triangle, setup.packed_triangle_limit);
        phase_result.packed_draws[item.bin].instance_count = 1;
    }
    for (uint bin = 0; bin < bin_count; ++bin) {
        uint sum = subgroupAdd(item.bin == bin ? triangles : 0);
        if (gl_SubgroupInvocationID == 0 && sum != 0) atomicAdd(phase_result.packed_draws[bin].index_count, 3 * sum);
    }
}

void main() {
    // Every later block is past the last record too, so none reads this one's sum.
    if (item_at(block_index() * block_size).bin == none) return;

    Item item = item_at(item_index());
    uvec4 mask = find_mask(item);
    uint triangles = count_of(mask);
    Scanned in_block = scan_workgroup(triangles);
    if (!writes) {
        if (lane_in_block() != 0) return;
        publish_block_sum(0, in_block.total);
        atomicAdd(phase_result.triangles_wanted, in_block.total);
        return;
    }

    // Phase two follows all that phase one wanted, so once one record has no room, no later one has.
    uint before_phase = phase == phase_one ? 0 : frame_result.phases[phase_one].triangles_wanted;
    uint first_triangle = before_phase + sum_before_block(0) + in_block.before;
    uint slot = item.bin == none ? 0 : setup.list.at[item.index].slot;
    if (triangles > 0 && first_triangle + triangles > setup.packed_triangle_limit) {
        tally_overflowed(slot);
        mask = uvec4(0);
        triangles = 0;
    }
    write_subgroups_indices(item, mask, first_triangle);
    add_to_draws(item, first_triangle, triangles);
    tally_drawn(slot, triangles);
}
