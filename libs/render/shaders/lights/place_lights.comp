// Measures each light from the camera, and marks it in the strips that it may reach. A workgroup takes as many lights
// as a word has bits, so it writes whole words.
#version 460

#include "froxels.glsl"

layout(local_size_x = linear_workgroup_size) in;

/// A centre and a radius.
shared vec4 spheres[32];

vec4 place_light(uint index) {
    if (index >= lighting.light_count) return vec4(0, 0, 0, -largest_float);
    AnchoredLight anchored = lighting.anchored.at[index];
    Light light = anchored.light;
    light.position = relative_to(frame.origin_anchor, frame.origin_offset, light.position, anchored.anchor);
    lighting.lights.at[index] = light;
    return vec4(light.position, light.range == directional ? largest_float
                                : light.range == 0         ? -largest_float
                                                           : padded_range(light));
}

/// The plane of the rays at one side of a tile, facing the way in which that axis of the image runs.
vec4 side_plane(uint axis, uint tile) {
    mat4 rows = transpose(frame.clip_from_relative);
    float place = 2.0 * tile * lighting.tile_pixels / frame.extent[axis] - 1;
    vec4 plane = (axis == 0 ? rows[0] : rows[1]) - place * rows[3];
    return plane / length(plane.xyz);
}

vec4 slice_plane(uint slice) {
    if (slice == froxel_slices) return vec4(0, 0, 0, -1);
    return vec4(frame.forward, -dot(frame.forward, frame.ray_origin.centre) - slice_start(slice));
}

/// The two planes that a strip lies between, facing in.
mat2x4 sides_of(uint strip) {
    uvec3 firsts = strips_of(uvec3(0));
    if (strip >= firsts.z) return mat2x4(slice_plane(strip - firsts.z), -slice_plane(strip - firsts.z + 1));
    uint axis = uint(strip >= firsts.y);
    uint tile = strip - axis * firsts.y;
    return mat2x4(side_plane(axis, tile), -side_plane(axis, tile + 1));
}

void main() {
    uint word = gl_WorkGroupID.x;
    uint lane = gl_LocalInvocationIndex;
    if (lane < 32) spheres[lane] = place_light(32 * word + lane);
    barrier();
    if (lighting.tile_pixels == 0) return;

    for (uint strip = lane; strip < strips_of(uvec3(froxel_slices)).z; strip += linear_workgroup_size) {
        mat2x4 sides = sides_of(strip);
        uint bits = 0;
        for (uint bit = 0; bit < 32; ++bit) {
            vec2 inside = vec4(spheres[bit].xyz, 1) * sides;
            bits |= uint(min(inside.x, inside.y) >= -spheres[bit].w) << bit;
        }
        light_word(strip, word) = bits;
    }
}
