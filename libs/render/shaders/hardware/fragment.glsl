// What the fragment shaders share. Those of a MASKED pass keep only the samples where the surface is solid and not cut
// away, and must agree on them to the bit.
#include "textures.glsl"

#define VARYING in
#include "varyings.glsl"

/// What turns a varying's difference from the neighbouring pixel into its true gradient at this one. A varying times
/// 1/w is linear on the screen, as is 1/w, which makes the factor the neighbour's 1/w over this pixel's.
vec2 perspective_factors() {
    float own = gl_FragCoord.w;
    vec2 towards_neighbour = 1 - 2 * vec2(ivec2(gl_FragCoord.xy) & 1);
    precise vec2 factors = 1 + towards_neighbour * vec2(dFdxFine(own), dFdyFine(own)) / own;
    return factors;
}

mat2x4 uv_gradient() {
    vec2 factors = perspective_factors();
    return mat2x4(dFdxFine(central_uvs) * factors.x, dFdyFine(central_uvs) * factors.y);
}

void apply_mask() {
#ifdef MASKED
    Lookup central = lookup_of(material, base_colour_role, central_uvs, uv_gradient());
    vec2 depth_gradient = vec2(dFdxFine(gl_FragCoord.z), dFdyFine(gl_FragCoord.z));
    // One bin holds both kinds of material, so the pipeline culls no face.
    bool is_shown = gl_FrontFacing || has_flag(material, double_sided_flag);
    float cutoff = frame.materials.at[material].alpha_cutoff;
    precise vec2 clearing = vec2(dFdxFine(central_clearness), dFdyFine(central_clearness)) * perspective_factors();
    int solid = 0;
    [[unroll]] for (uint i = 0; i < samples; ++i) {
        vec2 offset = vec2(sample_offset(i)) / steps_per_pixel - 0.5;
        precise vec2 place = central.place + combine(central.steps, offset);
        precise float depth = gl_FragCoord.z + depth_gradient.x * offset.x + depth_gradient.y * offset.y;
        precise float clearness = central_clearness + clearing.x * offset.x + clearing.y * offset.y;
        precise float alpha = (1 - clearness) * frame.materials.at[material].alpha;
        bool is_there = cutoff == 0 || is_solid(Lookup(central.word, place, central.steps), alpha, cutoff);
        solid |= int(is_shown && is_there && !is_cut_away((gl_FragCoord.xy + offset) * steps_per_pixel, depth)) << i;
    }
    gl_SampleMask[0] = solid;
#endif
}
