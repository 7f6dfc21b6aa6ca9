// Copies every sample of a depth image, which may be MULTISAMPLED, into a buffer.
#version 460
#extension GL_EXT_samplerless_texture_functions : require

#include "cullis/cull/layout.h"

#ifdef MULTISAMPLED
layout(binding = 0) uniform texture2DMS depth;
#else
layout(binding = 0) uniform texture2D depth;
#endif

layout(push_constant, scalar) uniform Constants {
    Uints target;
    int samples;
};

void main() {
    uint first = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * samples;
    for (int i = 0; i < samples; ++i)
        target.at[first + i] = floatBitsToUint(texelFetch(depth, ivec2(gl_WorkGroupID), i).r);
}
