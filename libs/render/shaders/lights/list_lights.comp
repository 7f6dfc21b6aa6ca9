// Lists each froxel's lights: those in all three of its strips that come near its axis. A lane a froxel.
#version 460

#include "froxels.glsl"

layout(local_size_x = froxel_slices) in;

/// The points within a radius of part of a ray.
struct Capsule {
    Ray ray;
    vec2 distances;
    float radius;
};

Capsule around(uvec3 froxel) {
    vec2 corner = vec2(froxel.xy * lighting.tile_pixels * steps_per_pixel);
    float side = lighting.tile_pixels * steps_per_pixel;
    Capsule capsule =
        Capsule(ray_through(corner + side / 2), vec2(slice_start(froxel.z), slice_start(froxel.z + 1)), 0);
    // The image's axes are at right angles, so all four corners are as far from the centre.
    float far = capsule.distances.y;
    capsule.radius = distance(point_along(capsule.ray, far), point_along(ray_through(corner), far));
    return capsule;
}

bool may_reach(Light light, Capsule capsule) {
    Ray ray = capsule.ray;
    float along = dot(light.position - ray.origin, ray.direction) / dot(ray.direction, ray.direction);
    vec3 nearest = point_along(ray, clamp(along, capsule.distances.x, capsule.distances.y));
    return light.range == directional || !(distance(light.position, nearest) > padded_range(light) + capsule.radius);
}

// The lights in both the tile's column and its row: some words, a lane's each, and a bit for each that has any.
shared uint tile_words[froxel_slices];
shared uint words_in_use[froxel_slices / 32];

/// The whole workgroup calls it.
void gather_words(uvec3 strips, uint first_word) {
    uint lane = gl_LocalInvocationIndex;
    uint word = first_word + lane;
    uint bits = word < lighting.words_per_strip ? light_word(strips.x, word) & light_word(strips.y, word) : 0;
    barrier();
    if (lane < words_in_use.length()) words_in_use[lane] = 0;
    barrier();
    tile_words[lane] = bits;
    if (bits != 0) atomicOr(words_in_use[lane / 32], 1u << lane % 32);
    barrier();
}

void add_lights(uvec3 froxel, Capsule capsule, uint word, uint bits, inout uint count) {
    for (; bits != 0 && count < froxel_list_words; bits &= bits - 1) {
        uint light = 32 * word + findLSB(bits);
        if (froxel.z + 1 < froxel_slices && !may_reach(lighting.lights.at[light], capsule)) continue;
        if (++count < froxel_list_words) lighting.lists.at[list_of(froxel) + count] = light;
    }
}

void main() {
    uvec3 froxel = uvec3(gl_WorkGroupID.xy, gl_LocalInvocationIndex);
    uvec3 strips = strips_of(froxel);
    Capsule capsule = around(froxel);
    uint count = 0;
    for (uint first_word = 0; first_word < lighting.words_per_strip; first_word += froxel_slices) {
        gather_words(strips, first_word);
        for (uint part = 0; part < words_in_use.length(); ++part) {
            for (uint in_use = words_in_use[part]; in_use != 0; in_use &= in_use - 1) {
                uint i = 32 * part + findLSB(in_use);
                add_lights(froxel, capsule, first_word + i, tile_words[i] & light_word(strips.z, first_word + i),
                           count);
            }
        }
    }
    lighting.lists.at[list_of(froxel)] = count;
}
