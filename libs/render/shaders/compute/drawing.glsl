// From a record to its triangles on the screen.
#include "clipping.glsl"
#include "geometry.glsl"
#include "triangle.glsl"

/// What is known of a meshlet that is being drawn.
struct Drawing {
    uint slot;
    uint first_vertex;
    Meshlet meshlet;
    /// The id of its first triangle.
    uint first_id;
    bool mirrored;
    bool double_sided;
};

Drawing drawing_of(Record record) {
    uint number = number_of(record);
    return Drawing(record.slot, record.first_vertex, frame.meshlets.at[record.meshlet], number << triangle_bits,
                   frame.kept_instances.at[record.slot].mirrored != 0, has_flag(record.material, double_sided_flag));
}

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

mat3x4 clip_corners(Drawing drawing, uint index) {
    uvec3 corners = corners_of(drawing, index);
    mat3x4 transform = frame.kept_instances.at[drawing.slot].relative_from_mesh;
    return mat3x4(clip_position(drawing, transform, corners.x), clip_position(drawing, transform, corners.y),
                  clip_position(drawing, transform, corners.z));
}
