// Lists each froxel's lights: those in all three of its strips that come near its axis. A lane a froxel.
#version 460

#include "froxels.glsl"

layout(local_size_x = froxel_slices) in;

/// The points within a radius of part of a ray.
struct Capsule {
    Ray ray;
    vec2 distances;
    float radius;
};

Capsule around(uvec3 froxel) {
    vec2 corner = vec2(froxel.xy * lighting.tile_pixels * steps_per_pixel);
    float side = lighting.tile_pixels * steps_per_pixel;
    Capsule capsule =
        Capsule(ray_through(corner + side / 2), vec2(slice_start(froxel.z), slice_start(froxel.z + 1)), 0);
    // The image's axes are at right angles, so all four corners are as far from the centre.
    float far = capsule.distances.y;
    capsule.radius = distance(point_along(capsule.ray, far), point_along(ray_through(corner), far));
    return capsule;
}

bool may_reach(Light light, Capsule capsule) {
    Ray ray = capsule.ray;
    float along = dot(light.position - ray.origin, ray.direction) / dot(ray.direction, ray.direction);
    vec3 nearest = point_along(ray, clamp(along, capsule.distances.x, capsule.distances.y));
    return light.range == directional || !(distance(light.position, nearest) > padded_range(light) + capsule.radius);
}

void main() {
    uvec3 froxel = uvec3(gl_WorkGroupID.xy, gl_LocalInvocationIndex);
    Capsule capsule = around(froxel);
    uint list = list_of(froxel);
    uint count = 0;
    LightWalk walk = through_strips(froxel);
    for (uint light; count < froxel_list_words && take_light(walk, light);) {
        if (froxel.z + 1 < froxel_slices && !may_reach(lighting.lights.at[light], capsule)) continue;
        if (++count < froxel_list_words) lighting.lists.at[list + count] = light;
    }
    lighting.lists.at[list] = count;
}
