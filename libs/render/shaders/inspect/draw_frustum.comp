// Draws the frozen camera's frustum. A lane an edge.
#version 460

#include "lines.glsl"

void main() {
    uint edge = gl_GlobalInvocationID.x;
    if (edge >= box_edges) return;
    uvec2 ends = ends_of_edge(edge);
    vec3 from = inspection.frustum_corners[ends.x];
    vec3 to = inspection.frustum_corners[ends.y];
    // It has no far plane, so its sides run on.
    const float far_enough = 1000;
    draw_line(Pen(vec3(1, 0.85, 0.1), true, false), from, edge / 4 == 2 ? mix(from, to, far_enough) : to);
}
