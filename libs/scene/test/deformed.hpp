#pragma once

#include <vector>

#include "cullis/scene/mesh.hpp"

namespace cullis::scene {

/// All that moves one vertex.
struct Runs {
    std::vector<Influence> influences;
    std::vector<Displacement> displacements;
};

/// Adds the runs of the next vertex.
inline void append(Deformation& deformation, const Runs& runs) {
    auto& [starts, influences, displacements] = deformation;
    if (starts.empty()) starts.emplace_back();
    influences.insert(influences.end(), runs.influences.begin(), runs.influences.end());
    displacements.insert(displacements.end(), runs.displacements.begin(), runs.displacements.end());
    starts.push_back({static_cast<uint32_t>(influences.size()), static_cast<uint32_t>(displacements.size())});
}

}  // namespace cullis::scene
