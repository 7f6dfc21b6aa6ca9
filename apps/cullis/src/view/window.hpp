#pragma once

#include <vulkan/vulkan_core.h>

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cullis/render/renderer.hpp"

struct GLFWwindow;

namespace cullis::app {

/// The program's one window, and its connection to the display.
class Window {
public:
    /// Throws a device error that points to `capture` if there is no display.
    explicit Window(render::Size size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    GLFWwindow* handle() const { return window_.get(); }
    static std::vector<const char*> instance_extensions();
    /// The caller destroys it.
    VkSurfaceKHR make_surface(VkInstance instance) const;

    /// In pixels, and with no area while the window is minimised.
    render::Size size() const;
    void set_title(const std::string& title) const;

    static void poll_events();
    static void wait_for_events();
    bool is_closing() const;
    /// Whether, since the last call, the window changed in a way that calls for a new frame.
    bool take_damage() { return std::exchange(is_damaged_, false); }
    std::optional<std::string> take_dropped_file() { return std::exchange(dropped_file_, std::nullopt); }

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };
    struct Destroy {
        void operator()(GLFWwindow* window) const;
    };

    static Window& damaged(GLFWwindow* window);

    Library library_;
    std::unique_ptr<GLFWwindow, Destroy> window_;
    bool is_damaged_ = true;
    std::optional<std::string> dropped_file_;
};

}  // namespace cullis::app
