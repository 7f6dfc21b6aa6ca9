#include "tracer.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <limits>
#include <numeric>

namespace cullis::testing {
namespace {

RTCDevice device() {
    static const std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> only(rtcNewDevice("threads=1"),
                                                                                rtcReleaseDevice);
    return only.get();
}

/// Gives a geometry room for so many triples of 32-bit numbers.
template <typename Value>
Value* add_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, size_t triples) {
    return static_cast<Value*>(rtcSetNewGeometryBuffer(geometry, type, 0, format, 3 * sizeof(uint32_t), triples));
}

Tracer::Hit hit_of(const RTCRayHit& query) {
    const auto& [ray, hit] = query;
    return {.triangle = hit.primID,
            .weights = {1 - hit.u - hit.v, hit.u, hit.v},
            .point = glm::vec3(ray.org_x, ray.org_y, ray.org_z) + ray.tfar * glm::vec3(ray.dir_x, ray.dir_y, ray.dir_z),
            .front = glm::normalize(glm::dvec3(hit.Ng_x, hit.Ng_y, hit.Ng_z))};
}

struct Context : RTCRayQueryContext {
    const Tracer::Filter* stops_ray;
};

/// Rays are traced one at a time, so there is one hit to judge.
void apply_filter(const RTCFilterFunctionNArguments* arguments) {
    const RTCRayHit query{rtcGetRayFromRayN(arguments->ray, arguments->N, 0),
                          rtcGetHitFromHitN(arguments->hit, arguments->N, 0)};
    if (!(*static_cast<const Context*>(arguments->context)->stops_ray)(hit_of(query))) arguments->valid[0] = 0;
}

}  // namespace

Tracer::Tracer(std::span<const Triangle> triangles) : scene_(rtcNewScene(device()), rtcReleaseScene) {
    RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_TRIANGLE);
    const size_t corners = 3 * triangles.size();
    std::ranges::copy(triangles, add_buffer<Triangle>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, corners));
    auto* indices = add_buffer<uint32_t>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, triangles.size());
    std::iota(indices, indices + corners, 0U);
    rtcSetGeometryIntersectFilterFunction(geometry, apply_filter);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_.get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
    rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_LOW);
    rtcCommitScene(scene_.get());
}

std::optional<Tracer::Hit> Tracer::trace(const glm::vec3& from, const glm::vec3& direction,
                                         const Filter& stops_ray) const {
    RTCRayHit query{.ray = {.org_x = from.x,
                            .org_y = from.y,
                            .org_z = from.z,
                            .dir_x = direction.x,
                            .dir_y = direction.y,
                            .dir_z = direction.z,
                            .tfar = std::numeric_limits<float>::infinity(),
                            .mask = UINT32_MAX},
                    .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    Context context{{}, &stops_ray};
    rtcInitRayQueryContext(&context);
    RTCIntersectArguments arguments{};
    rtcInitIntersectArguments(&arguments);
    arguments.context = &context;
    rtcIntersect1(scene_.get(), &query, &arguments);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
    return hit_of(query);
}

}  // namespace cullis::testing
