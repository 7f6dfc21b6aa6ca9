// Reads a meshlet's triangles and places its vertices.
#include "layout.h"

uvec3 unpack_corners(uint triangle) {
    return uvec3(triangle, triangle >> corner_bits, triangle >> 2 * corner_bits) & (1u << corner_bits) - 1;
}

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
