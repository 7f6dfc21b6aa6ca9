// Writes something of each sample of the targets, for the CPU to read.
#version 460

#include "export.glsl"
#include "plane.glsl"
#include "targets.glsl"

/// The hardware tells only a triangle's first corner. Of the few that start there, this is the nearest to the sample.
uint find_triangle(uint corner_id, vec2 position, float depth) {
    Ray ray = ray_through(position);
    vec3 point = point_along(ray, distance_at(depth));
    uint first_id = corner_id >> triangle_bits << triangle_bits;
    PlacedTriangle triangle = triangle_of(first_id);
    uint nearest = first_id;
    float least = 1e38;
    for (uint index = 0; index < triangle_count(triangle.meshlet); ++index) {
        triangle.corners = unpack_corners(frame.triangles.at[triangle.meshlet.first_triangle + index]);
        if (triangle.corners.x != corner_id - first_id) continue;
        Plane plane = plane_of(triangle);
        vec3 apart = abs(point_at(plane, weights_at(plane, ray)) - point);
        float distance = apart.x + apart.y + apart.z;
        if (distance < least) nearest = first_id + index;
        least = min(least, distance);
    }
    return nearest;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.extent))) return;

    for (int i = 0; i < samples; ++i) {
        float depth = texelFetch(depth_target, pixel, i).r;
        uint id = packUnorm4x8(texelFetch(number_target, pixel, i));
        if (pass.what == export_surface && id != none)
            id = find_triangle(id, pixel * steps_per_pixel + sample_offset(i), depth);
        export_sample(index_of_sample(pixel, i), floatBitsToUint(depth), id);
    }
}
