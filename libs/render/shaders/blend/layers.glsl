// A blended triangle's part in the lane's pixel, and the two ways of adding it to the pixel's veil.
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

#include "compute/surface.glsl"
#include "pieces.glsl"
#include "veil.glsl"

/// From the top: the rank of its depth, the triangle's id, and a bit for each sample. The greater is in front.
#define Layer uint64_t

Layer layer_of(float depth, uint id, uint covered) {
    return Layer(rank_of(depth)) << 36 | Layer(id) << 4 | covered;
}

uint rank_of(Layer layer) {
    return uint(layer >> 36);
}

uint samples_of(Layer layer) {
    return uint(layer) & 0xF;
}

/// `value` for each of the layer's samples, and 0 for the others.
vec4 on_samples(Layer layer, float value) {
    return vec4(uvec4(samples_of(layer)) >> uvec4(0, 1, 2, 3) & 1) * value;
}

vec4 colour_of(Layer layer) {
    vec2 position = centroid_of(gl_GlobalInvocationID.xy, samples_of(layer));
    float alpha;
    vec4 shaded = shade(surface_of(uint(layer >> 4), position, true), true, alpha);
    return vec4(display(shaded), alpha);
}

/// The layer is behind all that the veil has.
void add_layer(inout Veil veil, Layer layer) {
    vec4 colour = colour_of(layer);
    veil.colour += colour.rgb * (colour.a * share_of(samples_of(layer), veil.clearness));
    veil.clearness *= 1 - on_samples(layer, colour.a);
}

/// Layers taken together in no order. They are in fixed point, where sums do not depend on it.
struct Sums {
    /// Colour times weight, and weight.
    uvec4 weighted;
    /// For each sample, how many times the layers halve what is behind them.
    uvec4 halvings;
};

const Sums no_sums = Sums(uvec4(0), uvec4(0));
const float fixed_point_one = 1 << 16;

void add_saturating(inout uvec4 sums, vec4 values) {
    sums = min(sums + uvec4(values * fixed_point_one + 0.5), 1u << 31);
}

void add_to_sums(inout Sums sums, Layer layer) {
    vec4 colour = colour_of(layer);
    add_saturating(sums.weighted, vec4(colour.rgb, 1) * (colour.a * share_of(samples_of(layer), vec4(1))));
    add_saturating(sums.halvings, on_samples(layer, max(-log2(max(1 - colour.a, 1 / fixed_point_one)), 0)));
}

/// They hide just as much as they would in order, and show their mean colour.
void add_sums(inout Veil veil, Sums sums) {
    vec4 clearness = veil.clearness * exp2(-vec4(sums.halvings) / fixed_point_one);
    veil.colour += vec3(sums.weighted.rgb) / max(sums.weighted.a, 1) * share_of(~0u, veil.clearness - clearness);
    veil.clearness = clearness;
}
