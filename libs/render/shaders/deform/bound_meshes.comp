// Gives each mesh that was deformed the bounds of its meshlets: a workgroup a mesh.
#version 460

#include "boxes.glsl"

void main() {
    if (workgroup_index() >= pass.job_count) return;
    uint index = pass.jobs.at[workgroup_index()].copying.own_mesh;
    if (index == none) return;
    Mesh mesh = pass.meshes.at[index];

    Box box = empty_box();
    for (uint i = gl_LocalInvocationIndex; i < mesh.meshlet_count; i += gl_WorkGroupSize.x) {
        Meshlet meshlet = pass.meshlets.at[mesh.first_meshlet + i];
        box = around(box, Box(meshlet.bounds_min, meshlet.bounds_max));
    }
    box = around_all(box);

    if (gl_LocalInvocationIndex != 0) return;
    pass.meshes.at[index].bounds_min = box.low;
    pass.meshes.at[index].bounds_max = box.high;
}
