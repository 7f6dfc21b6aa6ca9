// Places a vertex, for both rasterisers.
#ifndef CULLIS_RENDER_GEOMETRY_GLSL
#define CULLIS_RENDER_GEOMETRY_GLSL

#include "frame.glsl"

// A vertex must land on the same bits wherever it is computed, or meshlets that share it would part. So each
// operation is spelt out, and `precise` keeps the compiler from regrouping them.

vec3 to_relative(mat3x4 relative_from_mesh, vec3 position) {
    mat4x3 m = transpose(relative_from_mesh);
    precise vec3 relative = fma(m[0], position.xxx, fma(m[1], position.yyy, fma(m[2], position.zzz, m[3])));
    return relative;
}

vec4 to_clip(mat4 clip_from_relative, mat3x4 relative_from_mesh, vec3 position) {
    vec3 p = to_relative(relative_from_mesh, position);
    mat4 m = clip_from_relative;
    precise vec4 clip = fma(m[0], p.xxxx, fma(m[1], p.yyyy, fma(m[2], p.zzzz, m[3])));
    return clip;
}

/// All directions come out of about the same length, which is not 1.
vec3 unpack_direction(uint bits) {
    return vec3(ivec3(bits) << 32 - direction_bits * ivec3(1, 2, 3) >> 32 - direction_bits);
}

/// How an instance turns directions. They come out of any length.
struct Turning {
    mat3 linear;
    /// -1 if it mirrors, else 1.
    float handedness;
};

Turning turning_of(KeptInstance instance) {
    return Turning(mat3(transpose(instance.relative_from_mesh)), instance.mirrored != 0 ? -1 : 1);
}

/// Normals follow the cofactor matrix, which unlike the inverse exists for a transform that flattens.
vec3 turn_normal(Turning turning, vec3 normal) {
    mat3 m = turning.linear;
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal * turning.handedness;
}

/// A vertex's UVs, and its tangent with the bitangent's sign.
struct Mapping {
    vec4 uvs;
    vec4 tangent;
};

Mapping mapping_of(Meshlet meshlet, uint vertex, Turning turning) {
    if (!textured || meshlet.extra == none) return Mapping(vec4(0), vec4(0));
    Texturing texturing = frame.texturing.at[meshlet.extra + vertex];
    float sign = (texturing.tangent & tangent_sign_bit) != 0 ? -turning.handedness : turning.handedness;
    return Mapping(texturing.uvs, vec4(turning.linear * unpack_direction(texturing.tangent), sign));
}

#endif
