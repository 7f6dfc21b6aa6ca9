#pragma once

#include <cstdint>

#include "cullis/scene/animation.hpp"

namespace cullis::scene {

/// A channel, and the key at which it was last sampled. That only makes a sample faster: it never changes the value.
struct Playhead {
    const Channel* channel = nullptr;
    uint32_t key = 0;

    /// As `Channel::sample`, but with no search if the time is at the same key or the next.
    glm::dvec4 sample(double time_s);

    /// Starts to bring the keys that the next sample is likely to need into the cache.
    void prefetch() const;
};

}  // namespace cullis::scene
