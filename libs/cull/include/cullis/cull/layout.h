// What the culler reads and writes in GPU memory. Both C++ and GLSL compile this file.
#ifndef CULLIS_CULL_LAYOUT_H
#define CULLIS_CULL_LAYOUT_H

#include "cullis/cull/shared.h"

#ifdef __cplusplus
namespace cullis::cull {
#endif

/// An index that names nothing.
const uint none = 0xFFFFFFFFu;

const uint max_slots = 1u << 25;
/// A placed meshlet is one meshlet of one instance. Its number and a triangle's seven bits share a 32-bit word.
const uint max_placed_meshlets = 1u << 25;
const uint max_bins = 32u;
const uint max_meshlet_vertices = 64u;
const uint max_meshlet_triangles = 124u;

/// A position is `anchor * anchor_spacing + offset`. An offset from the nearest anchor is at most 8 units, which a
/// float holds to half a millionth of a unit, however far the position is from the origin.
const int anchor_spacing = 16;

// ---- What the host writes

/// What a slot holds.
struct Instance {
    /// The three rows of the transform from mesh space to a position's offset, as in VkTransformMatrixKHR.
    mat3x4 offset_from_mesh;
    /// Zero serves a host whose positions are plain floats.
    ivec3 anchor;
    /// An index into the meshes, or `none` in a free slot.
    uint mesh;
    /// Replaces the material of each of the mesh's meshlets, unless `none`.
    uint material;
    ivec3 padding;
};

struct Mesh {
    /// A box that holds every vertex, in mesh space.
    vec3 bounds_min;
    uint first_meshlet;
    vec3 bounds_max;
    uint meshlet_count;
};

struct Meshlet {
    /// These two are the host's own: the culler does not read geometry.
    uint first_vertex;
    uint first_triangle;
    /// The vertex count, and above it, from bit `meshlet_count_bits`, the triangle count.
    uint counts;
    uint material;
};

const uint meshlet_count_bits = 16u;

// ---- What the culler writes

/// One meshlet to draw.
struct Record {
    uint slot;
    /// An index into the meshlets.
    uint meshlet;
    /// The instance's material if it has one, else the meshlet's.
    uint material;
};

/// What a rasteriser needs of an instance. It is written, at the instance's slot, for each that a record names.
struct KeptInstance {
    /// Rows, to world space with the camera's position as origin. The bounds were tested with this very matrix, so
    /// the culler's rounding margins hold for vertices that it transforms.
    mat3x4 relative_from_mesh;
    /// Placed meshlets are numbered in slot order. A number plus this, modulo 2^32, is an index into the meshlets.
    uint meshlet_from_number;
    uint material;
    /// 1 if the transform reverses the winding of triangles, else 0.
    uint mirrored;
    /// The culler's own.
    uint tallies;
};

struct Range {
    uint first;
    uint count;
};

struct PhaseResult {
    /// Instances whose first record of the frame is in this phase.
    uint instances_drawn;
    uint triangles_drawn;
    /// All of the phase's records, bin after bin. Phase two's follow phase one's.
    Range records;
    /// Each bin's records, in slot order.
    Range bins[max_bins];  // NOLINT(modernize-avoid-c-arrays): GLSL has no other kind
};

struct FrameResult {
    PhaseResult phases[2];  // NOLINT(modernize-avoid-c-arrays)
    /// Instances with a meshlet that was to be drawn but had no room. Unless this is 0, the frame is incomplete.
    uint instances_overflowed;
};

// ---- Addresses

CULLIS_CONST_ARRAY(Instances, Instance, 16);
CULLIS_CONST_ARRAY(Meshes, Mesh, 16);
CULLIS_CONST_ARRAY(Meshlets, Meshlet, 16);
CULLIS_CONST_ARRAY(ConstUints, uint, 4);
CULLIS_ARRAY(Uints, uint, 4);
CULLIS_ARRAY(Floats, float, 4);
CULLIS_ARRAY(Records, Record, 4);
CULLIS_ARRAY(KeptInstances, KeptInstance, 16);
CULLIS_ARRAY(FrameResults, FrameResult, 4);

#ifdef __cplusplus
}  // namespace cullis::cull
#else

uint vertex_count(Meshlet meshlet) {
    return meshlet.counts & ((1u << meshlet_count_bits) - 1u);
}

uint triangle_count(Meshlet meshlet) {
    return meshlet.counts >> meshlet_count_bits;
}

/// The record of a kept instance's placed meshlet.
Record record_of(uint number, uint slot, KeptInstances kept, Meshlets meshlets) {
    uint meshlet = number + kept.at[slot].meshlet_from_number;
    uint material = kept.at[slot].material;
    return Record(slot, meshlet, material == none ? meshlets.at[meshlet].material : material);
}

#endif

#endif
