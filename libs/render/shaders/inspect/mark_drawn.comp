// Notes which phase drew each meshlet and each instance.
#version 460

#include "inspection.glsl"

layout(local_size_x = linear_workgroup_size) in;

void main() {
    // A row of workgroups for each bin of each phase.
    uint phase = gl_WorkGroupID.y % 2;
    Range records = frame.culled.at[0].phases[phase].bins[gl_WorkGroupID.y / 2];
    for (uint i = gl_GlobalInvocationID.x; i < records.count; i += gl_NumWorkGroups.x * linear_workgroup_size) {
        Record record = frame.records.at[records.first + i];
        phases_of_meshlet(record.meshlet - frame.kept_instances.at[record.slot].meshlet_from_number) = 1u << phase;
        atomicOr(phases_of_slot(record.slot), 1u << phase);
    }
}
