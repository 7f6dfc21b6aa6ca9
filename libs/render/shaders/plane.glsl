// Where a ray through the image meets a triangle.
#include "geometry.glsl"
#include "rays.glsl"

/// A triangle's plane, relative to the camera.
struct Plane {
    vec3 corner;
    /// To the second corner and the third.
    mat2x3 edges;
    /// Their cross product.
    vec3 normal;
};

Plane plane_of(PlacedTriangle triangle) {
    vec3 first = vertex_of(triangle, 0).position;
    Plane plane;
    plane.corner = to_relative(triangle.instance.relative_from_mesh, first);
    plane.edges = mat3(transpose(triangle.instance.relative_from_mesh)) *
                  mat2x3(vertex_of(triangle, 1).position - first, vertex_of(triangle, 2).position - first);
    plane.normal = cross(plane.edges[0], plane.edges[1]);
    return plane;
}

vec3 point_at(Plane plane, vec3 weights) {
    return plane.corner + plane.edges * weights.yz;
}

/// The corners' weights where a ray meets the plane. Snapping can put a sample just outside the true triangle, so they
/// are held inside it.
vec3 weights_at(Plane plane, Ray ray) {
    vec3 across = cross(ray.origin - plane.corner, ray.direction);
    vec2 weights = vec2(-dot(across, plane.edges[1]), dot(across, plane.edges[0])) / dot(ray.direction, plane.normal);
    weights = mix(clamp(weights, 0, 1), vec2(0), isnan(weights));
    weights /= max(weights.x + weights.y, 1);
    return vec3(1 - weights.x - weights.y, weights);
}
