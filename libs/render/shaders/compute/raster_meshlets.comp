// Rasterises a phase's records of one bin: a subgroup a meshlet, a lane a vertex and then a lane a triangle. It draws
// the small triangles and queues the rest.
#version 460

#include "drawing.glsl"
#include "hand_over.glsl"
#include "small_triangles.glsl"

layout(local_size_x_id = meshlet_workgroup_size_id) in;
layout(constant_id = meshlet_subgroups_id) const uint max_subgroups = 4;

/// The depth of a vertex that has no place on the screen until its triangles are clipped.
const float needs_clipping = -1;

shared ScreenVertex vertices[max_subgroups * max_meshlet_vertices];

// ---- Triangles

/// Draws any triangle, slowly: it clips it, and draws on the spot what no queue has room for. The whole subgroup calls
/// it.
void draw_awkward(Drawing drawing, uint index, bool is_awkward) {
    polygon_size = 0;
    if (is_awkward) clip_triangle(clip_corners(drawing, index));
    [[dont_unroll]] for (uint last = 2; subgroupAny(last < polygon_size); ++last) {
        ScreenTriangle piece;
        bool is_drawn = last < polygon_size && set_up(drawing, index, polygon_corner(0), polygon_corner(last - 1),
                                                      polygon_corner(last), piece);
        draw_with_subgroup(is_refused(is_drawn, piece), piece);
    }
}

/// Draws or queues a triangle, unless it is awkward, which it tells. The whole subgroup calls it, each lane with its
/// own index, which may be past the last triangle.
bool draw_triangle(Drawing drawing, uint index) {
    ScreenTriangle triangle;
    bool is_clipped = false;
    bool is_large = false;
    if (index < triangle_count(drawing.meshlet)) {
        uvec3 corners = corners_of(drawing, index) + gl_SubgroupID * max_meshlet_vertices;
        ScreenVertex a = vertices[corners.x];
        ScreenVertex b = vertices[corners.y];
        ScreenVertex c = vertices[corners.z];
        is_clipped = min(min(a.depth, b.depth), c.depth) == needs_clipping;
        if (set_up(drawing, index, a, b, c, triangle) && !is_clipped) {
            Rectangle bounds = bounds_of(a.position, b.position, c.position);
            is_large = !is_small(bounds);
            if (!is_large) draw_small(triangle, bounds);
        }
    }
    return is_refused(is_large, triangle) || is_clipped;
}

// ---- Meshlets

void place_vertices(Drawing drawing) {
    mat3x4 transform = frame.kept_instances.at[drawing.slot].relative_from_mesh;
    for (uint vertex = gl_SubgroupInvocationID; vertex < vertex_count(drawing.meshlet); vertex += gl_SubgroupSize) {
        vec4 clip = clip_position(drawing, transform, vertex);
        ScreenVertex placed = to_screen(clip);
        if (!is_inside_all(clip)) placed.depth = needs_clipping;
        vertices[gl_SubgroupID * max_meshlet_vertices + vertex] = placed;
    }
}

void draw_triangles(Drawing drawing) {
    // A bit for each turn. Awkward triangles are rare, and taking them last keeps their registers out of this loop.
    uint awkward = 0;
    for (uint turn = 0; turn * gl_SubgroupSize < triangle_count(drawing.meshlet); ++turn) {
        awkward |= uint(draw_triangle(drawing, turn * gl_SubgroupSize + gl_SubgroupInvocationID)) << turn;
    }
    while (subgroupAny(awkward != 0)) {
        draw_awkward(drawing, findLSB(awkward) * gl_SubgroupSize + gl_SubgroupInvocationID, awkward != 0);
        awkward &= awkward - 1;
    }
}

// The loop has this shape for lavapipe, in two ways. It ends a workgroup when one subgroup has passed all its barriers,
// so a subgroup with no record left goes round with the rest, empty-handed. And it runs on past a failed test at a
// loop's start, and still makes the loads whose address all lanes share, so the test is at the end.
void main() {
    Range records = frame.culled.at[0].phases[pass.phase].bins[pass.bin];
    uint first = gl_WorkGroupID.x * gl_NumSubgroups;
    if (first >= records.count) return;
    do {
        uint own = first + gl_SubgroupID;
        Drawing drawing = drawing_of(frame.records.at[records.first + min(own, records.count - 1)]);
        if (own >= records.count) drawing.meshlet.counts = 0;

        place_vertices(drawing);
        subgroupBarrier();
        draw_triangles(drawing);
        subgroupBarrier();
        first += gl_NumWorkGroups.x * gl_NumSubgroups;
    } while (first < records.count);
}
