// What the fragment shaders share. Those of a MASKED pass keep only the samples where the surface is solid, and must
// agree on them to the bit.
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
    // One bin holds both kinds of material, so the pipeline culls no face.
    bool is_shown = gl_FrontFacing || has_flag(material, double_sided_flag);
    float cutoff = frame.materials.at[material].alpha_cutoff;
    int solid = 0;
    [[unroll]] for (uint i = 0; i < samples; ++i) {
        precise vec2 place = central.place + combine(central.steps, vec2(sample_offset(i)) / steps_per_pixel - 0.5);
        Lookup lookup = Lookup(central.word, place, central.steps);
        solid |= int(is_shown && is_solid(lookup, max(colour.a, 0) * frame.materials.at[material].alpha, cutoff)) << i;
    }
    gl_SampleMask[0] = solid;
#endif
}
