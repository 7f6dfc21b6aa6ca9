// The queues in which large triangles wait for enough lanes.
#include "frame.glsl"

layout(push_constant, scalar) uniform Constants {
    RasterPass pass;
};

/// How many triangles this filling has offered a queue, which may be more than it holds.
#define offered_to(queue) frame.queue_counts.at[pass.filling * queue_count + (queue)]

uint capacity_of(uint queue) {
    return frame.queue_starts[queue + 1] - frame.queue_starts[queue];
}

uint log2_teams_in(uint queue) {
    return 2 * queue;
}
