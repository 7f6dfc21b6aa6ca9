// Recovers the surface that a sample of the visibility buffer names, by meeting its triangle with the sample's ray.
#include "plane.glsl"
#include "shading.glsl"

/// How the point where the ray meets the plane moves with the pixel: as the ray does, less a slide along the ray.
mat2x3 position_gradient_at(Plane plane, Ray ray, vec3 point) {
    float distance = distance_of(point);
    vec2 per_pixel = 2 / vec2(frame.extent);
    mat2x3 moves = mat2x3((frame.ray_origin.across + distance * frame.ray_direction.across) * per_pixel.x,
                          (frame.ray_origin.down + distance * frame.ray_direction.down) * per_pixel.y);
    return moves - outerProduct(ray.direction, plane.normal * moves / dot(plane.normal, ray.direction));
}

void add_mapping(inout Surface surface, Mapping a, Mapping b, Mapping c, Plane plane, Ray ray, vec3 weights) {
    surface.mapping.uvs = a.uvs + mat2x4(b.uvs - a.uvs, c.uvs - a.uvs) * weights.yz;
    surface.mapping.tangent = mat3x4(a.tangent, b.tangent, c.tangent) * weights;
    surface.mapping.colour = a.colour + mat2x4(b.colour - a.colour, c.colour - a.colour) * weights.yz;
    surface.position_gradient = position_gradient_at(plane, ray, point_at(plane, weights));

    // The rows that take a step in the plane to the change in the second and third weights.
    vec3 unit = direction_of(plane.normal, vec3(0));
    mat3x2 dual = transpose(mat2x3(cross(plane.edges[1], unit), cross(unit, plane.edges[0]))) / dot(unit, plane.normal);
    surface.uv_gradient = mat2x4(b.uvs - a.uvs, c.uvs - a.uvs) * (dual * surface.position_gradient);
}

/// At a position in sub-pixel steps.
Surface surface_of(uint id, vec2 position, bool is_sunlit) {
    Ray ray = ray_through(position);
    PlacedTriangle triangle = triangle_of(id);
    KeptInstance instance = triangle.instance;
    Meshlet meshlet = triangle.meshlet;
    uvec3 corners = triangle.corners;
    Vertex a = vertex_of(triangle, 0);
    Vertex b = vertex_of(triangle, 1);
    Vertex c = vertex_of(triangle, 2);

    Plane plane = plane_of(triangle);

    Surface surface;
    surface.is_sunlit = is_sunlit;
    surface.position = position;
    surface.material = triangle.material;
    surface.to_eye = -normalize(ray.direction);
    surface.face_normal = instance.mirrored != 0 ? -plane.normal : plane.normal;
    // Of a single-sided triangle the rasteriser saw the front, even if it is so nearly edge-on that the ray disagrees.
    bool sees_back = has_flag(triangle.material, double_sided_flag) && dot(surface.face_normal, ray.direction) > 0;
    surface.side = sees_back ? -1 : 1;
    surface.normal = vec3(0);
    if (has_lights) surface.distance = distance_of(point_at(plane, weights_at(plane, ray)));
    if (!textured && a.normal == no_direction && b.normal == no_direction && c.normal == no_direction) return surface;

    Turning turning = turning_of(instance);
    vec3 weights = weights_at(plane, ray);
    mat3 normals = mat3(unpack_direction(a.normal), unpack_direction(b.normal), unpack_direction(c.normal));
    surface.normal = turn_normal(turning, normals * weights);
    if (textured) {
        add_mapping(surface, mapping_of(meshlet, corners.x, turning), mapping_of(meshlet, corners.y, turning),
                    mapping_of(meshlet, corners.z, turning), plane, ray, weights);
    }
    return surface;
}
