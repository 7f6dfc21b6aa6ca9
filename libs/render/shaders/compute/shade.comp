// Turns the visibility buffer into colour: a lane a pixel, and each of its triangles shaded once.
#version 460

#include "blend/veil.glsl"
#include "pixel_surfaces.glsl"
#include "surface.glsl"

layout(local_size_x = shade_tile_width, local_size_y = shade_tile_height) in;

vec3 colour_of(uint id, uvec2 pixel, uint covered) {
    vec2 position = centroid_of(pixel, covered);
    if (id == none) return tonemap(background(normalize(ray_through(position).direction)));
    return display(shade_opaque(surface_of(id, position, is_sunlit(pixel, findLSB(covered)))));
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, frame.extent))) return;

    uvec4 ids = visible_ids(pixel);

    // A triangle is shaded at the centroid of its samples. Tonemapping each before they are averaged keeps the edges of
    // highlights smooth.
    Veil veil = veil_over(pixel);
    vec3 colour = veil.colour;
    for (uint waiting = (1u << samples) - 1; waiting != 0;) {
        uint id;
        uint covered = take_surface(ids, waiting, id);
        colour += colour_of(id, pixel, covered) * share_of(covered, veil.clearness);
    }
    store_pixel(pixel, colour);
}
