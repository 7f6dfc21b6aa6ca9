// A ceiling is a map, seen from the sun, of the greatest height of any caster's box. A ray only rises, so one that
// starts above the ceiling meets nothing, and need not be traced. That spares most rays from open, level ground.
//
// Cells grow with their distance from the middle of the casters, so that a fixed number of them cover all of space. A
// large box goes in a coarse level, and a point looks at every level.
#include "frame.glsl"

#define placed_casters(ceiling) ceiling.at[ceiling_count_word]

/// Across the sun's rays in x and y, and height in z.
mat3 ceiling_axes() {
    return mat3(frame.shadowing.across_sun, frame.shadowing.over_sun, frame.shadowing.rising);
}

struct Grid {
    vec2 centre;
    /// The distance from the centre within which half of the cells lie.
    vec2 scale;
};

Grid grid_of(Uints ceiling) {
    return Grid(uintBitsToFloat(uvec2(ceiling.at[ceiling_centre_word], ceiling.at[ceiling_centre_word + 1])),
                uintBitsToFloat(uvec2(ceiling.at[ceiling_scale_word], ceiling.at[ceiling_scale_word + 1])));
}

ivec2 cell_at(vec2 place, Grid grid) {
    // A huge caster's padding is infinite.
    vec2 offset = clamp(place - grid.centre, -1e30, 1e30);
    return clamp(ivec2((1 + offset / (abs(offset) + grid.scale)) * (ceiling_side / 2)), 0, int(ceiling_side) - 1);
}

/// Where a cell of the finest level starts.
vec2 start_of(ivec2 cell, Grid grid) {
    vec2 share = vec2(cell) / (ceiling_side / 2) - 1;
    return grid.centre + grid.scale * share / max(1 - abs(share), 1e-20);
}

uint word_of(uint level, ivec2 cell) {
    uint side = ceiling_side >> level;
    return ceiling_header_words + (ceiling_side * ceiling_side - side * side) * 4 / 3 + cell.y * side + cell.x;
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
    ivec2 cell = cell_at(place.xy, grid_of(ceiling));
    uint highest = 0;
    [[unroll]] for (uint level = 0; level < ceiling_levels; ++level)
        highest = max(highest, ceiling.at[word_of(level, cell >> level)]);
    if (key_of(place.z) > highest) return 0;
    // The margin is for a caster whose top is its box's.
    float rise = height_of(highest) - place.z;
    return (1.01 * rise + 1e-4 * length(point)) / dot(frame.shadowing.rising, frame.to_sun);
}
