// Writes something of each sample of the visibility buffer, for the CPU to read.
#version 460

#include "export.glsl"

layout(local_size_x = linear_workgroup_size) in;

void main() {
    for (uint i = gl_GlobalInvocationID.x; i < sample_count(); i += gl_NumWorkGroups.x * linear_workgroup_size) {
        uvec2 id_and_depth = frame.visibility.at[i];
        export_sample(i, id_and_depth.y, id_and_depth.x);
    }
}
