#include "cullis/scene/pose.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <vector>

#include "cullis/error.hpp"
#include "parallel.hpp"
#include "pose/morph_weights.hpp"
#include "pose/node_transforms.hpp"
#include "pose/reach.hpp"
#include "pose/skinning.hpp"
#include "transform.hpp"

namespace cullis::scene {
namespace {

WorldBox transformed(const Box& box, const Affine& world_from_mesh) {
    if (box.empty()) return {};
    WorldBox result{world_from_mesh[3], world_from_mesh[3]};
    for (glm::length_t axis = 0; axis < 3; ++axis) {
        const glm::dvec3 low = world_from_mesh[axis] * double{box.min[axis]};
        const glm::dvec3 high = world_from_mesh[axis] * double{box.max[axis]};
        result.min += glm::min(low, high);
        result.max += glm::max(low, high);
    }
    return result;
}

Box displaced(const Box& box, const Box& displacement) {
    return {box.min + displacement.min, box.max + displacement.max};
}

void require(bool holds, const char* fault) {
    if (!holds) throw Error(Error::Kind::contract, fault);
}

}  // namespace

class Pose::State {
public:
    State(const Scene& source, std::span<const Channel> channels);

    std::span<const uint32_t> seek(double time_s);
    Affine world_from_mesh(const Instance& instance) const;
    void joints(const Instance& instance, std::span<glm::mat4x3> posed_from_rest) const;
    std::span<const float> weights(const Instance& instance) const;
    WorldBox bounds(const Instance& instance) const;

    const Scene* scene;
    NodeTransforms nodes;
    std::vector<uint32_t> moving_lights;

private:
    /// Through what the animation can change an instance. Each may be `none`.
    struct Causes {
        uint32_t node = none;
        uint32_t skin = none;  ///< An index into `moving_skins_`.
        uint32_t morph = none;

        bool operator==(const Causes&) const = default;
    };

    /// A run of instances with the same causes, such as the copies that one node places.
    struct Followers {
        Causes causes;
        uint32_t first;
        uint32_t end;
    };

    struct MovingSkin {
        const Skin* skin;
        bool moved = false;  ///< By the last seek.
    };

    const Reach& reach(const Instance& instance) const { return reaches_[reach_by_mesh_[instance.mesh]]; }
    void check_deformers() const;
    void measure_reaches();
    void find_followers();

    MorphWeights morphs_;
    std::vector<Reach> reaches_;           ///< Of the meshes that deform.
    std::vector<uint32_t> reach_by_mesh_;  ///< Indices into `reaches_`, or `none`.
    std::vector<MovingSkin> moving_skins_;
    std::vector<Followers> followers_;
    std::vector<uint32_t> changed_;  ///< Room for every follower.
};

Pose::State::State(const Scene& source, std::span<const Channel> channels)
    : scene(&source), nodes(source.nodes, channels), morphs_(source.morphs, channels) {
    for (const Skin& skin : source.skins) {
        for (const Skin::Joint& joint : skin.joints) require(joint.node < source.nodes.size(), "a joint has no node");
    }
    if (std::ranges::any_of(source.meshes, [](const Mesh& mesh) { return !mesh.deformation.empty(); })) {
        check_deformers();
        measure_reaches();
    }
    for (uint32_t index = 0; index < source.lights.size(); ++index) {
        require(source.lights[index].node < source.nodes.size(), "a light has no node");
        if (nodes.can_move(source.lights[index].node)) moving_lights.push_back(index);
    }
    if (channels.empty()) return;
    find_followers();
    seek(0);
}

void Pose::State::check_deformers() const {
    for (const Mesh& mesh : scene->meshes) {
        require(mesh.skin_joints.empty() ||
                    (mesh.skin_joints.size() == mesh.joint_count && std::ranges::is_sorted(mesh.skin_joints)),
                "a mesh's skin joints are not one for each joint, in rising order");
    }
    for (const Instance& instance : scene->instances) {
        const Mesh& mesh = scene->meshes[instance.mesh];
        if (scene->is_skinned(instance)) {
            require(instance.skin < scene->skins.size() &&
                        mesh.skin_joint(mesh.joint_count - 1) < scene->skins[instance.skin].joints.size(),
                    "an instance's skin is missing or has too few joints");
        }
        if (mesh.target_count > 0) {
            const uint32_t morph = morphs_.find(instance.node);
            require(morph != none && morphs_.of(morph).size() >= mesh.target_count,
                    "an instance's morph is missing or has too few weights");
        }
    }
}

void Pose::State::measure_reaches() {
    std::vector<const Mesh*> meshes;
    reach_by_mesh_.assign(scene->meshes.size(), none);
    for (const Instance& instance : scene->instances) {
        if (!scene->deforms(instance) || reach_by_mesh_[instance.mesh] != none) continue;
        reach_by_mesh_[instance.mesh] = static_cast<uint32_t>(meshes.size());
        meshes.push_back(&scene->meshes[instance.mesh]);
    }
    reaches_.resize(meshes.size());
    parallel_for(meshes.size(), [&](size_t i) { reaches_[i] = measure_reach(*meshes[i]); });
}

void Pose::State::find_followers() {
    std::vector<uint32_t> moving_by_skin;
    for (const Skin& skin : scene->skins) {
        const bool moves =
            std::ranges::any_of(skin.joints, [&](const Skin::Joint& joint) { return nodes.can_move(joint.node); });
        moving_by_skin.push_back(moves ? static_cast<uint32_t>(moving_skins_.size()) : none);
        if (moves) moving_skins_.push_back({&skin});
    }
    size_t count = 0;
    for (uint32_t index = 0; index < scene->instances.size(); ++index) {
        const Instance& instance = scene->instances[index];
        const bool skinned = scene->is_skinned(instance);
        const uint32_t morph = morphs_.find(instance.node);
        Causes causes;
        if (nodes.can_move(instance.node) && (!skinned || is_offset(instance))) causes.node = instance.node;
        if (skinned) causes.skin = moving_by_skin[instance.skin];
        if (morph != none && morphs_.can_change(morph) && !weights(instance).empty()) causes.morph = morph;
        if (causes == Causes{}) continue;
        if (followers_.empty() || followers_.back().end != index || followers_.back().causes != causes)
            followers_.push_back({causes, index, index});
        ++followers_.back().end;
        ++count;
    }
    changed_.resize(count);
}

std::span<const uint32_t> Pose::State::seek(double time_s) {
    nodes.seek(time_s);
    morphs_.seek(time_s);
    constexpr size_t skins_per_range = 512;  // Each waits for memory.
    const auto find_moved = [this](size_t begin, size_t end) {
        for (auto& [skin, moved] : std::span(moving_skins_).subspan(begin, end - begin))
            moved =
                std::ranges::any_of(skin->joints, [&](const Skin::Joint& joint) { return nodes.moved(joint.node); });
    };
    parallel_for_ranges(moving_skins_.size(), find_moved, skins_per_range);

    size_t count = 0;
    for (const auto& [causes, first, end] : followers_) {
        const auto [node, skin, morph] = causes;
        if ((node != none && nodes.moved(node)) || (skin != none && moving_skins_[skin].moved) ||
            (morph != none && morphs_.changed(morph))) {
            std::ranges::iota(std::span(changed_).subspan(count, end - first), first);
            count += end - first;
        }
    }
    return std::span(changed_).first(count);
}

Affine Pose::State::world_from_mesh(const Instance& instance) const {
    if (scene->is_skinned(instance))
        return Skinning(*scene, instance, nodes).world_from_posed(reach(instance).main_joint);
    return compose(nodes.world_from(instance.node), instance.node_from_mesh);
}

void Pose::State::joints(const Instance& instance, std::span<glm::mat4x3> posed_from_rest) const {
    const uint32_t count = scene->meshes[instance.mesh].joint_count;
    require(posed_from_rest.size() >= count, "there is no room for all of a mesh's joints");
    if (!scene->is_skinned(instance)) {
        std::ranges::fill(posed_from_rest.first(count), glm::mat4x3(1));
        return;
    }
    const Skinning skinning(*scene, instance, nodes);
    skinning.fill(skinning.world_from_posed(reach(instance).main_joint), posed_from_rest.first(count));
}

std::span<const float> Pose::State::weights(const Instance& instance) const {
    const uint32_t count = scene->meshes[instance.mesh].target_count;
    if (count == 0) return {};
    return morphs_.of(morphs_.find(instance.node)).first(count);
}

WorldBox Pose::State::bounds(const Instance& instance) const {
    const Box& rest = scene->meshes[instance.mesh].bounds;
    if (!scene->deforms(instance)) return transformed(rest, world_from_mesh(instance));
    const Reach& parts = reach(instance);
    const Box displacement = parts.displacement(weights(instance));
    if (!scene->is_skinned(instance)) return transformed(displaced(rest, displacement), world_from_mesh(instance));

    // A vertex is a weighted mean of where its joints take it, so it lies in any box that holds all those places.
    WorldBox whole = transformed(displaced(parts.unskinned, displacement), world_from_mesh(instance));
    const Skinning skinning(*scene, instance, nodes);
    for (uint32_t joint = 0; joint < parts.joints.size(); ++joint)
        whole.include(transformed(displaced(parts.joints[joint], displacement), skinning.world_from_rest(joint)));
    return whole;
}

Pose::Pose(const Scene& scene, const Animation* animation)
    : state_(std::make_unique<State>(scene, animation ? animation->channels : std::span<const Channel>())) {}

Pose::Pose(Pose&& other) noexcept = default;
Pose& Pose::operator=(Pose&& other) noexcept = default;
Pose::~Pose() = default;

std::span<const uint32_t> Pose::seek(double time_s) {
    return state_->seek(time_s);
}

Affine Pose::world_from_mesh(uint32_t instance) const {
    return state_->world_from_mesh(state_->scene->instances[instance]);
}

void Pose::joints(uint32_t instance, std::span<glm::mat4x3> posed_from_rest) const {
    state_->joints(state_->scene->instances[instance], posed_from_rest);
}

std::span<const float> Pose::weights(uint32_t instance) const {
    return state_->weights(state_->scene->instances[instance]);
}

Camera Pose::camera(uint32_t index) const {
    const SceneCamera& camera = state_->scene->cameras[index];
    const Affine& world_from_node = state_->nodes.world_from(camera.node);
    return {.eye = world_from_node[3], .world_from_view = rotation_of(world_from_node), .lens = camera.lens};
}

Affine Pose::world_from_light(uint32_t index) const {
    return state_->nodes.world_from(state_->scene->lights[index].node);
}

std::span<const uint32_t> Pose::moving_lights() const {
    return state_->moving_lights;
}

WorldBox Pose::bounds(uint32_t instance) const {
    return state_->bounds(state_->scene->instances[instance]);
}

WorldBox Pose::bounds() const {
    const std::span<const Instance> instances = state_->scene->instances;
    WorldBox whole;
    std::mutex whole_mutex;
    parallel_for_ranges(instances.size(), [&](size_t begin, size_t end) {
        WorldBox part;
        for (const Instance& instance : instances.subspan(begin, end - begin)) part.include(state_->bounds(instance));
        const std::scoped_lock lock(whole_mutex);
        whole.include(part);
    });
    return whole;
}

}  // namespace cullis::scene
