// The ray from a surface to the sun.
#include "ceiling.glsl"
#include "plane.glsl"
#include "sun_ray.glsl"

layout(constant_id = has_ceilings_id) const bool has_ceilings = true;

/// No ray starts farther out, or runs farther. It is well past any instance's origin, and it keeps what a driver
/// multiplies in a mesh's space from overflowing.
const float farthest = 1e12;

/// How far off a triangle a ray must start so as not to meet it.
///
/// Both the point and the ray's way back into the mesh's space round about eight times, in terms as large as |M| |v|
/// plus the camera's offset from its anchor. Only the part of that along the normal can put the point behind.
float clearance(PlacedTriangle triangle, vec3 normal) {
    const float relative_error = 16.0 / (1 << 23);
    vec3 largest = vec3(0);
    [[unroll]] for (uint i = 0; i < 3; ++i)
        largest = max(largest, abs(vertex_of(triangle, i).position));
    mat3x4 m = triangle.instance.relative_from_mesh;
    vec3 magnitude = vec4(largest, 1) * mat3x4(abs(m[0]), abs(m[1]), abs(m[2])) + abs(frame.origin_offset);
    // A turned mesh mixes the axes, so no component counts for less than a small share of the rest.
    return relative_error * dot(magnitude, max(abs(normal), 1.0 / 16));
}

/// What a section cuts away casts no shadow.
float distance_to_section(vec3 point) {
    vec4 plane = frame.section;
    float rate = dot(plane.xyz, frame.to_sun);
    return sectioned && rate > 0 ? clamp(-dot(plane, vec4(point, 1)) / rate, 0, farthest) : farthest;
}

/// An instance that has a proxy lies half inside it, so proxies cast no shadow on such instances.
uint casters_for(uint id) {
    if (frame.shadowing.uses_proxies == 0) return casts_as_itself;
    uint mesh = frame.instances.at[slot_of(frame.owners.at[id >> triangle_bits])].mesh;
    return casts_as_itself | (frame.shadowing.casters.at[mesh].proxy == none ? casts_by_proxy : 0);
}

/// Sets a ray's start, reaches and casters. False, with the ray untouched, if the surface faces away from the sun.
bool aim(uint id, Ray view, inout SunRay ray) {
    PlacedTriangle triangle = triangle_of(id);
    Plane plane = plane_of(triangle);
    vec3 normal = direction_of(plane.normal, vec3(0));
    normal = dot(normal, view.direction) > 0 ? -normal : normal;
    if (dot(normal, frame.to_sun) <= 0) return false;

    vec3 point = point_at(plane, weights_at(plane, view)) + normal * clearance(triangle, normal);
    ray.start = point + frame.origin_offset;
    if (!all(lessThan(abs(ray.start), vec3(farthest)))) return true;
    [[unroll]] for (uint set = 0; set < caster_set_count; ++set) {
        CasterSet casters = frame.shadowing.sets[set];
        if (casters.structure == uvec2(0)) continue;
        ray.reaches[set] = distance_to_section(point);
        if (has_ceilings) ray.reaches[set] = min(distance_to(casters.ceiling, ray.start), ray.reaches[set]);
    }
    ray.casters = casters_for(id);
    return true;
}
