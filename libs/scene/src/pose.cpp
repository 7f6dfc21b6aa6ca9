#include "cullis/scene/pose.hpp"

#include <mutex>

#include "cullis/error.hpp"
#include "parallel.hpp"
#include "transform.hpp"

namespace cullis::scene {
namespace {

void drive(Trs& trs, const Channel& channel, double time_s) {
    const glm::dvec4 value = channel.sample(time_s);
    switch (channel.property) {
        case Channel::Property::translation:
            trs.translation = value;
            break;
        case Channel::Property::rotation:
            trs.rotation = as_quaternion(value);
            break;
        case Channel::Property::scale:
            trs.scale = value;
            break;
        case Channel::Property::weight:
            break;
    }
}

WorldBox transformed(const Box& box, const Affine& world_from_mesh) {
    WorldBox result{world_from_mesh[3], world_from_mesh[3]};
    for (glm::length_t axis = 0; axis < 3; ++axis) {
        const glm::dvec3 low = world_from_mesh[axis] * double{box.min[axis]};
        const glm::dvec3 high = world_from_mesh[axis] * double{box.max[axis]};
        result.min += glm::min(low, high);
        result.max += glm::max(low, high);
    }
    return result;
}

}  // namespace

Pose::Pose(const Scene& scene, const Animation* animation) : scene_(&scene) {
    world_from_node_.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) {
        if (node.parent != none && node.parent >= world_from_node_.size())
            throw Error(Error::Kind::contract, "a node comes before its parent");
        world_from_node_.push_back(world_from(node, parent_from(node)));
    }
    if (!animation) return;
    channels_ = animation->channels;
    find_movers();
    seek(0);
}

void Pose::find_movers() {
    const std::vector<Node>& nodes = scene_->nodes;
    std::vector<uint32_t> driven_by_node(nodes.size(), none);
    for (const Channel& channel : channels_) {
        if (channel.node >= nodes.size() || !std::holds_alternative<Trs>(nodes[channel.node].parent_from_node))
            throw Error(Error::Kind::contract, "an animation drives a node that is missing or has no Trs");
        if (driven_by_node[channel.node] == none) {
            driven_by_node[channel.node] = static_cast<uint32_t>(driven_.size());
            driven_.push_back(std::get<Trs>(nodes[channel.node].parent_from_node));
        }
        driven_by_channel_.push_back(driven_by_node[channel.node]);
    }

    std::vector<bool> moves(nodes.size());
    for (uint32_t node = 0; node < nodes.size(); ++node) {
        moves[node] = driven_by_node[node] != none || (nodes[node].parent != none && moves[nodes[node].parent]);
        if (moves[node]) movers_.push_back({node, driven_by_node[node]});
    }
    for (uint32_t instance = 0; instance < scene_->instances.size(); ++instance) {
        if (moves[scene_->instances[instance].node]) mover_instances_.push_back(instance);
    }
    node_moved_.resize(nodes.size());
    moved_instances_.resize(mover_instances_.size());
}

Affine Pose::world_from(const Node& node, const Affine& parent_from_node) const {
    return node.parent == none ? parent_from_node : compose(world_from_node_[node.parent], parent_from_node);
}

std::span<const uint32_t> Pose::seek(double time_s) {
    for (size_t i = 0; i < channels_.size(); ++i) drive(driven_[driven_by_channel_[i]], channels_[i], time_s);

    for (const Mover& mover : movers_) {
        const Node& node = scene_->nodes[mover.node];
        const bool driven = mover.driven != none;
        node_moved_[mover.node] = false;
        if (!driven && !node_moved_[node.parent]) continue;
        const Affine world_from_node = world_from(node, driven ? driven_[mover.driven].matrix() : parent_from(node));
        node_moved_[mover.node] = world_from_node != world_from_node_[mover.node];
        world_from_node_[mover.node] = world_from_node;
    }

    size_t moved_count = 0;
    for (const uint32_t instance : mover_instances_) {
        if (node_moved_[scene_->instances[instance].node]) moved_instances_[moved_count++] = instance;
    }
    return std::span(moved_instances_).first(moved_count);
}

Affine Pose::world_from_mesh(uint32_t instance) const {
    const Instance& placed = scene_->instances[instance];
    return compose(world_from_node_[placed.node], Affine(placed.node_from_mesh));
}

Camera Pose::camera(uint32_t index) const {
    const SceneCamera& camera = scene_->cameras[index];
    const Affine& world_from_node = world_from_node_[camera.node];
    return {.eye = world_from_node[3], .world_from_view = rotation_of(world_from_node), .lens = camera.lens};
}

WorldBox Pose::bounds() const {
    WorldBox whole;
    std::mutex whole_mutex;
    parallel_for_ranges(scene_->instances.size(), [&](size_t begin, size_t end) {
        WorldBox part;
        for (size_t instance = begin; instance < end; ++instance) {
            const Box& box = scene_->meshes[scene_->instances[instance].mesh].bounds;
            if (!box.empty()) part.include(transformed(box, world_from_mesh(static_cast<uint32_t>(instance))));
        }
        const std::scoped_lock lock(whole_mutex);
        whole.include(part);
    });
    return whole;
}

}  // namespace cullis::scene
