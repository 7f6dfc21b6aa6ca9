// What the passes that deform meshes are handed.
#ifndef CULLIS_RENDER_LAYOUT_DEFORM_H
#define CULLIS_RENDER_LAYOUT_DEFORM_H

#include "layout/scene.h"

#ifdef __cplusplus
namespace cullis::render {
using cull::ConstFloats, cull::Mesh, cull::Meshlet;
#endif

// These three are as in scene::Deformation, but that starts count from the beginning of the whole pool.

struct Starts {
    uint influence;
    uint displacement;
};

struct Influence {
    uint joint;
    float weight;
};

struct Displacement {
    uint target;
    vec3 position;
    vec3 normal;
    vec3 tangent;
};

/// How an instance's own copy of a mesh is made from the mesh at rest. A shift, added modulo 2^32, takes an index of
/// the mesh at rest to one of another array.
struct Copying {
    uint rest_mesh;
    /// `none` if it was freed before its job ran.
    uint own_mesh;
    uint vertex_shift;
    /// 0 if the two share their texturing, which they do unless it has tangents.
    uint texturing_shift;
    /// From a vertex to its `Starts`.
    uint starts_shift;
};

struct DeformJob {
    Copying copying;
    /// The meshlets of all jobs before this one.
    uint first_item;
    uint first_joint;
    uint first_weight;
};

/// Its matrix's columns, one after another.
struct Joint {
    vec4 first;
    vec4 second;
    vec4 third;
};

CULLIS_CONST_ARRAY(DeformJobs, DeformJob, 16);
CULLIS_CONST_ARRAY(Joints, Joint, 16);
CULLIS_CONST_ARRAY(VertexStarts, Starts, 8);
CULLIS_CONST_ARRAY(Influences, Influence, 8);
CULLIS_CONST_ARRAY(Displacements, Displacement, 8);
CULLIS_ARRAY(WritableMeshes, Mesh, 16);
CULLIS_ARRAY(WritableMeshlets, Meshlet, 16);
CULLIS_ARRAY(WritableVertices, Vertex, 16);
CULLIS_ARRAY(WritableTexturings, Texturing, 4);

struct DeformPass {
    WritableMeshes meshes;
    WritableMeshlets meshlets;
    WritableVertices vertices;
    WritableTexturings texturing;
    VertexStarts starts;
    Influences influences;
    Displacements displacements;

    DeformJobs jobs;
    Joints joints;
    ConstFloats weights;
    uint job_count;
    /// The meshlets of all jobs.
    uint item_count;
};

#ifdef __cplusplus
}  // namespace cullis::render
#endif

#endif
