// Rasterises a phase's records: a subgroup a meshlet, a lane a vertex and then a lane a triangle. It draws the small
// triangles and queues the rest.
#version 460

#include "clipping.glsl"
#include "geometry.glsl"
#include "hand_over.glsl"
#include "small_triangles.glsl"

layout(local_size_x_id = meshlet_workgroup_size_id) in;
layout(constant_id = meshlet_subgroups_id) const uint max_subgroups = 4;

/// The depth of a vertex that has no place on the screen until its triangles are clipped.
const float needs_clipping = -1;

shared ScreenVertex vertices[max_subgroups * max_meshlet_vertices];

/// What a subgroup knows of the meshlet that it is drawing.
struct Drawing {
    uint slot;
    uint first_vertex;
    Meshlet meshlet;
    /// The id of its first triangle.
    uint first_id;
    bool mirrored;
    bool double_sided;
};

// ---- Triangles

/// Winds a triangle clockwise. False if it faces away, has no area or has no sample in its bounds.
bool set_up(Drawing drawing, uint index, ScreenVertex a, ScreenVertex b, ScreenVertex c, out ScreenTriangle triangle) {
    // glTF's front is counter-clockwise, unless the instance is mirrored.
    int64_t area = twice_area(a.position, b.position, c.position);
    bool is_clockwise = area > 0;
    bool is_shown = drawing.double_sided || is_clockwise == drawing.mirrored;
    triangle = ScreenTriangle(
        a.position, is_clockwise ? b.position : c.position, is_clockwise ? c.position : b.position,
        vec3(a.depth, is_clockwise ? b.depth : c.depth, is_clockwise ? c.depth : b.depth), drawing.first_id + index);
    bool has_pixels = !is_empty(pixels_in(bounds_of(a.position, b.position, c.position)));
    return area != 0 && is_shown && has_pixels;
}

vec4 clip_position(Drawing drawing, mat3x4 relative_from_mesh, uint vertex) {
    vec3 position = frame.vertices.at[drawing.first_vertex + vertex].position;
    return to_clip(frame.clip_from_relative, relative_from_mesh, position);
}

uvec3 corners_of(Drawing drawing, uint index) {
    return unpack_corners(frame.triangles.at[drawing.meshlet.first_triangle + index]);
}

/// Draws any triangle, slowly: it clips it, and draws on the spot what no queue has room for. The whole subgroup calls
/// it.
void draw_awkward(Drawing drawing, uint index, bool is_awkward) {
    polygon_size = 0;
    if (is_awkward) {
        uvec3 corners = corners_of(drawing, index);
        mat3x4 transform = frame.kept_instances.at[drawing.slot].relative_from_mesh;
        clip_triangle(clip_position(drawing, transform, corners.x), clip_position(drawing, transform, corners.y),
                      clip_position(drawing, transform, corners.z));
    }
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

Drawing drawing_of(Record record) {
    uint number = record.meshlet - frame.kept_instances.at[record.slot].meshlet_from_number;
    return Drawing(record.slot, record.first_vertex, frame.meshlets.at[record.meshlet], number << triangle_bits,
                   frame.kept_instances.at[record.slot].mirrored != 0,
                   frame.materials.at[record.material].double_sided != 0);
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
    Range records = frame.culled.at[0].phases[pass.phase].bins[0];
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
