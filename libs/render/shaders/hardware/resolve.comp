// Tonemaps each sample of the lit pass, or of the background, and averages them.
#version 460

#include "lighting.glsl"
#include "rays.glsl"
#include "targets.glsl"
#include "tonemap.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.extent))) return;

    vec3 behind = background(normalize(ray_through((pixel + 0.5) * steps_per_pixel).direction));
    vec3 colour = vec3(0);
    [[unroll]] for (int i = 0; i < samples; ++i) {
        bool is_empty = texelFetch(depth_target, pixel, i).r == 0;
        colour += tonemap(is_empty ? behind : texelFetch(radiance_target, pixel, i).rgb) / samples;
    }
    store_pixel(pixel, colour);
}
