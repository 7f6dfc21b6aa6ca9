// The lights that may reach a point, always in the order of their indices. A light that does not reach it adds nothing
// at all, so the sum is the same to the bit however many such are left out.
#ifndef CULLIS_RENDER_FROXELS_GLSL
#define CULLIS_RENDER_FROXELS_GLSL

#include "rays.glsl"

#define lighting frame.lighting
#define light_word(strip, word) lighting.strips.at[(strip) * lighting.words_per_strip + (word)]

float slice_start(uint slice) {
    return lighting.knee_distance * (exp2(slice / slices_per_octave) - 1);
}

/// The last slice has no end.
uint slice_at(float distance) {
    return uint(clamp(log2(1 + distance / lighting.knee_distance) * slices_per_octave, 0, froxel_slices - 1));
}

uvec3 strips_of(uvec3 froxel) {
    return froxel + uvec3(0, lighting.tiles.x, lighting.tiles.x + lighting.tiles.y);
}

uint list_of(uvec3 froxel) {
    return ((froxel.y * lighting.tiles.x + froxel.x) * froxel_slices + froxel.z) * froxel_list_words;
}

/// Goes through a froxel's list; or, if that had no room for them all, through its strips' words.
struct LightWalk {
    bool is_listed;
    uint next;
    uint end;
    uvec3 strips;
    /// What is left of the word before `next`.
    uint bits;
};

LightWalk through_strips(uvec3 froxel) {
    return LightWalk(false, 0, (lighting.light_count + 31) / 32, strips_of(froxel), 0);
}

LightWalk lights_about(vec2 position, float distance) {
    if (lighting.tile_pixels == 0) return through_strips(uvec3(0));
    uvec3 froxel = uvec3(uvec2(position) / (lighting.tile_pixels * steps_per_pixel), slice_at(distance));
    uint list = list_of(froxel);
    uint count = lighting.lists.at[list];
    return count < froxel_list_words ? LightWalk(true, list + 1, list + 1 + count, uvec3(0), 0)
                                     : through_strips(froxel);
}

uint lights_in_word(uvec3 strips, uint word) {
    if (lighting.tile_pixels == 0) return ~0u >> 32 - min(lighting.light_count - 32 * word, 32);
    return light_word(strips.x, word) & light_word(strips.y, word) & light_word(strips.z, word);
}

bool take_light(inout LightWalk walk, out uint light) {
    if (walk.is_listed) {
        if (walk.next == walk.end) return false;
        light = lighting.lists.at[walk.next++];
        return true;
    }
    while (walk.bits == 0 && walk.next < walk.end) walk.bits = lights_in_word(walk.strips, walk.next++);
    if (walk.bits == 0) return false;
    light = 32 * (walk.next - 1) + findLSB(walk.bits);
    walk.bits &= walk.bits - 1;
    return true;
}

/// A light's range, widened past what rounding can do to either side's distances, or to a slice's logarithm.
float padded_range(Light light) {
    float magnitude = length(light.position) + length(frame.ray_origin.centre) + light.range + lighting.knee_distance;
    return light.range + magnitude * 1e-4;
}

#endif
