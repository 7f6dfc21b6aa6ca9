#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gltf/json.hpp"

namespace cullis::scene::gltf {

/// For each node of the file, its children.
using Children = std::vector<std::vector<uint32_t>>;

/// How a file's nodes hang from one another. Every index is the file's.
class Forest {
public:
    /// `items` is the file's nodes. One that has two parents, or is its own ancestor, is refused.
    Forest(Children children, const Collection& items);

    /// For each node, its parent or `none`.
    std::span<const uint32_t> parents() const { return parents_; }

    std::vector<uint32_t> roots() const;
    /// Those that one of the file's scenes lists. One that has a parent, or is listed twice, is refused.
    std::vector<uint32_t> roots_of(const Json& scene) const;

    /// For each node, its place in a depth-first walk from some roots, or `none`.
    std::vector<uint32_t> number_depth_first(std::span<const uint32_t> roots) const;

private:
    Collection items_;
    Children children_;
    std::vector<uint32_t> parents_;
};

}  // namespace cullis::scene::gltf
