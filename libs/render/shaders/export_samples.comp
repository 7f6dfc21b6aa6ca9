// Writes each sample's depth, or its instance's slot, for the CPU to read.
#version 460

#include "frame.glsl"

layout(local_size_x = linear_workgroup_size) in;

layout(push_constant, scalar) uniform Constants {
    ExportPass pass;
};

void main() {
    for (uint i = gl_GlobalInvocationID.x; i < sample_count(); i += gl_NumWorkGroups.x * linear_workgroup_size) {
        uvec2 id_and_depth = unpackUint2x32(frame.visibility.at[i]);
        if (pass.exports_ids == 0) {
            pass.target.at[i] = id_and_depth.y;
        } else {
            pass.target.at[i] = id_and_depth.y == 0 ? none : frame.owners.at[id_and_depth.x >> triangle_bits];
        }
    }
}
