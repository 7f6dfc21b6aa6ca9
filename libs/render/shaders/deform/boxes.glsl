// What both passes that deform share: a workgroup has a lane for each vertex that a meshlet can have.
#extension GL_KHR_shader_subgroup_arithmetic : require

#include "cullis/cull/decode.glsl"
#include "layout/deform.h"

layout(local_size_x = max_meshlet_vertices) in;

layout(push_constant, scalar) uniform Constants {
    DeformPass pass;
};

struct Box {
    vec3 low;
    vec3 high;
};

Box empty_box() {
    return Box(vec3(largest_float), vec3(-largest_float));
}

Box around(Box a, Box b) {
    return Box(min(a.low, b.low), max(a.high, b.high));
}

/// A device whose subgroups can have fewer than four lanes is refused.
shared Box boxes_by_subgroup[max_meshlet_vertices / 4];

/// The box around every lane's. The whole workgroup calls it, once.
Box around_all(Box own) {
    Box box = Box(subgroupMin(own.low), subgroupMax(own.high));
    if (subgroupElect()) boxes_by_subgroup[gl_SubgroupID] = box;
    barrier();
    for (uint subgroup = 0; subgroup < gl_NumSubgroups; ++subgroup) box = around(box, boxes_by_subgroup[subgroup]);
    return box;
}

uint workgroup_index() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}
