// Draws the box of each instance whose centre is in view, and that no phase drew. A lane an edge.
#version 460

#include "lines.glsl"

void draw_edge(uint slot, uint edge) {
    Instance instance = frame.instances.at[slot];
    if (!is_in_image(instance) || phases_of_slot(slot) != 0) return;
    Mesh mesh = frame.meshes.at[instance.mesh];
    mat3x4 transform = relative_from_mesh_of(instance);
    vec4 centre = to_clip(inspection.culled_clip_from_relative, transform, (mesh.bounds_min + mesh.bounds_max) / 2);
    if (mesh.meshlet_count == 0 || !all(lessThanEqual(abs(centre.xyz), centre.www))) return;

    // From the camera that culled them, all are hidden, so there they are drawn through everything.
    Pen pen = Pen(vec3(0.9, 0.15, 0.15), false, inspection.is_frozen != 0);
    uvec2 ends = ends_of_edge(edge);
    draw_line(pen, to_relative(transform, corner_of(mesh.bounds_min, mesh.bounds_max, ends.x)),
              to_relative(transform, corner_of(mesh.bounds_min, mesh.bounds_max, ends.y)));
}

void main() {
    for (uint item = gl_GlobalInvocationID.x; item < frame.slot_count * box_edges; item += lane_count()) {
        draw_edge(item / box_edges, item % box_edges);
    }
}
