#pragma once

#include <string>

#include "cullis/gpu/device.hpp"

namespace cullis::testing {

/// What some episodes tried, and found.
struct Tally {
    /// Culled frames, each compared with an unculled one; and those of them that differed only as the hardware
    /// rasteriser may.
    uint64_t frames = 0;
    uint64_t excepted_frames = 0;
    /// Handed to the rasteriser, at `full` and at `off`.
    uint64_t culled_triangles = 0;
    uint64_t unculled_triangles = 0;
    uint64_t clear_samples = 0;
    uint64_t agreeing_samples = 0;
};

/// Plays the first steps of a random scene's life, all of which follows from the seed. Gives the first fault, or
/// nothing.
///
/// A step edits the scene, and may move or cut the camera or resize the image. It then requires:
/// - a Renderer at `full`, which draws every step, to match one with culling off, and to name only what is shown;
/// - one at a random level to match it too, though it misses steps and forgets its history;
/// - now and then, the image to hold all that Embree sees clearly.
std::string play_episode(gpu::Device& device, uint32_t seed, uint32_t steps, Tally& tally);

}  // namespace cullis::testing
