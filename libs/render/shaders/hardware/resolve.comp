// Tonemaps and averages the samples of the lit pass, or of the background, as they show through the blended layers.
#version 460

#include "blend/veil.glsl"
#include "lighting.glsl"
#include "rays.glsl"
#include "targets.glsl"
#include "tonemap.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.extent))) return;

    vec3 behind = tonemap(background(normalize(ray_through((pixel + 0.5) * steps_per_pixel).direction)));
    Veil veil = veil_over(pixel);
    vec3 colour = veil.colour;
    [[unroll]] for (int i = 0; i < samples; ++i) {
        bool is_empty = texelFetch(depth_target, pixel, i).r == 0;
        colour += (is_empty ? behind : display(texelFetch(lit_target, pixel, i))) * (veil.clearness[i] / samples);
    }
    store_pixel(pixel, colour);
}
