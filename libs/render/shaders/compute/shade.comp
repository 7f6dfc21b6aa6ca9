// Turns the visibility buffer into colour: a lane a pixel, and each of its triangles shaded once.
#version 460

#include "blend/veil.glsl"
#include "surface.glsl"

layout(local_size_x = shade_tile_width, local_size_y = shade_tile_height) in;

vec3 colour_of(uint id, Ray ray) {
    return id == none ? tonemap(background(normalize(ray.direction))) : shade(surface_of(id, ray), false).rgb;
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

    // A triangle is shaded at the centroid of its samples. Tonemapping each before they are averaged keeps the edges of
    // highlights smooth.
    Veil veil = veil_over(pixel);
    vec3 colour = veil.colour;
    for (uint waiting = (1u << samples) - 1; waiting != 0;) {
        uint first = findLSB(waiting);
        uint id = first == 0 ? ids.x : first == 1 ? ids.y : first == 2 ? ids.z : ids.w;
        uint covered = 0;
        [[unroll]] for (uint i = 0; i < samples; ++i)
            covered |= uint(ids[i] == id) << i;
        waiting &= ~covered;
        colour += colour_of(id, ray_through(centroid_of(pixel, covered))) * share_of(covered, veil.clearness);
    }
    store_pixel(pixel, colour);
}
