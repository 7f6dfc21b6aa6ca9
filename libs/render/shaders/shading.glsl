// The one shading function of both rasterisers: a material, its textures, and the light.
#extension GL_EXT_nonuniform_qualifier : require

#include "geometry.glsl"
#include "lighting.glsl"

layout(set = texture_set, binding = image_binding) uniform texture2D images[];
layout(set = texture_set, binding = sampler_binding) uniform sampler samplers[];

/// A point of a triangle. A gradient is the change over one pixel across, and over one down.
struct Surface {
    uint material;
    /// Of unit length.
    vec3 to_eye;
    /// 1 if the eye sees the front, else -1.
    float side;
    /// The triangle's own normal, and the interpolated one or zero: out of the front, and of any length.
    vec3 face_normal;
    vec3 normal;

    // Only textures need these.
    Mapping mapping;
    mat2x4 uv_gradient;
    mat2x3 position_gradient;
};

/// Scaling first keeps the squares of a tiny or huge vector in range. `otherwise` stands in for no direction at all.
vec3 direction_of(vec3 v, vec3 otherwise) {
    float largest = max(max(abs(v.x), abs(v.y)), abs(v.z));
    return largest > 1e-36 && largest < 1e36 ? normalize(v / largest) : otherwise;
}

vec2 set_of(uint texture_word, vec4 uvs) {
    return texture_word >> texture_uv_set_shift == 0 ? uvs.xy : uvs.zw;
}

/// White where there is no texture.
vec3 texel_of(uint texture_word, Surface surface) {
    if (texture_word == none) return vec3(1);
    uint image = bitfieldExtract(texture_word, 0, int(texture_sampler_shift));
    uint kind =
        bitfieldExtract(texture_word, int(texture_sampler_shift), int(texture_uv_set_shift - texture_sampler_shift));
    return textureGrad(nonuniformEXT(sampler2D(images[nonuniformEXT(image)], samplers[nonuniformEXT(kind)])),
                       set_of(texture_word, surface.mapping.uvs), set_of(texture_word, surface.uv_gradient[0]),
                       set_of(texture_word, surface.uv_gradient[1]))
        .rgb;
}

/// The tangent that a texture's UVs imply: the way that u rises, and the sign that turns the bitangent to where v
/// falls.
vec4 implied_tangent(uint texture_word, Surface surface, vec3 normal) {
    vec2 across = set_of(texture_word, surface.uv_gradient[0]);
    vec2 down = set_of(texture_word, surface.uv_gradient[1]);
    float orientation = sign(across.x * down.y - across.y * down.x);
    vec3 rising_u = direction_of(surface.position_gradient * vec2(down.y, -across.y) * orientation, vec3(0));
    vec3 falling_v = surface.position_gradient * vec2(down.x, -across.x) * orientation;
    return vec4(rising_u, dot(cross(normal, rising_u), falling_v) < 0 ? -1 : 1);
}

vec3 bend_normal(Material material, Surface surface, vec3 normal) {
    vec4 given = surface.mapping.tangent;
    if (given.xyz == vec3(0)) given = implied_tangent(material.normal_texture, surface, normal);
    vec3 tangent = direction_of(given.xyz - normal * dot(normal, given.xyz), vec3(0));
    vec3 bitangent = cross(normal, tangent) * (given.w < 0 ? -1 : 1);
    vec3 bent = (2 * texel_of(material.normal_texture, surface) - 1) * vec3(vec2(material.normal_scale), 1);
    return direction_of(mat3(tangent, bitangent, normal) * bent, normal);
}

vec3 shade(Surface surface) {
    Material material = frame.materials.at[surface.material];
    vec3 normal = surface.normal == vec3(0) ? surface.face_normal : surface.normal;
    normal = direction_of(normal, surface.side * surface.to_eye);
    float openness = 1;
    if (textured) {
        vec3 metal_and_rough = texel_of(material.metallic_roughness_texture, surface);
        material.base_colour *= texel_of(material.base_colour_texture, surface);
        material.emissive *= texel_of(material.emissive_texture, surface);
        material.roughness *= metal_and_rough.g;
        material.metallic *= metal_and_rough.b;
        openness = mix(1, texel_of(material.occlusion_texture, surface).r, material.occlusion_strength);
        if (material.normal_texture != none) normal = bend_normal(material, surface, normal);
    }
    return light(material, surface.side * normal, surface.to_eye, openness);
}
