// Turns a mesh's meshlets into the plain list of indices that an acceleration structure is built from. A workgroup a
// meshlet, and a lane a triangle.
#version 460

#include "frame.glsl"

layout(local_size_x = 1u << triangle_bits) in;

layout(push_constant, scalar) uniform Constants {
    IndexPass pass;
};

void main() {
    Mesh mesh = frame.meshes.at[pass.mesh];
    Meshlet first = frame.meshlets.at[mesh.first_meshlet];
    uint triangle = gl_LocalInvocationIndex;
    uint i = gl_WorkGroupID.x;
    do {  // lavapipe makes a failed test's loads, so the test is at the end
        Meshlet meshlet = frame.meshlets.at[mesh.first_meshlet + i];
        if (triangle < triangle_count(meshlet)) {
            uint place = meshlet.first_triangle + triangle;
            uvec3 indices = meshlet.first_vertex - first.first_vertex + unpack_corners(frame.triangles.at[place]);
            [[unroll]] for (uint corner = 0; corner < 3; ++corner)
                pass.indices.at[3 * (place - first.first_triangle) + corner] = indices[corner];
        }
        i += gl_NumWorkGroups.x;
    } while (i < mesh.meshlet_count);
}
