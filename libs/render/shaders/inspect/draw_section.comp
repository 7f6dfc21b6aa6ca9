// Outlines where the section cuts each triangle. A lane a placed meshlet, culled or not: seen from above, a wall has no
// area, and yet is what a plan is for.
#version 460

#include "lines.glsl"

bool is_crossed(vec4 plane, vec3 low, vec3 high) {
    return abs(dot(plane, vec4((low + high) / 2, 1))) <= dot(abs(plane.xyz), high - low) * 0.501;
}

/// Owners are in slot order.
uint first_number_of(uint slot) {
    uint first = 0;
    for (uint end = frame.placed_meshlets; first < end;) {
        uint middle = (first + end) / 2;
        if (slot_of(frame.owners.at[middle]) < slot) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

void outline_triangle(mat3 corners, vec4 plane, mat3x4 transform) {
    vec3 sides = plane.xyz * corners + plane.w;
    bvec3 is_cut = greaterThan(sides, vec3(0));
    if (all(is_cut) || !any(is_cut)) return;
    // Turn the corner that is alone on its side to the front.
    for (uint turn = 0; turn < 2 && sides.y > 0 != sides.z > 0; ++turn) {
        corners = mat3(corners[1], corners[2], corners[0]);
        sides = sides.yzx;
    }
    vec2 shares = sides.x / (sides.x - sides.yz);
    draw_line(Pen(vec3(0.08), true, false), to_relative(transform, mix(corners[0], corners[1], shares.x)),
              to_relative(transform, mix(corners[0], corners[2], shares.y)));
}

/// Building models hold their rooms' volumes and their openings as surfaces that cannot be seen.
bool is_outlined(uint material) {
    return !has_flag(material, alpha_flag) || frame.materials.at[material].alpha > 0;
}

void outline_meshlet(uint number) {
    uint slot = slot_of(frame.owners.at[number]);
    Instance instance = frame.instances.at[slot];
    if (!is_in_image(instance)) return;
    mat3x4 transform = relative_from_mesh_of(instance);
    vec4 plane = transform * frame.section.xyz + vec4(0, 0, 0, frame.section.w);
    Mesh mesh = frame.meshes.at[instance.mesh];
    if (!is_crossed(plane, mesh.bounds_min, mesh.bounds_max)) return;

    Meshlet meshlet = frame.meshlets.at[mesh.first_meshlet + number - first_number_of(slot)];
    uint material = instance.material == none ? meshlet.material : instance.material;
    if (!is_crossed(plane, meshlet.bounds_min, meshlet.bounds_max) || !is_outlined(material)) return;
    for (uint triangle = 0; triangle < triangle_count(meshlet); ++triangle) {
        uvec3 vertices = meshlet.first_vertex + unpack_corners(frame.triangles.at[meshlet.first_triangle + triangle]);
        outline_triangle(mat3(frame.vertices.at[vertices.x].position, frame.vertices.at[vertices.y].position,
                              frame.vertices.at[vertices.z].position),
                         plane, transform);
    }
}

void main() {
    for (uint number = gl_GlobalInvocationID.x; number < frame.placed_meshlets; number += lane_count()) {
        outline_meshlet(number);
    }
}
