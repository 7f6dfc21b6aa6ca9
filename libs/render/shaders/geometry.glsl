// Places a vertex, for both rasterisers.
#ifndef CULLIS_RENDER_GEOMETRY_GLSL
#define CULLIS_RENDER_GEOMETRY_GLSL

#include "directions.glsl"
#include "frame.glsl"

// A vertex must land on the same bits wherever it is computed, or meshlets that share it would part. So each
// operation is spelt out, and `precise` keeps the compiler from regrouping them. For `fma`, gpu::Pipeline adds the
// decoration that glslang does not.

vec3 to_relative(mat3x4 relative_from_mesh, vec3 position) {
    mat4x3 m = transpose(relative_from_mesh);
    precise vec3 relative = fma(m[0], position.xxx, fma(m[1], position.yyy, fma(m[2], position.zzz, m[3])));
    return relative;
}

vec4 to_clip(mat4 clip_from_relative, mat3x4 relative_from_mesh, vec3 position) {
    vec3 p = to_relative(relative_from_mesh, position);
    mat4 m = clip_from_relative;
    precise vec4 clip = fma(m[0], p.xxxx, fma(m[1], p.yyyy, fma(m[2], p.zzzz, m[3])));
    return clip;
}

Turning turning_of(KeptInstance instance) {
    return Turning(mat3(transpose(instance.relative_from_mesh)), instance.mirrored != 0 ? -1 : 1);
}

/// A vertex's UVs, its tangent with the bitangent's sign, and its colour.
struct Mapping {
    vec4 uvs;
    vec4 tangent;
    vec4 colour;
};

Mapping mapping_of(Meshlet meshlet, uint vertex, Turning turning) {
    if (!textured || meshlet.extra == none) return Mapping(vec4(0), vec4(0), vec4(1));
    Texturing texturing = frame.texturing.at[meshlet.extra + vertex];
    float sign = (texturing.tangent & tangent_sign_bit) != 0 ? -turning.handedness : turning.handedness;
    return Mapping(texturing.uvs, vec4(turning.linear * unpack_direction(texturing.tangent), sign),
                   unpack_fractions(texturing.colour));
}

/// What the id of a sample names.
struct PlacedTriangle {
    uint material;
    KeptInstance instance;
    Meshlet meshlet;
    /// Counted from the meshlet's first vertex.
    uvec3 corners;
};

PlacedTriangle triangle_of(uint id) {
    uint number = id >> triangle_bits;
    Record record = record_of(number, slot_of(frame.owners.at[number]), KeptInstances(frame.kept_instances),
                              Meshlets(frame.meshlets));
    Meshlet meshlet = frame.meshlets.at[record.meshlet];
    uvec3 corners = unpack_corners(frame.triangles.at[meshlet.first_triangle + within_meshlet(id)]);
    return PlacedTriangle(record.material, frame.kept_instances.at[record.slot], meshlet, corners);
}

Vertex vertex_of(PlacedTriangle triangle, uint corner) {
    return frame.vertices.at[triangle.meshlet.first_vertex + triangle.corners[corner]];
}

#endif
