// Writes the vertices and meshlets of deformed instances' own meshes: a workgroup a meshlet, and a lane a vertex.
#version 460

#include "boxes.glsl"
#include "directions.glsl"

struct Point {
    vec3 position;
    vec3 normal;
    vec3 tangent;
};

DeformJob job_of(uint item) {
    uint job = 0;
    for (uint count = pass.job_count; count > 1; count -= count / 2) {
        if (pass.jobs.at[job + count / 2].first_item <= item) job += count / 2;
    }
    return pass.jobs.at[job];
}

void morph(inout Point point, DeformJob job, uint first, uint end) {
    for (uint i = first; i < end; ++i) {
        float weight = pass.weights.at[job.first_weight + pass.displacements.at[i].target];
        if (weight == 0) continue;
        Displacement displacement = pass.displacements.at[i];
        point.position += weight * displacement.position;
        point.normal += weight * displacement.normal;
        point.tangent += weight * displacement.tangent;
    }
}

void skin(inout Point point, DeformJob job, uint first, uint end) {
    if (first == end) return;
    mat4x3 blend = mat4x3(0);
    for (uint i = first; i < end; ++i) {
        Influence influence = pass.influences.at[i];
        Joint joint = pass.joints.at[job.first_joint + influence.joint];
        blend += influence.weight * mat4x3(joint.first, joint.second, joint.third);
    }
    Turning turning = Turning(mat3(blend), determinant(mat3(blend)) < 0 ? -1 : 1);
    point = Point(blend * vec4(point.position, 1), turn_normal(turning, point.normal), turning.linear * point.tangent);
}

vec3 deform_vertex(DeformJob job, Meshlet meshlet, uint corner) {
    Copying copying = job.copying;
    uint index = meshlet.first_vertex + corner;
    Vertex vertex = pass.vertices.at[index];
    Texturing texturing = Texturing(vec4(0), no_direction, uvec2(0));
    if (copying.texturing_shift != 0) texturing = pass.texturing.at[meshlet.extra + corner];
    Starts starts = pass.starts.at[index + copying.starts_shift];
    Starts ends = pass.starts.at[index + copying.starts_shift + 1];

    Point point = Point(vertex.position, unpack_direction(vertex.normal) / direction_length,
                        unpack_direction(texturing.tangent) / direction_length);
    morph(point, job, starts.displacement, ends.displacement);
    skin(point, job, starts.influence, ends.influence);

    // What had no direction is to go on taking one from its triangle.
    if (vertex.normal != no_direction) vertex.normal = pack_direction(point.normal);
    pass.vertices.at[index + copying.vertex_shift] = Vertex(point.position, vertex.normal);
    uint sign_bit = texturing.tangent & tangent_sign_bit;
    if (texturing.tangent != sign_bit) texturing.tangent = pack_direction(point.tangent) | sign_bit;
    if (copying.texturing_shift != 0) pass.texturing.at[meshlet.extra + corner + copying.texturing_shift] = texturing;
    return point.position;
}

void main() {
    uint item = workgroup_index();
    if (item >= pass.item_count) return;
    DeformJob job = job_of(item);
    if (job.copying.own_mesh == none) return;
    uint in_mesh = item - job.first_item;
    Meshlet meshlet = pass.meshlets.at[pass.meshes.at[job.copying.rest_mesh].first_meshlet + in_mesh];

    Box box = empty_box();
    if (gl_LocalInvocationIndex < vertex_count(meshlet)) {
        vec3 position = deform_vertex(job, meshlet, gl_LocalInvocationIndex);
        box = Box(position, position);
    }
    box = around_all(box);

    if (gl_LocalInvocationIndex != 0) return;
    meshlet.first_vertex += job.copying.vertex_shift;
    meshlet.extra += job.copying.texturing_shift;
    meshlet.bounds_min = box.low;
    meshlet.bounds_max = box.high;
    pass.meshlets.at[pass.meshes.at[job.copying.own_mesh].first_meshlet + in_mesh] = meshlet;
}
