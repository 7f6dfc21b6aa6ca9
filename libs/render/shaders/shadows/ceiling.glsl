// A ceiling is a map, seen from the sun, of the greatest height of any caster's box. A ray only rises, so one that
// starts above the ceiling meets nothing, and need not be traced. That spares most rays from open, level ground.
//
// Cells grow with their distance from the camera's anchor, so that a fixed number of them cover all of space. A large
// box goes in a coarse level, and a point looks at every level.
#include "frame.glsl"

#define summed_octaves(ceiling) ceiling.at[0]
#define summed_casters(ceiling) ceiling.at[1]
#define placed_casters(ceiling) ceiling.at[2]
const float octave_bias = 64;

/// Across the sun's rays in x and y, and height in z.
mat3 ceiling_axes() {
    return mat3(frame.shadowing.across_sun, frame.shadowing.over_sun, frame.shadowing.rising);
}

/// The distance within which half of the cells lie, each way: twice the casters' geometric mean.
float scale_of(Uints ceiling) {
    return exp2(float(summed_octaves(ceiling)) / max(summed_casters(ceiling), 1) - octave_bias + 1);
}

ivec2 cell_at(vec2 place, float scale) {
    return clamp(ivec2((1 + place / (abs(place) + scale)) * (ceiling_side / 2)), 0, int(ceiling_side) - 1);
}

/// Where a cell of the finest level starts.
vec2 start_of(ivec2 cell, float scale) {
    vec2 share = vec2(cell) / (ceiling_side / 2) - 1;
    return scale * share / max(1 - abs(share), 1e-20);
}

uint word_of(uint level, ivec2 cell) {
    uint side = ceiling_side >> level;
    return ceiling_counters + (ceiling_side * ceiling_side - side * side) * 4 / 3 + cell.y * side + cell.x;
}

/// In the order of the heights, and above 0, which is where there is no caster.
uint key_of(float height) {
    uint bits = floatBitsToUint(height);
    return height < 0 ? ~bits : bits | 1u << 31;
}

float height_of(uint key) {
    return uintBitsToFloat(key >> 31 != 0 ? key & ~(1u << 31) : ~key);
}

/// How far a ray from a point runs before it is above the ceiling; 0 if it starts there.
float distance_to(Uints ceiling, vec3 point) {
    vec3 place = point * ceiling_axes();
    ivec2 cell = cell_at(place.xy, scale_of(ceiling));
    uint highest = 0;
    [[unroll]] for (uint level = 0; level < ceiling_levels; ++level)
        highest = max(highest, ceiling.at[word_of(level, cell >> level)]);
    if (key_of(place.z) > highest) return 0;
    // The margin is for a caster whose top is its box's.
    float rise = height_of(highest) - place.z;
    return (1.01 * rise + 1e-4 * length(point)) / dot(frame.shadowing.rising, frame.to_sun);
}
