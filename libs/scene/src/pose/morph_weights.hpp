#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cullis/scene/scene.hpp"
#include "playhead.hpp"

namespace cullis::scene {

/// The weights of each of a scene's morphs, as the channels of weight drive them.
class MorphWeights {
public:
    /// At rest. The morphs and the channels must outlive it. Weights that no morph has are passed over.
    MorphWeights(std::span<const Morph> morphs, std::span<const Channel> channels);

    void seek(double time_s);

    /// The index of a node's morph, or `none`.
    uint32_t find(uint32_t node) const;

    std::span<const float> of(uint32_t morph) const { return states_[morph].weights; }
    bool can_change(uint32_t morph) const { return !states_[morph].playheads.empty(); }
    /// By the last seek.
    bool changed(uint32_t morph) const { return states_[morph].changed; }

private:
    struct State {
        std::vector<float> weights;
        std::vector<Playhead> playheads;
        bool changed = false;

        void seek(double time_s);
    };

    std::span<const Morph> morphs_;
    std::vector<State> states_;     ///< One a morph.
    std::vector<uint32_t> driven_;  ///< The morphs that have channels.
};

}  // namespace cullis::scene
