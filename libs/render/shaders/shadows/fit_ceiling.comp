// Centres a ceiling on its casters, and scales it so that half of them lie in the middle third of its cells, each way.
// One workgroup takes the quartiles of a sample of them. Any result is right, and a good one spares rays.
#version 460

#include "casters.glsl"

shared vec2 places[linear_workgroup_size];
shared float quartiles[2][4];

/// Lanes take opposite corners of boxes, so that a few large casters have a spread too.
vec2 sampled_place(uint lane) {
    PlacedCaster caster = PlacedCasters(pass.target).at[lane * placed_casters(pass.ceiling) / linear_workgroup_size];
    if (!casts(caster)) return vec2(0);
    Box box = box_of(caster);
    vec2 place = box.centre.xy + reach_of(box).xy * (lane % 2 == 0 ? 1 : -1);
    return mix(vec2(0), place, lessThan(abs(place), vec2(1e15)));
}

void main() {
    const uint quarter = linear_workgroup_size / 4;
    uint lane = gl_LocalInvocationIndex;
    vec2 place = places[lane] = sampled_place(lane);
    barrier();
    for (uint axis = 0; axis < 2; ++axis) {
        uint rank = 0;
        for (uint other = 0; other < linear_workgroup_size; ++other)
            rank += uint(other < lane ? places[other][axis] <= place[axis] : places[other][axis] < place[axis]);
        if (rank % quarter == 0) quartiles[axis][rank / quarter] = place[axis];
    }
    barrier();
    if (lane >= 2) return;
    float centre = 0.5 * (quartiles[lane][1] + quartiles[lane][3]);
    float scale = max(2 * (quartiles[lane][3] - centre), 1e-4 * abs(centre) + 1e-10);
    pass.ceiling.at[ceiling_centre_word + lane] = floatBitsToUint(centre);
    pass.ceiling.at[ceiling_scale_word + lane] = floatBitsToUint(scale);
}
