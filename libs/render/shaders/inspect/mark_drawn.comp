// Notes which phase drew each meshlet and each instance.
#version 460

#include "inspection.glsl"
#include "striding.glsl"

void main() {
    // A row of workgroups for each bin of each phase.
    uint phase = gl_WorkGroupID.y % 2;
    Range records = frame.culled.at[0].phases[phase].bins[gl_WorkGroupID.y / 2];
    for (uint i = gl_GlobalInvocationID.x; i < records.count; i += lane_count()) {
        Record record = frame.records.at[records.first + i];
        phases_of_meshlet(number_of(record)) = 1u << phase;
        atomicOr(phases_of_slot(record.slot), 1u << phase);
    }
}
