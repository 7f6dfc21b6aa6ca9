// Writes something of each sample of the visibility buffer, for the CPU to read.
#version 460

#include "export.glsl"
#include "striding.glsl"

void main() {
    for (uint i = gl_GlobalInvocationID.x; i < sample_count(); i += lane_count()) {
        uvec2 id_and_depth = frame.visibility.at[i];
        export_sample(i, id_and_depth.y, id_and_depth.x);
    }
}
