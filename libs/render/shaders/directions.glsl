// Normals and tangents: how they are packed, and how they turn.
#ifndef CULLIS_RENDER_DIRECTIONS_GLSL
#define CULLIS_RENDER_DIRECTIONS_GLSL

#include "layout/scene.h"

/// Scaling first keeps the squares of a tiny or huge vector in range. `otherwise` stands in for no direction at all.
vec3 direction_of(vec3 v, vec3 otherwise) {
    float largest = max(max(abs(v.x), abs(v.y)), abs(v.z));
    return largest > 1e-36 && largest < 1e36 ? normalize(v / largest) : otherwise;
}

/// It comes out about `direction_length` long.
vec3 unpack_direction(uint bits) {
    return vec3(ivec3(bits) << 32 - direction_bits * ivec3(1, 2, 3) >> 32 - direction_bits);
}

uint pack_direction(vec3 v) {
    uvec3 fields = uvec3(ivec3(round(direction_of(v, vec3(0)) * direction_length))) & (1u << direction_bits) - 1;
    return fields.x | fields.y << direction_bits | fields.z << 2 * direction_bits;
}

/// How a transform turns directions. They come out of any length.
struct Turning {
    mat3 linear;
    /// -1 if it mirrors, else 1.
    float handedness;
};

/// Normals follow the cofactor matrix, which unlike the inverse exists for a transform that flattens.
vec3 turn_normal(Turning turning, vec3 normal) {
    mat3 m = turning.linear;
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal * turning.handedness;
}

#endif
