// Empties the visibility buffer and the queues.
#version 460

#include "frame.glsl"
#include "striding.glsl"

CULLIS_ARRAY(SamplePairs, uvec4, 16);

void main() {
    uint lane = gl_GlobalInvocationID.x;
    if (lane < max_queue_fillings * queue_count) frame.queue_counts.at[lane] = 0;
    for (uint pair = lane; 2 * pair < sample_count(); pair += lane_count()) {
        SamplePairs(frame.visibility).at[pair] = uvec4(0);
    }
}
