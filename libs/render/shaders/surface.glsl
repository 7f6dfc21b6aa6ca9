// Recovers the surface that a sample of the visibility buffer names.
#include "frame.glsl"
#include "geometry.glsl"

struct Ray {
    vec3 origin;
    /// Of unit length.
    vec3 direction;
};

struct Surface {
    uint material;
    /// Of unit length, on the side that the ray sees.
    vec3 normal;
};

vec3 unpack_normal(uint bits) {
    vec2 folded = unpackSnorm2x16(bits);
    float z = 1 - abs(folded.x) - abs(folded.y);
    vec2 unfolded = folded + mix(vec2(z), vec2(-z), lessThan(folded, vec2(0)));
    return normalize(vec3(z < 0 ? unfolded : folded, z));
}

float largest_of(vec3 v) {
    return max(max(abs(v.x), abs(v.y)), abs(v.z));
}

/// Scaling first keeps the squares of a tiny or huge vector in range. `otherwise` stands in for no direction at all.
vec3 direction_of(vec3 v, vec3 otherwise) {
    float largest = largest_of(v);
    return largest > 1e-36 && largest < 1e36 ? normalize(v / largest) : otherwise;
}

/// The weights of the second and third corners where a ray meets a triangle's plane. Snapping can put a sample just
/// outside the true triangle, so they are held inside it.
vec2 weights_at(Ray ray, vec3 corner, vec3 edge_b, vec3 edge_c) {
    vec3 across = cross(ray.origin - corner, ray.direction);
    vec2 weights = vec2(dot(across, edge_c), -dot(across, edge_b)) / dot(ray.direction, cross(edge_c, edge_b));
    weights = mix(clamp(weights, 0, 1), vec2(0), isnan(weights));
    return weights / max(weights.x + weights.y, 1);
}

/// Normals follow the cofactor matrix, which unlike the inverse exists for a transform that flattens.
vec3 transform_normal(mat3 linear, vec3 normal) {
    mat3 m = linear / largest_of(vec3(largest_of(linear[0]), largest_of(linear[1]), largest_of(linear[2])));
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal;
}

Surface surface_of(uint id, Ray ray) {
    uint number = id >> triangle_bits;
    Record record = record_of(number, frame.owners.at[number], frame.kept_instances, Meshlets(frame.meshlets));
    Meshlet meshlet = frame.meshlets.at[record.meshlet];
    uint triangle = id & (1u << triangle_bits) - 1;
    uvec3 corners = unpack_corners(frame.triangles.at[meshlet.first_triangle + triangle]) + meshlet.first_vertex;
    Vertex a = frame.vertices.at[corners.x];
    Vertex b = frame.vertices.at[corners.y];
    Vertex c = frame.vertices.at[corners.z];

    mat3x4 transform = frame.kept_instances.at[record.slot].relative_from_mesh;
    mat3 linear = mat3(transpose(transform));
    vec3 edge_b = linear * (b.position - a.position);
    vec3 edge_c = linear * (c.position - a.position);
    vec3 face_normal = direction_of(cross(edge_b, edge_c), -ray.direction);
    float side_seen = dot(face_normal, ray.direction) > 0 ? -1 : 1;
    if (a.normal == flat_normal || b.normal == flat_normal || c.normal == flat_normal) {
        return Surface(record.material, side_seen * face_normal);
    }

    // A mirror turns round both the face's normal and the cofactor matrix. Of a single-sided triangle the rasteriser
    // saw the front, even if it is so nearly edge-on that the ray disagrees.
    if (frame.material_bins.at[record.material] == single_sided_bin) {
        side_seen = frame.kept_instances.at[record.slot].mirrored != 0 ? -1 : 1;
    }
    vec2 weights = weights_at(ray, to_relative(transform, a.position), edge_b, edge_c);
    vec3 normal = unpack_normal(a.normal) * (1 - weights.x - weights.y) + unpack_normal(b.normal) * weights.x +
                  unpack_normal(c.normal) * weights.y;
    return Surface(record.material, side_seen * direction_of(transform_normal(linear, normal), face_normal));
}
