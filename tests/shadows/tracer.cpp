#include "tracer.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>
#include <numeric>
#include <span>

namespace cullis::testing {
namespace {

/// Three indices into the mesh's vertices for each triangle.
std::vector<uint32_t> corners_of(const scene::Mesh& mesh) {
    std::vector<uint32_t> corners;
    for (const scene::Meshlet& meshlet : mesh.meshlets) {
        for (const auto& triangle : std::span(mesh.triangles).subspan(meshlet.first_triangle, meshlet.triangle_count)) {
            for (const uint8_t corner : triangle) corners.push_back(meshlet.first_vertex + corner);
        }
    }
    return corners;
}

glm::vec3 skinned(const scene::Mesh& mesh, uint32_t vertex, std::span<const glm::mat4x3> joints) {
    const glm::vec3 rest = mesh.vertices[vertex].position;
    if (joints.empty()) return rest;
    const scene::Deformation& deformation = mesh.deformation;
    glm::vec3 sum(0);
    for (uint32_t i = deformation.starts[vertex].influence; i < deformation.starts[vertex + 1].influence; ++i)
        sum += deformation.influences[i].weight * (joints[deformation.influences[i].joint] * glm::vec4(rest, 1));
    return sum;
}

/// Gives a geometry room for so many triples of 32-bit numbers.
template <typename Value>
Value* add_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, size_t triples) {
    return static_cast<Value*>(rtcSetNewGeometryBuffer(geometry, type, 0, format, 3 * sizeof(uint32_t), triples));
}

}  // namespace

Tracer::Tracer(const scene::Scene& scene, const scene::Pose& pose)
    : cutouts_(scene.instances.size()),
      device_(rtcNewDevice("threads=1"), rtcReleaseDevice),
      scene_(rtcNewScene(device_.get()), rtcReleaseScene) {
    rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
    for (uint32_t id = 0; id < scene.instances.size(); ++id) add(scene, pose, id);
    rtcCommitScene(scene_.get());
}

void Tracer::add(const scene::Scene& scene, const scene::Pose& pose, uint32_t id) {
    const scene::Mesh& mesh = scene.meshes[scene.instances[id].mesh];
    const std::vector<uint32_t> corners = corners_of(mesh);
    std::vector<glm::mat4x3> joints(mesh.joint_count);
    pose.joints(id, joints);

    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* points = add_buffer<glm::vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, corners.size());
    for (const uint32_t vertex : corners)
        *points++ = pose.world_from_mesh(id) * glm::dvec4(skinned(mesh, vertex, joints), 1) - pose.camera(0).eye;
    auto* indices = add_buffer<uint32_t>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, corners.size() / 3);
    std::iota(indices, indices + corners.size(), 0U);

    const scene::Material& material = scene.materials[mesh.meshlets.at(0).material];
    if (material.alpha_mode == scene::AlphaMode::mask && material.base_colour_texture) {
        Cutout& cutout = cutouts_[id];
        cutout = {.image = &scene.images[material.base_colour_texture->image], .cutoff = material.alpha_cutoff};
        for (const uint32_t vertex : corners) cutout.uvs.push_back(mesh.texturing[vertex].uvs[0]);
        rtcSetGeometryUserData(geometry, &cutout);
        rtcSetGeometryIntersectFilterFunction(geometry, skip_holes);
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene_.get(), geometry, id);
    rtcReleaseGeometry(geometry);
}

/// Rays are traced one at a time, so there is one hit to judge.
void Tracer::skip_holes(const RTCFilterFunctionNArguments* arguments) {
    const auto& [image, cutoff, uvs] = *static_cast<const Cutout*>(arguments->geometryUserPtr);
    const RTCHit hit = rtcGetHitFromHitN(arguments->hit, arguments->N, 0);
    const std::span corners = std::span(uvs).subspan(size_t{3} * hit.primID, 3);
    const glm::vec2 uv = (1 - hit.u - hit.v) * corners[0] + hit.u * corners[1] + hit.v * corners[2];
    const glm::uvec2 size(image->width, image->height);
    const glm::uvec2 texel = glm::uvec2(glm::fract(uv) * glm::vec2(size)) % size;
    if (static_cast<float>(image->texels[texel.y * size.x + texel.x][3]) / 255 < cutoff) arguments->valid[0] = 0;
}

std::optional<Tracer::Hit> Tracer::trace(const glm::vec3& from, const glm::vec3& direction) const {
    RTCRayHit query{.ray = {.org_x = from.x,
                            .org_y = from.y,
                            .org_z = from.z,
                            .dir_x = direction.x,
                            .dir_y = direction.y,
                            .dir_z = direction.z,
                            .tfar = std::numeric_limits<float>::infinity(),
                            .mask = UINT32_MAX},
                    .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(scene_.get(), &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
    const glm::vec3 normal = glm::normalize(glm::vec3(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z));
    return Hit{.instance = query.hit.geomID,
               .point = from + query.ray.tfar * direction,
               .normal = glm::faceforward(normal, direction, normal)};
}

}  // namespace cullis::testing
