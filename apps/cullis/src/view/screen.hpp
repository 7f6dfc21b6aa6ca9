#pragma once

#include "cullis/gpu/swapchain.hpp"
#include "options.hpp"
#include "view/window.hpp"

namespace cullis::app {

/// Vulkan and Dear ImGui, started for a window, which must outlive it.
class Screen {
public:
    Screen(const Window& window, const DeviceOptions& options);
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    gpu::Device& device() { return device_; }

    /// Whether the keyboard or the mouse has done anything that no frame has seen.
    static bool has_input();
    /// Starts a frame of widgets, and takes in input.
    void begin_frame();
    /// Shows the widgets over `colour`, which is a Renderer's of that size, or null.
    void end_frame(render::Size size, const gpu::Buffer* colour);

private:
    struct DestroySurface {
        VkInstance instance;

        void operator()(VkSurfaceKHR surface) const { vkDestroySurfaceKHR(instance, surface, nullptr); }
    };

    void start_widgets();
    void scale_widgets();
    void copy_to_picture(VkExtent2D extent, const gpu::Buffer& colour);

    const Window& window_;
    gpu::Instance instance_;
    std::unique_ptr<VkSurfaceKHR_T, DestroySurface> surface_;
    gpu::Device device_;
    gpu::Swapchain swapchain_;
    gpu::Image picture_;
    float widget_scale_ = 0;
};

}  // namespace cullis::app
