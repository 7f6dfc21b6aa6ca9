// What a pixel's blended layers come to, which the pass that composites them leaves for the one that shades.
#include "frame.glsl"

/// Whether the frame has blended layers.
layout(constant_id = veiled_id) const bool veiled = false;

struct Veil {
    /// What the layers add to the pixel.
    vec3 colour;
    /// For each sample, the share of what is behind them that shows.
    vec4 clearness;
};

const Veil no_veil = Veil(vec3(0), vec4(1));

// Both passes have a workgroup for each tile.
#define tile_is_veiled frame.blending.veiled_tiles.at[gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x]

// A veil is colour and one sample's clearness in 16 bits each, and with four samples, all their clearness after that.
#define veil_part(pixel, part) frame.blending.veils.at[index_of_pixel(pixel) * min(samples, 2) + part]

uvec2 pack_fractions(vec4 fractions) {
    return uvec2(packUnorm2x16(fractions.xy), packUnorm2x16(fractions.zw));
}

void store_veil(uvec2 pixel, Veil veil) {
    veil_part(pixel, 0) = pack_fractions(vec4(veil.colour, veil.clearness.x));
    if (samples > 1) veil_part(pixel, 1) = pack_fractions(veil.clearness);
}

Veil veil_over(uvec2 pixel) {
    if (!veiled || tile_is_veiled == 0) return no_veil;
    vec4 first = unpack_fractions(veil_part(pixel, 0));
    if (samples == 1) return Veil(first.rgb, first.aaaa);
    return Veil(first.rgb, unpack_fractions(veil_part(pixel, 1)));
}
