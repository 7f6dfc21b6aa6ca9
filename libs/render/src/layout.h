// What the renderer's C++ hands its shaders. Both compile this file.
#ifndef CULLIS_RENDER_LAYOUT_H
#define CULLIS_RENDER_LAYOUT_H

#include "cullis/cull/layout.h"

#ifdef __cplusplus
namespace cullis::render {
using cull::ConstFloats, cull::ConstUints, cull::FrameResults, cull::Instances, cull::Meshes, cull::KeptInstances,
    cull::Meshlets, cull::Records, cull::Uints;
#endif

// ---- The scene

/// A direction is a word of three signed fractions, x, y and z from the lowest bit up, which a shader can unpack in a
/// few steps. Zero is no direction at all.
const int direction_bits = 10;
const int direction_length = (1 << (direction_bits - 1)) - 1;
const uint no_direction = 0u;
const uint tangent_sign_bit = 1u << 31;

struct Vertex {
    vec3 position;
    /// With no direction, its triangles are shaded flat.
    uint normal;
};

/// Only meshes with UVs or colours have these. A meshlet's `extra` is the index of its first vertex's, or `none`.
struct Texturing {
    /// Set 0, then set 1.
    vec4 uvs;
    /// A direction, with `tangent_sign_bit` set if the bitangent's sign is negative.
    uint tangent;
    /// Red, green, blue and alpha, in 16 bits each.
    uvec2 colour;
};

/// A texture is one word, or `none`: an image's index, above it a sampler's, and above that the UV set.
const uint texture_sampler_shift = 16u;
const uint texture_uv_set_shift = 24u;

// What a material's textures are for.
const uint base_colour_role = 0u;
const uint metallic_roughness_role = 1u;
const uint normal_role = 2u;
const uint occlusion_role = 3u;
const uint emissive_role = 4u;
const uint transmission_role = 5u;
const uint role_count = 6u;

// A material's flags.
const uint double_sided_flag = 1u;
const uint unlit_flag = 2u;
const uint specular_glossiness_flag = 4u;
/// Without it, alpha is ignored.
const uint alpha_flag = 8u;

struct Material {
    vec3 base_colour;
    float metallic;
    vec3 emissive;
    float roughness;
    vec3 specular;
    uint flags;

    uint textures[role_count];  // NOLINT(modernize-avoid-c-arrays)
    /// The first of a run of texture transforms, one a role; or `none`, if no texture has one.
    uint first_transform;
    float normal_scale;
    float occlusion_strength;

    float alpha;
    /// 0 unless the material is masked.
    float alpha_cutoff;
    float transmission;
};

/// Takes UVs to a place in an image.
struct TextureTransform {
    vec2 along_u;
    vec2 along_v;
    vec2 offset;
};

// The culler's bins. A scene with no alpha needs only the first two, and the compute rasteriser then only one.
const uint single_sided_bin = 0u;
const uint double_sided_bin = 1u;
const uint masked_bin = 2u;
const uint blended_bin = 3u;
const uint bin_count = 4u;

CULLIS_CONST_ARRAY(Vertices, Vertex, 16);
CULLIS_CONST_ARRAY(Texturings, Texturing, 4);
CULLIS_CONST_ARRAY(Materials, Material, 16);
CULLIS_CONST_ARRAY(TextureTransforms, TextureTransform, 8);

// ---- The compute rasteriser

const uint sub_pixel_bits = 8u;

/// A sample of the visibility buffer is 64 bits: depth, above a placed meshlet's number, above these bits of
/// triangle. The greatest wins, so the nearest does, and of an exact tie the higher slot. 0 is empty.
const uint triangle_bits = 7u;

/// Triangles are clipped this many pixels from the image's centre, which is past the edge of the largest image.
const float guard_band_pixels = 12288.0f;

/// A triangle on the screen, wound clockwise.
struct ScreenTriangle {
    /// In sub-pixel steps.
    ivec2 a;
    ivec2 b;
    ivec2 c;
    vec3 depths;
    /// The low word of its samples.
    uint id;
};

/// A triangle too large for one lane waits in one of these queues. In queue Q, 4^Q teams of lanes share it.
const uint queue_count = 7u;
const uint lanes_per_team = 8u;
/// Each phase fills and drains the queues with opaque triangles, and then with masked ones.
const uint max_queue_fillings = 4u;

CULLIS_ARRAY(ScreenTriangles, ScreenTriangle, 8);
/// The low word, then the high.
CULLIS_ARRAY(Samples, uvec2, 8);

// ---- Blending

/// The image is cut into columns, and apart from that into rows, each of whole tiles and at most this many. A strip has
/// a bit for each blended record that may touch it, so a tile's records are those of both its column and its row.
const uint max_strips = 256u;

CULLIS_ARRAY(Uvec2s, uvec2, 8);

struct Blending {
    /// Each column's words, and then each row's.
    Uints strips;
    /// For each record, a bit for each triangle that may cover a sample, in four words.
    Uints triangle_masks;
    /// For each record, the least and the greatest rank of those triangles' depths.
    Uvec2s ranks;
    /// For each tile, whether `veils` holds anything there.
    Uints veiled_tiles;
    /// For each pixel, what its layers add, and what share of each sample they let through; see veil.glsl.
    Uvec2s veils;
    uvec2 strip_counts;
    uvec2 tiles_per_strip;
    uint words_per_strip;
    uint padding;
};

// ---- Lights

/// The range of a light that has a direction and no position. One with a range of 0 lights nothing.
const float directional = -1.0f;

struct Light {
    vec3 position;
    float range;
    vec3 intensity;
    /// The share that leaves at an angle to the direction is the square of `cosine * cone_scale + cone_offset`.
    float cone_scale;
    vec3 direction;
    float cone_offset;
};

struct AnchoredLight {
    Light light;
    ivec3 anchor;
    uint padding;
};

/// A froxel is a tile of the image between two distances. Its list is a count, and then as many lights as fit.
const uint froxel_slices = 64u;
const uint froxel_list_words = 64u;
const float slices_per_octave = 12.0f;

CULLIS_CONST_ARRAY(AnchoredLights, AnchoredLight, 16);
CULLIS_ARRAY(Lights, Light, 16);

struct Lighting {
    AnchoredLights anchored;
    /// Relative to the camera.
    Lights lights;
    /// For each column of froxels, then each row and then each slice, a bit for each light that may reach it.
    Uints strips;
    Uints lists;
    uint light_count;
    uint words_per_strip;
    uvec2 tiles;
    /// 0 if there are no froxels, and every surface tries every light.
    uint tile_pixels;
    /// Slices are about evenly thick up to this distance, and beyond it grow in proportion.
    float knee_distance;
};

// ---- Shadows

/// What the shadows' rays meet of a mesh.
struct Caster {
    /// The address of its acceleration structure, or 0.
    uvec2 structure;
    /// A bit for each bin that it has meshlets in.
    uint bins;
    /// The mesh that casts in its place, or `none`.
    uint proxy;
};

// The bits of a ray's mask.
const uint casts_as_itself = 1u;
const uint casts_by_proxy = 2u;

CULLIS_CONST_ARRAY(Casters, Caster, 16);

/// A ceiling is counters of its casters, which set its scale, and then square levels of cells, each half the side of
/// the last.
const uint ceiling_side = 1024u;
const uint ceiling_levels = 6u;
const uint ceiling_counters = 3u;
const uint ceiling_words = ceiling_counters + ceiling_side * ceiling_side * 4u / 3u;

// Each slot is in one set. Huge boxes would spoil the tree of small ones, and a few that move would have it rebuilt.
const uint small_set = 0u;
const uint large_set = 1u;
const uint moving_set = 2u;
const uint caster_set_count = 3u;

/// Some of the scene's instances, as rays meet them.
struct CasterSet {
    /// The address of their acceleration structure, or 0.
    uvec2 structure;
    Uints ceiling;
};

struct Shadowing {
    Casters casters;
    ConstUints material_bins;
    /// The slots that have moved since they were placed: as a list, and a bit for each slot.
    ConstUints moving_slots;
    ConstUints moving_bits;
    CasterSet sets[caster_set_count];  // NOLINT(modernize-avoid-c-arrays)
    /// For each pixel, a bit for each sample whose surface the sun reaches.
    Uints sunlit;
    uint uses_proxies;
    /// A ceiling's axes: two across the sun's rays, and one along which they rise.
    vec3 across_sun;
    vec3 over_sun;
    vec3 rising;
    /// An instance is large if its box has a longer diagonal.
    float large_size;
    uint padding;
};

// ---- Looking at the culling

// The values of Show that tint the image.
const uint show_phase = 1u;
const uint show_instance = 2u;
const uint show_meshlet = 3u;
const uint show_triangle = 4u;
const uint show_pyramid = 5u;
const uint show_light_count = 7u;

struct Inspection {
    /// The frozen camera's, or else the frame's.
    mat4 culled_clip_from_relative;
    /// Of the frozen camera's frustum: at its near plane, and then further along.
    vec3 frustum_corners[8];  // NOLINT(modernize-avoid-c-arrays)

    /// Each sample's, as exported.
    Uints depths;
    /// For each placed meshlet and then each slot: 0 if it was not drawn, or else a bit for each phase that drew it.
    Uints drawn;
    ConstUints pyramid_texels;
    uint pyramid_width;
    uint pyramid_texel_pixels;
    uint show;
    uint is_frozen;
};

// ---- A frame

/// A vector that is linear over the image: `centre + x * across + y * down`, with x and y from -1 to 1.
struct ImageVector {
    vec3 centre;
    vec3 across;
    vec3 down;
};

struct Frame {
    mat4 clip_from_relative;
    uvec2 extent;
    /// Half the extent, in sub-pixel steps.
    vec2 viewport_scale;
    vec2 inverse_viewport_scale;
    /// The largest |x / w| and |y / w| that need no clipping.
    vec2 guard_band;

    /// Samples where the dot product of this and (x/w, y/w, z/w, 1) is above 0 are cut away.
    vec4 cut_away;
    /// The same plane, relative to the camera, with a normal of unit length.
    vec4 section;

    Instances instances;
    Meshes meshes;
    uint slot_count;
    uint placed_meshlets;
    Meshlets meshlets;
    Vertices vertices;
    ConstUints triangles;
    Materials materials;
    Texturings texturing;
    TextureTransforms texture_transforms;

    FrameResults culled;
    Records records;
    KeptInstances kept_instances;
    ConstUints owners;

    Samples visibility;
    Uints colour;
    /// A count for each queue, for each of a frame's fillings.
    Uints queue_counts;
    ScreenTriangles queued;
    /// Queue Q is `queued` from its start to the next one's.
    uint queue_starts[queue_count + 1u];  // NOLINT(modernize-avoid-c-arrays)

    /// Each sample's id, or `none`, as exported. It is there when a pass needs it and has no visibility buffer to read.
    Uints surfaces;

    Blending blending;
    Lighting lighting;
    Shadowing shadowing;
    Inspection inspection;

    /// What "relative to the camera" is measured from: the camera that culls.
    ivec3 origin_anchor;
    vec3 origin_offset;
    /// The ray through a point of the image, relative to the camera.
    ImageVector ray_origin;
    ImageVector ray_direction;
    /// Unit vectors.
    vec3 forward;
    vec3 up;
    vec3 to_sun;
    /// The level part of `to_sun`.
    vec3 sunward;
    vec3 sun_irradiance;
    /// Multiplies the sky's light, and the background.
    float daylight;
    /// A depth is at the distance (x + y depth) / (z + w depth) along the view's axis.
    vec4 distance_from_depth;
    /// Multiplies all light.
    float exposure;
};

// ---- Passes

// Specialisation constants' ids.
const uint samples_id = 0u;
const uint textured_id = 1u;
const uint meshlet_workgroup_size_id = 2u;
const uint meshlet_subgroups_id = 3u;
const uint masked_id = 4u;
const uint veiled_id = 5u;
const uint sectioned_id = 6u;
const uint has_lights_id = 7u;
const uint shadowed_id = 8u;
const uint constant_count = 9u;

// Descriptor sets.
const uint frame_set = 0u;
const uint texture_set = 1u;
const uint target_set = 2u;

// The bindings of the hardware rasteriser's targets.
const uint depth_binding = 0u;
const uint lit_binding = 1u;
const uint number_binding = 2u;

// The bindings of the textures.
const uint image_binding = 0u;
const uint sampler_binding = 1u;

/// Of the passes whose lanes stride over an array.
const uint linear_workgroup_size = 128u;
const uint shade_tile_width = 16u;
const uint shade_tile_height = 8u;

struct RasterPass {
    uint phase;
    uint bin;
    /// Which of the frame's fillings of the queues this is.
    uint filling;
};

// What an export writes of each sample.
const uint export_depth = 0u;
const uint export_slot = 1u;
const uint export_surface = 2u;

struct ExportPass {
    Uints target;
    uint what;
};

/// Writes three indices for each of a mesh's triangles, counted from its first vertex.
struct IndexPass {
    Uints indices;
    uint mesh;
};

/// For each slot, or for each that moves: a VkAccelerationStructureInstanceKHR, and its part of a ceiling.
struct CasterPass {
    Uints target;
    Uints ceiling;
    uint count;
    uint set;
    uint refits;
};

/// Copies `count` elements, each of `element_words` words, to their indices in an array.
struct ScatterPass {
    ConstUints indices;
    ConstUints elements;
    Uints target;
    uint count;
    uint element_words;
};

#ifdef __cplusplus
}  // namespace cullis::render
#endif

#endif
