#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cullis/scene/scene.hpp"
#include "playhead.hpp"

namespace cullis::scene {

/// Each node's place in the world, as the channels of translation, rotation and scale drive it.
class NodeTransforms {
public:
    /// At rest. The nodes and the channels must outlive it.
    NodeTransforms(std::span<const Node> nodes, std::span<const Channel> channels);

    void seek(double time_s);

    const Affine& world_from(uint32_t node) const { return world_from_node_[node]; }
    bool can_move(uint32_t node) const { return motions_[node] != Motion::fixed; }
    /// By the last seek.
    bool moved(uint32_t node) const { return motions_[node] == Motion::moved; }

private:
    enum class Motion : uint8_t { fixed, still, moved };

    /// A node that a channel drives, or one below such a node.
    struct Mover {
        uint32_t node;
        bool in_trunk = false;
        /// Each has no channel if nothing drives that property.
        Playhead translation;
        Playhead rotation;
        Playhead scale;

        void prefetch() const;
    };

    std::vector<uint32_t> find_movers(std::span<const Channel> channels);
    void find_blocks(std::span<const uint32_t> mover_by_node);
    Affine placed(const Node& node, const Affine& parent_from_node) const;
    void move(Mover& mover, double time_s);
    void move_block(size_t block, double time_s);

    std::span<const Node> nodes_;
    std::vector<Affine> world_from_node_;
    std::vector<Motion> motions_;
    std::vector<Mover> movers_;  ///< Parents first. Cores share them out in blocks.
    std::vector<uint32_t> block_ends_;
    /// The movers with a descendant in another block. Once they are placed, no block depends on another.
    std::vector<uint32_t> trunk_;
};

}  // namespace cullis::scene
