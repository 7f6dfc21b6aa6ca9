// Draws the queued triangles, each with as many teams of lanes as its queue gives it.
#version 460

#include "large_triangles.glsl"
#include "queues.glsl"
#include "striding.glsl"

/// Teams split the lines between them, and when there are more teams than that takes, each line's samples too.
void draw_part(ScreenTriangle triangle, uint team, uint log2_teams) {
    Lines lines = lines_of(triangle);
    uint log2_across = min(findMSB(max(lines.count / lanes_per_team, 1)), log2_teams);
    uint lane = gl_LocalInvocationIndex % lanes_per_team;
    Share of_lines = Share((team & (1u << log2_across) - 1) * lanes_per_team + lane, lanes_per_team << log2_across);
    draw_lines(triangle, lines, of_lines, Share(team >> log2_across, 1u << log2_teams - log2_across));
}

void main() {
    // The queues' parts make one list, over which the teams stride. The largest triangles go first.
    uint part = gl_GlobalInvocationID.x / lanes_per_team;
    uint teams = lane_count() / lanes_per_team;
    uint parts[queue_count];
    uint total = 0;
    [[unroll]] for (uint queue = 0; queue < queue_count; ++queue) {
        parts[queue] = min(offered_to(queue), capacity_of(queue)) << log2_teams_in(queue);
        total += parts[queue];
    }
    for (; part < total; part += teams) {
        uint queue = queue_count - 1;
        uint in_queue = part;
        [[unroll]] for (uint i = queue_count - 1; i > 0; --i) {
            if (queue == i && in_queue >= parts[i]) {
                in_queue -= parts[i];
                --queue;
            }
        }
        uint log2_teams = log2_teams_in(queue);
        ScreenTriangle triangle = frame.queued.at[frame.queue_starts[queue] + (in_queue >> log2_teams)];
        draw_part(triangle, in_queue & (1u << log2_teams) - 1, log2_teams);
    }
}
