#include "pose/node_transforms.hpp"

#include <algorithm>
#include <ranges>

#include "cullis/error.hpp"
#include "parallel.hpp"
#include "transform.hpp"

namespace cullis::scene {
namespace {

/// About 30 microseconds of work. After so many movers, a block ends where that adds nothing to the trunk, which one
/// core places alone: in a crowd, between two characters.
constexpr size_t least_block_size = 256;
/// In depth-first order, a block that ends here adds at most one line of ancestors to the trunk.
constexpr size_t most_block_size = 1024;

/// Each channel's keys lie apart in memory. So many movers take about as long as a fetch from there.
constexpr size_t prefetch_distance = 8;

}  // namespace

NodeTransforms::NodeTransforms(std::span<const Node> nodes, std::span<const Channel> channels)
    : nodes_(nodes), motions_(nodes.size(), Motion::fixed) {
    world_from_node_.reserve(nodes.size());
    for (const Node& node : nodes) {
        if (node.parent != none && node.parent >= world_from_node_.size())
            throw Error(Error::Kind::contract, "a node comes before its parent");
        world_from_node_.push_back(placed(node, parent_from(node)));
    }
    if (!channels.empty()) find_blocks(find_movers(channels));
}

/// Returns each node's index in `movers_`, or `none`.
std::vector<uint32_t> NodeTransforms::find_movers(std::span<const Channel> channels) {
    auto drivers = std::views::filter(
        channels, [](const Channel& channel) { return channel.property != Channel::Property::weight; });
    for (const Channel& channel : drivers) {
        if (channel.node >= nodes_.size() || !std::holds_alternative<Trs>(nodes_[channel.node].parent_from_node))
            throw Error(Error::Kind::contract, "an animation drives a node that is missing or has no Trs");
        motions_[channel.node] = Motion::still;
    }

    std::vector<uint32_t> mover_by_node(nodes_.size(), none);
    for (uint32_t node = 0; node < nodes_.size(); ++node) {
        if (nodes_[node].parent != none && can_move(nodes_[node].parent)) motions_[node] = Motion::still;
        if (!can_move(node)) continue;
        mover_by_node[node] = static_cast<uint32_t>(movers_.size());
        movers_.push_back({node});
    }

    for (const Channel& channel : drivers) {
        Mover& mover = movers_[mover_by_node[channel.node]];
        if (channel.property == Channel::Property::translation) mover.translation.channel = &channel;
        if (channel.property == Channel::Property::rotation) mover.rotation.channel = &channel;
        if (channel.property == Channel::Property::scale) mover.scale.channel = &channel;
    }
    return mover_by_node;
}

void NodeTransforms::find_blocks(std::span<const uint32_t> mover_by_node) {
    const auto parent_of = [&](uint32_t mover) {
        const uint32_t node = nodes_[movers_[mover].node].parent;
        return node == none ? none : mover_by_node[node];
    };
    uint32_t begin = 0;
    for (uint32_t mover = 0; mover < movers_.size(); ++mover) {
        const uint32_t parent = parent_of(mover);
        if (mover - begin >= (parent == none || parent < begin ? least_block_size : most_block_size)) {
            block_ends_.push_back(mover);
            begin = mover;
        }
        for (uint32_t above = parent; above < begin && !movers_[above].in_trunk; above = parent_of(above))
            movers_[above].in_trunk = true;
    }
    block_ends_.push_back(static_cast<uint32_t>(movers_.size()));
    for (uint32_t mover = 0; mover < movers_.size(); ++mover) {
        if (movers_[mover].in_trunk) trunk_.push_back(mover);
    }
}

Affine NodeTransforms::placed(const Node& node, const Affine& parent_from_node) const {
    return node.parent == none ? parent_from_node : compose(world_from_node_[node.parent], parent_from_node);
}

void NodeTransforms::move(Mover& mover, double time_s) {
    const Node& node = nodes_[mover.node];
    const auto place = [&](const Affine& parent_from_node) {
        const Affine world_from_node = placed(node, parent_from_node);
        motions_[mover.node] = world_from_node == world_from_node_[mover.node] ? Motion::still : Motion::moved;
        world_from_node_[mover.node] = world_from_node;
    };
    if (mover.translation.channel || mover.rotation.channel || mover.scale.channel) {
        Trs trs = std::get<Trs>(node.parent_from_node);
        if (mover.translation.channel) trs.translation = mover.translation.sample(time_s);
        if (mover.rotation.channel) trs.rotation = as_quaternion(mover.rotation.sample(time_s));
        if (mover.scale.channel) trs.scale = mover.scale.sample(time_s);
        place(trs.matrix());
    } else if (moved(node.parent)) {
        place(parent_from(node));
    } else {
        motions_[mover.node] = Motion::still;
    }
}

void NodeTransforms::Mover::prefetch() const {
    for (const Playhead* playhead : {&translation, &rotation, &scale}) {
        if (playhead->channel) playhead->prefetch();
    }
}

void NodeTransforms::move_block(size_t block, double time_s) {
    const size_t end = block_ends_[block];
    for (size_t i = block == 0 ? 0 : block_ends_[block - 1]; i < end; ++i) {
        if (i + prefetch_distance < end) movers_[i + prefetch_distance].prefetch();
        if (!movers_[i].in_trunk) move(movers_[i], time_s);
    }
}

void NodeTransforms::seek(double time_s) {
    for (const uint32_t mover : trunk_) move(movers_[mover], time_s);
    parallel_for(block_ends_.size(), [this, time_s](size_t block) { move_block(block, time_s); });
}

}  // namespace cullis::scene
