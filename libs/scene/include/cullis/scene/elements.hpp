// An element is a node with all that is below it. In a building model, the mesh nodes have no names, and a door is the
// named node above its many parts.
#pragma once

#include <cstdint>
#include <ranges>
#include <string_view>
#include <vector>

#include "cullis/scene/scene.hpp"

namespace cullis::scene {

using InstanceRange = std::ranges::iota_view<uint32_t, uint32_t>;

/// The instances of a node and of all below it.
InstanceRange instances_below(const Scene& scene, uint32_t node);

/// The node itself if it has a name, else its nearest ancestor that has; `none` if none has, or if the node is `none`.
uint32_t nearest_named(const Scene& scene, uint32_t node);

/// For each instance, whether it is below a node whose name matches a pattern: the name itself, or one in which `*`
/// stands for any text. Throws an input error that names a pattern which no node matches.
std::vector<bool> instances_named(const Scene& scene, std::span<const std::string> patterns);

}  // namespace cullis::scene
