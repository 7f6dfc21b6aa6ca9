#include "join.hpp"

#include <algorithm>
#include <utility>

#include "cullis/error.hpp"
#include "parallel.hpp"

namespace cullis::scene {
namespace {

/// Where a part's items start in the whole mesh.
struct Offsets {
    size_t vertex = 0;
    size_t triangle = 0;
    size_t meshlet = 0;
    size_t influence = 0;
    size_t displacement = 0;
};

/// Writes where each of the part's runs ends, so that no two parts write the same item of `starts`.
void copy_runs(const Mesh& part, const Offsets& start, Deformation& whole) {
    const Deformation& runs = part.deformation;
    std::ranges::copy(runs.influences, whole.influences.data() + start.influence);
    std::ranges::copy(runs.displacements, whole.displacements.data() + start.displacement);
    for (size_t next = 1; next <= part.vertices.size(); ++next) {
        const Deformation::Starts own = runs.empty() ? Deformation::Starts{} : runs.starts[next];
        whole.starts[start.vertex + next] = {static_cast<uint32_t>(start.influence + own.influence),
                                             static_cast<uint32_t>(start.displacement + own.displacement)};
    }
}

void copy_part(const Mesh& part, const Offsets& start, Mesh& whole) {
    std::ranges::copy(part.vertices, whole.vertices.data() + start.vertex);
    if (!part.texturing.empty()) std::ranges::copy(part.texturing, whole.texturing.data() + start.vertex);
    if (!whole.deformation.empty()) copy_runs(part, start, whole.deformation);
    std::ranges::copy(part.triangles, whole.triangles.data() + start.triangle);
    std::ranges::transform(part.meshlets, whole.meshlets.data() + start.meshlet, [&](Meshlet meshlet) {
        meshlet.first_vertex += static_cast<uint32_t>(start.vertex);
        meshlet.first_triangle += static_cast<uint32_t>(start.triangle);
        return meshlet;
    });
}

}  // namespace

Mesh join(std::vector<Mesh> parts) {
    if (parts.size() == 1) return std::move(parts.front());
    Mesh whole;
    std::vector<Offsets> starts;
    Offsets end;
    for (const Mesh& part : parts) {
        starts.push_back(end);
        end.vertex += part.vertices.size();
        end.triangle += part.triangles.size();
        end.meshlet += part.meshlets.size();
        end.influence += part.deformation.influences.size();
        end.displacement += part.deformation.displacements.size();
        whole.bounds.include(part.bounds);
        whole.joint_count = std::max(whole.joint_count, part.joint_count);
        whole.target_count = std::max(whole.target_count, part.target_count);
    }
    if (std::max({end.vertex, end.triangle, end.influence, end.displacement}) > UINT32_MAX)
        throw Error(Error::Kind::input, "a mesh has more than 2^32 vertices, triangles, influences or displacements");

    whole.vertices = large_vector<Vertex>(end.vertex);
    whole.triangles = large_vector<Triangle>(end.triangle);
    whole.meshlets = large_vector<Meshlet>(end.meshlet);
    if (std::ranges::any_of(parts, [](const Mesh& part) { return !part.texturing.empty(); }))
        whole.texturing = large_vector<Texturing>(end.vertex);
    if (end.influence + end.displacement > 0) {
        whole.deformation = {.starts = large_vector<Deformation::Starts>(end.vertex + 1),
                             .influences = large_vector<Influence>(end.influence),
                             .displacements = large_vector<Displacement>(end.displacement)};
    }
    parallel_for(parts.size(), [&](size_t i) { copy_part(std::exchange(parts[i], {}), starts[i], whole); });
    return whole;
}

}  // namespace cullis::scene
