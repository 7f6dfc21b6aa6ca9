#pragma once

#include "cullis/cull/depth.hpp"
#include "pipelines.hpp"

namespace cullis::cull {

struct DepthImage::State {
    static Result<std::unique_ptr<State>> create(const Pipelines& pipelines, const DepthImageInfo& info);

    State(const Pipelines& owner, const DepthImageInfo& image, float step)
        : culler(&owner), info(image), depth_step(step) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    const Pipelines* culler;
    DepthImageInfo info;
    /// The gap between the values that the format can hold, or 0 for floats.
    float depth_step;
    VkDescriptorPool pool = VK_NULL_HANDLE;
    VkDescriptorSet set = VK_NULL_HANDLE;
};

}  // namespace cullis::cull
