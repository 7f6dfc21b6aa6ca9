#pragma once

#include "cullis/cull/culler.hpp"

namespace cullis::cull {

/// The device's limits, if the host's handles, features and device will serve.
Result<VkPhysicalDeviceLimits> check_requirements(const CullerInfo& info);

}  // namespace cullis::cull
