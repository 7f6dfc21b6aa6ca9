#pragma once

namespace cullis::gpu {

/// Adds the drivers and layers that came with the Vulkan loader, in ../share/vulkan from its folder, to the system's:
/// lavapipe above all. It sets environment variables, so it comes before any thread starts.
void add_bundled_drivers();

}  // namespace cullis::gpu
