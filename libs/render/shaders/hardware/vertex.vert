// Fetches and places the vertex that a packed index names: for depth alone, or for FRAGMENTS.
#version 460

#include "geometry.glsl"
#include "rays.glsl"

// The later passes draw only where their depth equals the depth pass's.
invariant gl_Position;

#ifdef LAVAPIPE
// Lavapipe drops back faces before snapping if any triangle of their batch needs clipping, and otherwise after, and
// the two disagree on slivers. A cull distance holds it to the first, so that no triangle depends on its neighbours.
out float gl_CullDistance[1];
#endif

#ifdef FRAGMENTS
#define VARYING out
#include "varyings.glsl"
#endif

void main() {
    PackedIndex index = unpack_index(gl_VertexIndex);
    Record record = frame.records.at[index.record];
    KeptInstance instance = frame.kept_instances.at[record.slot];
    Vertex vertex = frame.vertices.at[record.first_vertex + index.vertex];
    gl_Position = to_clip(frame.clip_from_relative, instance.relative_from_mesh, vertex.position);
#ifdef LAVAPIPE
    gl_CullDistance[0] = 1;
#endif

#ifdef FRAGMENTS
    Turning turning = turning_of(instance);
    Mapping mapping = mapping_of(frame.meshlets.at[record.meshlet], index.vertex, turning);
    material = record.material;
    normal = turn_normal(turning, unpack_direction(vertex.normal));
    uvs = mapping.uvs;
    tangent = mapping.tangent;
    colour = mapping.colour;
    central_position = to_relative(instance.relative_from_mesh, vertex.position);
    central_uvs = mapping.uvs;
    central_clearness = 1 - mapping.colour.a;
    corner_id = record.meshlet - instance.meshlet_from_number << triangle_bits | index.vertex;
    distance = distance_of(central_position);
#endif
}
