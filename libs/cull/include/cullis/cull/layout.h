// What the culler reads and writes in GPU memory. Both C++ and GLSL compile this file.
#ifndef CULLIS_CULL_LAYOUT_H
#define CULLIS_CULL_LAYOUT_H

#include "cullis/cull/shared.h"

#ifdef __cplusplus
namespace cullis::cull {
#endif

/// An index that names nothing.
const uint none = 0xFFFFFFFFu;
const uint all_views = 0xFFFFFFFFu;

const uint max_slots = 1u << 25;
/// A placed meshlet is one meshlet of one instance. Its number and a triangle's seven bits share a 32-bit word.
const uint max_placed_meshlets = 1u << 25;
/// See Scene::block_revisions.
const uint slots_per_block = 256u;
const uint max_bins = 32u;

/// A packed index is a record's index, above these bits of vertex.
const uint meshlet_vertex_bits = 6u;
const uint max_records = 1u << (32u - meshlet_vertex_bits);
const uint max_meshlet_vertices = 1u << meshlet_vertex_bits;
const uint max_meshlet_triangles = 124u;
/// A meshlet's triangle is one word: its three corners, each counted from the meshlet's first vertex, in these bits
/// from the lowest up.
const uint corner_bits = 8u;

/// Vulkan's standard positions of four samples, in eighths of a pixel: a hexadecimal digit each, from the lowest up.
const uint four_sample_xs = 0x5173u;
const uint four_sample_ys = 0x7531u;

/// A position is `anchor * anchor_spacing + offset`. An offset from the nearest anchor is at most 8 units, which a
/// float holds to half a millionth of a unit, however far the position is from the origin.
const int anchor_spacing = 16;

// ---- What the host writes for Output::draws

/// What a slot holds: one indexed draw, and where it is.
struct Object {
    /// The matrix's first three rows, as in VkTransformMatrixKHR; see `rows_of`.
    mat3x4 world_from_mesh;
    /// A box, in mesh space, that holds every vertex as the host's vertex shader leaves it.
    vec3 bounds_min;
    uint bin;
    vec3 bounds_max;
    /// The object is culled from every camera whose mask shares no bit with this.
    uint view_mask CULLIS_DEFAULT(all_views);

    /// These four go into its VkDrawIndexedIndirectCommand as they are. An `index_count` of 0 leaves the slot empty.
    uint index_count;
    uint first_index;
    int vertex_offset;
    uint first_instance;

    /// Only for positions that floats cannot hold: `world_from_mesh` is then relative to this; see `anchored`.
    ivec3 anchor;
    uint padding;
};

// ---- What the host writes for the other outputs

/// What a slot holds.
struct Instance {
    /// These three are as in Object.
    mat3x4 world_from_mesh;
    ivec3 anchor;
    uint view_mask CULLIS_DEFAULT(all_views);
    /// An index into the meshes, or `none` in an empty slot.
    uint mesh CULLIS_DEFAULT(none);
    /// Replaces the material of each of the mesh's meshlets, unless `none`.
    uint material CULLIS_DEFAULT(none);
    uvec2 padding;
};

struct Mesh {
    /// A box that holds every vertex, in mesh space.
    vec3 bounds_min;
    uint first_meshlet;
    vec3 bounds_max;
    uint meshlet_count;
};

struct Meshlet {
    uint first_vertex;
    uint first_triangle;
    /// The vertex count, and above it, from bit `meshlet_count_bits`, the triangle count.
    uint counts;
    uint material;
    /// A box that holds its vertices, in mesh space. Only Level::full reads it.
    vec3 bounds_min;
    /// The host's own.
    uint extra;
    vec3 bounds_max;
    uint padding;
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
    /// The meshlet's, which spares a vertex shader a load that it would have to wait for.
    uint first_vertex;
};

/// The same bytes as VkDrawIndexedIndirectCommand.
struct Draw {
    uint index_count;
    uint instance_count;
    uint first_index;
    int vertex_offset;
    uint first_instance;
};

/// What a rasteriser needs of an instance or object. It is written, at its slot, for each that is listed.
struct KeptInstance {
    /// Rows, to world space measured from the camera's origin. The bounds were tested with this very matrix.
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

// NOLINTBEGIN(modernize-avoid-c-arrays): GLSL has no other kind

struct PhaseResult {
    /// Instances or objects of which this phase is the frame's first to draw anything.
    uint instances_drawn;
    uint triangles_drawn;
    /// Each bin's part of the view's records or draws.
    Range bins[max_bins];
    /// For Output::packed_indices: each bin's one draw.
    Draw packed_draws[max_bins];
    /// For Output::packed_indices: the triangles that the index memory would have had to hold for this phase.
    uint triangles_wanted;
};

struct FrameResult {
    PhaseResult phases[2];
    /// Instances or objects with anything that was to be drawn but had no room. Unless 0, the frame is incomplete.
    uint instances_overflowed;
};

// NOLINTEND(modernize-avoid-c-arrays)

// ---- Addresses

CULLIS_CONST_ARRAY(Objects, Object, 16);
CULLIS_CONST_ARRAY(Instances, Instance, 16);
CULLIS_CONST_ARRAY(Meshes, Mesh, 16);
CULLIS_CONST_ARRAY(Meshlets, Meshlet, 16);
CULLIS_CONST_ARRAY(ConstUints, uint, 4);
CULLIS_CONST_ARRAY(ConstFloats, float, 4);
CULLIS_CONST_ARRAY(Records, Record, 16);
CULLIS_CONST_ARRAY(KeptInstances, KeptInstance, 16);
CULLIS_CONST_ARRAY(FrameResults, FrameResult, 4);
CULLIS_ARRAY(Uints, uint, 4);

#ifdef __cplusplus
}  // namespace cullis::cull
#endif

#endif
