// Turns the visibility buffer into colour: a lane a pixel, and each of its triangles shaded once.
#version 460

#include "surface.glsl"
#include "tonemap.glsl"

layout(local_size_x = shade_tile_width, local_size_y = shade_tile_height) in;

vec3 radiance_of(uint id, Ray ray) {
    return id == none ? background(normalize(ray.direction)) : shade(surface_of(id, ray));
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, frame.extent))) return;

    // No triangle has the id `none`: a meshlet's last is 123.
    uvec4 ids = uvec4(none);
    [[unroll]] for (uint i = 0; i < samples; ++i) {
        uvec2 id_and_depth = frame.visibility.at[index_of_sample(pixel, i)];
        if (id_and_depth.y != 0) ids[i] = id_and_depth.x;
    }

    // A triangle is shaded at the centroid of its samples, which lies inside it. Tonemapping each before they are
    // averaged keeps the edges of highlights smooth.
    vec3 colour = vec3(0);
    for (uint waiting = (1u << samples) - 1; waiting != 0;) {
        uint first = findLSB(waiting);
        uint id = first == 0 ? ids.x : first == 1 ? ids.y : first == 2 ? ids.z : ids.w;
        vec3 offsets_and_count = vec3(0);
        [[unroll]] for (uint i = 0; i < samples; ++i) {
            if (ids[i] != id) continue;
            offsets_and_count += vec3(sample_offset(i), 1);
            waiting &= ~(1u << i);
        }
        Ray ray = ray_through(vec2(pixel * steps_per_pixel) + offsets_and_count.xy / offsets_and_count.z);
        colour += tonemap(radiance_of(id, ray)) * (offsets_and_count.z / samples);
    }
    store_pixel(pixel, colour);
}
