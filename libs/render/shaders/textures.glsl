// Reads a material's textures. Passes that test a mask must agree to the bit, hence `precise`.
#ifndef CULLIS_RENDER_TEXTURES_GLSL
#define CULLIS_RENDER_TEXTURES_GLSL

#extension GL_EXT_nonuniform_qualifier : require

#include "frame.glsl"

layout(set = texture_set, binding = image_binding) uniform texture2D images[];
layout(set = texture_set, binding = sampler_binding) uniform sampler samplers[];

/// A place in an image, and how it changes with each of two steps.
struct Lookup {
    /// A texture's word, or `none`.
    uint word;
    vec2 place;
    mat2 steps;
};

vec2 combine(mat2 columns, vec2 weights) {
    precise vec2 sum = columns[0] * weights.x + columns[1] * weights.y;
    return sum;
}

/// Takes both sets of UVs, and their steps, into the image of one of a material's textures.
Lookup lookup_of(uint material, uint role, vec4 uvs, mat2x4 steps) {
    uint word = frame.materials.at[material].textures[role];
    Lookup lookup = word >> texture_uv_set_shift == 0 ? Lookup(word, uvs.xy, mat2(steps[0].xy, steps[1].xy))
                                                      : Lookup(word, uvs.zw, mat2(steps[0].zw, steps[1].zw));
    uint first_transform = frame.materials.at[material].first_transform;
    if (first_transform == none) return lookup;

    TextureTransform transform = frame.texture_transforms.at[first_transform + role];
    mat2 linear = mat2(transform.along_u, transform.along_v);
    precise vec2 place = combine(linear, lookup.place) + transform.offset;
    return Lookup(word, place, mat2(combine(linear, lookup.steps[0]), combine(linear, lookup.steps[1])));
}

/// The steps are of a pixel across and a pixel down. White where there is no texture.
vec4 texel_at(Lookup lookup) {
    if (!textured || lookup.word == none) return vec4(1);
    uint image = bitfieldExtract(lookup.word, 0, int(texture_sampler_shift));
    uint kind =
        bitfieldExtract(lookup.word, int(texture_sampler_shift), int(texture_uv_set_shift - texture_sampler_shift));
    return textureGrad(nonuniformEXT(sampler2D(images[nonuniformEXT(image)], samplers[nonuniformEXT(kind)])),
                       lookup.place, lookup.steps[0], lookup.steps[1]);
}

/// Whether a masked surface is there. `alpha` is the material's times the vertices'.
bool is_solid(Lookup base_colour, float alpha, float cutoff) {
    precise float product = alpha * texel_at(base_colour).a;
    return product >= cutoff;
}

#endif
