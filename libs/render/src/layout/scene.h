// A scene's vertices and materials in GPU memory.
#ifndef CULLIS_RENDER_LAYOUT_SCENE_H
#define CULLIS_RENDER_LAYOUT_SCENE_H

#include "cullis/cull/layout.h"

#ifdef __cplusplus
namespace cullis::render {
using cull::ConstUints, cull::Uints;
#endif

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
