// How a lane that finds a large triangle gets other lanes to draw it.
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require

#include "large_triangles.glsl"
#include "queues.glsl"

/// The first queue that gives the triangle enough teams. Work is counted in samples drawn.
uint queue_for(ScreenTriangle triangle) {
    const float work_to_find_a_line = 5;
    const float most_work_per_lane = 64;
    Lines lines = lines_of(triangle);
    float work = lines.count * (work_to_find_a_line + lines.longest / 2);
    uint more_teams = uint(work / (lanes_per_team * most_work_per_lane));
    return min((findMSB(more_teams) + 2) / 2, queue_count - 1);
}

/// Reserves a place for each lane that names a queue. Most name the first, which they ask once between them.
uint reserve(uint queue) {
    uvec4 in_first = subgroupBallot(queue == 0);
    uint count = subgroupBallotBitCount(in_first);
    uint first_place = 0;
    if (gl_SubgroupInvocationID == 0 && count > 0) first_place = atomicAdd(offered_to(0), count);
    uint place = subgroupBroadcast(first_place, 0) + subgroupBallotExclusiveBitCount(in_first);
    return queue == 0 || queue == none ? place : atomicAdd(offered_to(queue), 1);
}

/// Draws each lane's triangle in turn. The whole subgroup calls it.
void draw_with_subgroup(bool has_triangle, ScreenTriangle own) {
    if (!subgroupAny(has_triangle)) return;
    do {  // lavapipe would look up the mask of a triangle that no lane has, were the test at the start
        uint lane = subgroupBallotFindLSB(subgroupBallot(has_triangle));
        ScreenTriangle triangle = ScreenTriangle(subgroupBroadcast(own.a, lane), subgroupBroadcast(own.b, lane),
                                                 subgroupBroadcast(own.c, lane), subgroupBroadcast(own.depths, lane),
                                                 subgroupBroadcast(own.id, lane));
        draw_lines(triangle, lines_of(triangle), Share(gl_SubgroupInvocationID, gl_SubgroupSize), Share(0, 1));
        has_triangle = has_triangle && gl_SubgroupInvocationID != lane;
    } while (subgroupAny(has_triangle));
}

/// Queues each lane's triangle, and tells those whose queue was full. Which they are may differ from run to run, but
/// their samples do not. The whole subgroup calls it.
bool is_refused(bool has_triangle, ScreenTriangle triangle) {
    if (!subgroupAny(has_triangle)) return false;
    uint queue = has_triangle ? queue_for(triangle) : none;
    uint place = reserve(queue);
    bool fits = has_triangle && place < capacity_of(queue);
    if (fits) frame.queued.at[frame.queue_starts[queue] + place] = triangle;
    return has_triangle && !fits;
}
