// Queues a ray to the sun from each surface that a tile's pixels are shaded for. Until its ray meets something, a
// surface that faces the sun counts as sunlit. The surfaces are the visibility buffer's, unless they were EXPORTED.
//
// Lanes that trace together each pay for all the boxes that any of them enters. So the queue has no gaps, and a tile's
// rays are in the order of a Hilbert curve, any stretch of which is a compact patch of the image.
#version 460

#include "aim.glsl"
#include "pixel_surfaces.glsl"

const uint tile_lanes = ray_tile_side * ray_tile_side;
const uint tile_words = tile_lanes / 32;

layout(local_size_x = tile_lanes) in;

layout(push_constant, scalar) uniform Constants {
    uint first_row;
};

/// For each turn, a bit for each lane that has a ray.
shared uint has_ray[samples][tile_words];
shared uint first_in_queue;

uvec4 surfaces_of(uvec2 pixel) {
#ifdef EXPORTED
    uvec4 ids = uvec4(none);
    [[unroll]] for (uint i = 0; i < samples; ++i)
        ids[i] = frame.surfaces.at[index_of_sample(pixel, i)];
    return ids;
#else
    return visible_ids(pixel);
#endif
}

uvec2 along_curve(uint lane) {
    uvec2 place = uvec2(0);
    [[unroll]] for (uint side = 1; side < ray_tile_side; side *= 2) {
        uint quarter = lane / (side * side) % 4;
        place = quarter == 0 ? place.yx : quarter == 3 ? side - 1 - place.yx : place;
        place += side * uvec2(quarter >> 1, (quarter ^ quarter >> 1) & 1);
    }
    return place;
}

/// Every lane calls this, once in each turn. A ray that reaches nowhere is left out.
void enqueue(SunRay ray, uint turn) {
    uint own_word = gl_LocalInvocationIndex / 32;
    uint own_bit = 1u << gl_LocalInvocationIndex % 32;
    bool is_traced = any(greaterThan(ray.reaches, vec3(0)));
    if (is_traced) atomicOr(has_ray[turn][own_word], own_bit);
    barrier();
    uint place = bitCount(has_ray[turn][own_word] & own_bit - 1);
    uint total = 0;
    [[unroll]] for (uint word = 0; word < tile_words; ++word) {
        if (word == own_word) place += total;
        total += bitCount(has_ray[turn][word]);
    }
    if (gl_LocalInvocationIndex == 0 && total > 0) first_in_queue = atomicAdd(frame.shadowing.launch.at[0], total);
    barrier();
    if (is_traced) frame.shadowing.rays.at[first_in_queue + place] = pack_ray(ray);
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    if (lane < samples * tile_words) has_ray[lane / tile_words][lane % tile_words] = 0;
    barrier();

    uvec2 pixel = uvec2(0, first_row) + gl_WorkGroupID.xy * ray_tile_side + along_curve(lane);
    bool is_in_image = all(lessThan(pixel, frame.extent));
    uvec4 ids = is_in_image ? surfaces_of(pixel) : uvec4(none);
    uint waiting = (1u << samples) - 1;
    uint facing_sun = 0;
    for (uint turn = 0; turn < samples; ++turn) {
        SunRay ray = SunRay(vec3(0), vec3(0), 0, index_of_pixel(pixel), 0);
        uint id = none;
        if (waiting != 0) ray.covered = take_surface(ids, waiting, id);
        if (id != none && aim(id, ray_through(centroid_of(pixel, ray.covered)), ray)) facing_sun |= ray.covered;
        enqueue(ray, turn);
    }
    if (is_in_image) frame.shadowing.sunlit.at[index_of_pixel(pixel)] = facing_sun;
}
