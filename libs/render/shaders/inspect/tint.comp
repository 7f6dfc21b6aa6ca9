// Replaces each pixel's colour with one that says what was drawn there, how many lights it tries, or what the depth
// pyramid holds.
#version 460

#include "inspection.glsl"
#include "lights/froxels.glsl"

layout(local_size_x = shade_tile_width, local_size_y = shade_tile_height) in;

vec3 hue(float turns) {
    return 0.55 + 0.4 * cos(6.2831853 * (turns + vec3(0, 2, 1) / 3));
}

/// Neighbouring numbers get unlike colours.
vec3 colour_for(uint number) {
    uint mixed = (number ^ number >> 15) * 0x9E3779B1u;
    mixed = (mixed ^ mixed >> 13) * 0x85EBCA6Bu;
    return hue(float(mixed >> 16) / 65536) * mix(0.65, 1, float(mixed >> 8 & 0xFF) / 255);
}

vec3 colour_of_depth(float depth) {
    // With perspective, a turn of the hues is a sixteenfold distance.
    bool has_perspective = frame.ray_direction.across != vec3(0);
    return depth == 0 ? vec3(0) : hue(has_perspective ? log2(depth) / 4 : depth * 8);
}

/// From blue for one light to red for 32 or more, and black for none.
vec3 colour_of_light_count(uvec2 pixel) {
    float depth = uintBitsToFloat(inspection.depths.at[index_of_sample(pixel, 0)]);
    if (depth == 0 || lighting.light_count == 0) return vec3(0);
    LightWalk walk = lights_about(pixel * steps_per_pixel + sample_offset(0), distance_at(depth));
    uint count = 0;
    for (uint light; count < 32 && take_light(walk, light);) ++count;
    return count == 0 ? vec3(0) : hue(mix(2.0 / 3, 0, log2(count) / 5));
}

vec3 colour_of_sample(uint id) {
    uint number = id >> triangle_bits;
    if (inspection.show == show_phase) return phases_of_meshlet(number) == 1 ? vec3(0.35, 0.8, 0.4) : vec3(1, 0.5, 0.1);
    if (inspection.show == show_instance) return colour_for(slot_of(frame.owners.at[number]));
    if (inspection.show == show_meshlet) return colour_for(number);
    return colour_for(id);
}

vec3 tinted(uvec2 pixel) {
    if (inspection.show == show_light_count) return colour_of_light_count(pixel);
    if (inspection.show == show_pyramid) {
        if (inspection.pyramid_width == 0) return vec3(0);
        uvec2 texel = pixel / inspection.pyramid_texel_pixels;
        return colour_of_depth(
            uintBitsToFloat(inspection.pyramid_texels.at[texel.y * inspection.pyramid_width + texel.x]));
    }
    // Some of the lit image's brightness keeps the shapes readable.
    vec3 lit = unpackUnorm4x8(frame.colour.at[index_of_pixel(pixel)]).rgb;
    float brightness = mix(0.45, 1.1, dot(lit, vec3(0.3, 0.5, 0.2)));
    vec3 sum = vec3(0);
    for (uint i = 0; i < samples; ++i) {
        uint id = frame.surfaces.at[index_of_sample(pixel, i)];
        sum += id == none ? lit : colour_of_sample(id) * brightness;
    }
    return sum / samples;
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (all(lessThan(pixel, frame.extent)))
        frame.colour.at[index_of_pixel(pixel)] = packUnorm4x8(vec4(tinted(pixel), 1));
}
