#include "oracle.hpp"

#include <algorithm>
#include <format>
#include <glm/matrix.hpp>
#include <ranges>
#include <unordered_set>

#include "embree/posed_mesh.hpp"
#include "embree/tracer.hpp"

namespace cullis::testing {
namespace {

/// A triangle is seen clearly if it covers a square of this half side, in pixels, about a sample. Snapping moves a
/// corner by at most 1/16 of a pixel on any device, and rounding must move it by less than the rest.
constexpr double clear_margin = 0.125;
constexpr double most_rounding = clear_margin - 1.0 / 16;
constexpr size_t most_rays = 1000;

/// An opaque triangle in view space.
struct Face {
    std::array<glm::dvec3, 3> corners;
    uint32_t slot;
    bool double_sided;
    /// How far a float's roundings can move it.
    double error;

    glm::dvec3 front() const { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }
};

struct Ray {
    glm::dvec3 origin;
    glm::dvec3 direction;  ///< One unit along the view's axis.
};

void add_faces(const World& world, const World::Instance& instance, const scene::Camera& camera,
               std::vector<Face>& faces) {
    const scene::Mesh& mesh = instance.mesh->cooked;
    const glm::dmat3 linear(instance.world_from_mesh);
    const glm::dvec3 translation = instance.world_from_mesh[3] - camera.eye;
    const glm::dmat3 magnitudes(glm::abs(linear[0]), glm::abs(linear[1]), glm::abs(linear[2]));
    // A pose reaches some ten radii out, and turns a mesh that is far from its origin through sums as large as that.
    const glm::dvec3 reach(3 * glm::length(instance.mesh->centre) +
                           (instance.joints.empty() ? 3 : 12) * instance.mesh->radius);
    const double error = 0x1p-20 * (glm::length(magnitudes * reach) + glm::length(translation) + cull::anchor_spacing);

    for (const auto& [vertices, own_material] : triangles_of(mesh)) {
        const scene::Material& material = world.materials()[instance.material.value_or(own_material)];
        if (material.alpha_mode != scene::AlphaMode::opaque) continue;
        Face& face = faces.emplace_back(Face{{}, instance.handle.index, material.double_sided, error});
        for (int i = 0; i < 3; ++i) {
            const glm::dvec3 position = posed_position(mesh, vertices[i], instance.joints, instance.weights);
            face.corners[i] = (linear * position + translation) * camera.world_from_view;
        }
        if (glm::determinant(linear) < 0) std::swap(face.corners[1], face.corners[2]);
    }
}

/// A camera's rays and depths.
class Projection {
public:
    Projection(const scene::Lens& lens, render::Size size)
        : lens_(lens), size_(size.width, size.height), clip_from_view_(lens.clip_from_view(size.aspect())) {}

    Ray ray_through(glm::dvec2 pixels) const {
        const glm::dvec2 scale(clip_from_view_[0][0], clip_from_view_[1][1]);
        const glm::dvec2 across = (2.0 * pixels / size_ - 1.0 - lens_.principal_point) / scale;
        if (lens_.kind == scene::Lens::Kind::perspective) return {glm::dvec3(0), glm::dvec3(across, -1)};
        return {glm::dvec3(across, 0), {0, 0, -1}};
    }

    double depth_at(double distance) const {
        const glm::dvec4 clip = clip_from_view_ * glm::dvec4(0, 0, -std::max(distance, lens_.near), 1);
        return clip.z / clip.w;
    }

    /// The least depth that a face may be drawn with at a sample, if it is seen clearly there.
    std::optional<double> least_depth(const Face& face, glm::dvec2 sample) const {
        double farthest = 0;
        for (const glm::dvec2 corner : {glm::dvec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
            const Ray ray = ray_through(sample + clear_margin * corner);
            const double distance =
                glm::dot(face.corners[0] - ray.origin, face.front()) / glm::dot(ray.direction, face.front());
            const glm::dvec3 point = ray.origin + distance * ray.direction;
            if (!holds(face, point) || !(distance > 1.001 * lens_.near + face.error) ||
                !is_precise(face, ray, distance))
                return {};
            farthest = std::max(farthest, distance);
        }
        // Depth is interpolated in floats, between corners of which the nearest has the largest roundings.
        const double nearest = -std::ranges::max(face.corners, {}, [](const glm::dvec3& corner) { return corner.z; }).z;
        const double least = depth_at(farthest + face.error) - 1e-5 * depth_at(nearest) -
                             1e-6 * std::abs(clip_from_view_[3][2] * clip_from_view_[3][3]);
        return least > 0 ? std::optional(least) : std::nullopt;
    }

private:
    static bool holds(const Face& face, const glm::dvec3& point) {
        const auto is_left_of = [&](const glm::dvec3& from, const glm::dvec3& to) {
            return glm::dot(glm::cross(to - from, point - from), face.front()) > 0;
        };
        const auto& [a, b, c] = face.corners;
        return is_left_of(a, b) && is_left_of(b, c) && is_left_of(c, a);
    }

    /// Whether the face's roundings are small beside a pixel, that far along a ray.
    bool is_precise(const Face& face, const Ray& ray, double distance) const {
        const double w = lens_.kind == scene::Lens::Kind::perspective ? distance : 1;
        const double pixels_per_unit =
            std::max(size_.x * clip_from_view_[0][0], -size_.y * clip_from_view_[1][1]) / (2 * w);
        return face.error * glm::length(ray.direction) * pixels_per_unit < most_rounding;
    }

    scene::Lens lens_;
    glm::dvec2 size_;
    glm::dmat4 clip_from_view_;
};

/// In pixels from the image's corner, at Vulkan's standard positions.
glm::dvec2 position_of(size_t sample, const render::Renderer& renderer) {
    constexpr std::array<glm::dvec2, 4> of_four{{{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}}};
    const size_t pixel = sample / renderer.samples();
    const uint32_t width = renderer.size().width;
    return glm::dvec2(pixel % width, pixel / width) + (renderer.samples() == 1 ? glm::dvec2(0.5) : of_four[sample % 4]);
}

Tracer tracer_of(std::span<const Face> faces) {
    std::vector<Tracer::Triangle> triangles;
    for (const Face& face : faces) triangles.push_back({face.corners[0], face.corners[1], face.corners[2]});
    return Tracer(triangles);
}

}  // namespace

std::string find_stray_id(const World& world, render::Renderer& renderer) {
    std::unordered_set<uint32_t> shown;
    for (const World::Instance& instance : world.instances()) {
        if (!instance.is_hidden) shown.insert(instance.handle.index);
    }
    for (const auto [id, depth] : std::views::zip(renderer.read_ids(), renderer.read_depth())) {
        if (depth > 0 ? !shown.contains(id) : id != render::no_id)
            return std::format("a sample at a depth of {} has the id {}", depth, id);
    }
    return {};
}

Verdict judge_by_rays(const World& world, const scene::Camera& camera, render::Renderer& renderer) {
    std::vector<Face> faces;
    for (const World::Instance& instance : world.instances()) {
        if (!instance.is_hidden) add_faces(world, instance, camera, faces);
    }
    const std::span<const uint32_t> ids = renderer.read_ids();
    const std::span<const float> depths = renderer.read_depth();
    const Tracer tracer = tracer_of(faces);
    const Projection projection(camera.lens, renderer.size());
    Verdict verdict;
    // An odd stride visits each of a pixel's samples in turn.
    for (size_t sample = 0; sample < ids.size() && verdict.fault.empty(); sample += ids.size() / most_rays | 1) {
        const glm::dvec2 position = position_of(sample, renderer);
        const Ray ray = projection.ray_through(position);
        const auto is_shown = [&](const Tracer::Hit& hit) {
            return faces[hit.triangle].double_sided || glm::dot(faces[hit.triangle].front(), ray.direction) < 0;
        };
        const auto hit = tracer.trace(ray.origin + camera.lens.near * ray.direction, ray.direction, is_shown);
        if (!hit) continue;
        const Face& face = faces[hit->triangle];
        const std::optional<double> least_depth = projection.least_depth(face, position);
        if (!least_depth) continue;

        ++verdict.clear_samples;
        if (ids[sample] == face.slot) ++verdict.agreeing_samples;
        if (ids[sample] != face.slot && depths[sample] < *least_depth) {
            verdict.fault = std::format("Embree sees slot {} at ({}, {}), at a depth of at least {}; drawn: {}, at {}",
                                        face.slot, position.x, position.y, *least_depth, ids[sample], depths[sample]);
        }
    }
    return verdict;
}

}  // namespace cullis::testing
