#include "view/window.hpp"

#include <GLFW/glfw3.h>

#include <cstdlib>
#include <format>

#include "cullis/error.hpp"
#include "cullis/gpu/result.hpp"

namespace cullis::app {
namespace {

/// The Vulkan driver shares the connection to X11, and an event that it reads first wakes nobody.
constexpr double longest_wait_s = 0.25;

[[noreturn]] void refuse() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw Error(Error::Kind::device, std::format("cannot open a window ({}); `cullis capture` draws without a display",
                                                 cause ? cause : "no cause was given"));
}

}  // namespace

Window::Library::Library() {
    // X11 comes first: there, every desktop gives a window its frame, and lavapipe can present.
    const bool has_only_wayland = !std::getenv("DISPLAY") && std::getenv("WAYLAND_DISPLAY");
    glfwInitHint(GLFW_PLATFORM, has_only_wayland ? GLFW_PLATFORM_WAYLAND : GLFW_PLATFORM_X11);
    glfwInitVulkanLoader(vkGetInstanceProcAddr);
    if (!glfwInit()) refuse();
}

Window::Library::~Library() {
    glfwTerminate();
}

void Window::Destroy::operator()(GLFWwindow* window) const {
    glfwDestroyWindow(window);
}

Window::Window(render::Size size) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    window_.reset(
        glfwCreateWindow(static_cast<int>(size.width), static_cast<int>(size.height), "Cullis", nullptr, nullptr));
    if (!window_) refuse();

    glfwSetWindowUserPointer(handle(), this);
    glfwSetWindowRefreshCallback(handle(), [](GLFWwindow* window) { damaged(window); });
    glfwSetWindowIconifyCallback(handle(), [](GLFWwindow* window, int) { damaged(window); });
    glfwSetFramebufferSizeCallback(handle(), [](GLFWwindow* window, int, int) { damaged(window); });
    glfwSetWindowContentScaleCallback(handle(), [](GLFWwindow* window, float, float) { damaged(window); });
    // ImGui would lose this chord when Ctrl comes up within the frame in which Q went down.
    glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int /*scancode*/, int action, int modifiers) {
        if (key == GLFW_KEY_Q && action == GLFW_PRESS && (modifiers & GLFW_MOD_CONTROL) != 0)
            glfwSetWindowShouldClose(window, GLFW_TRUE);
    });
    glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) damaged(window).dropped_file_ = paths[0];
    });
}

std::vector<const char*> Window::instance_extensions() {
    uint32_t count = 0;
    const char** names = glfwGetRequiredInstanceExtensions(&count);
    if (!names) refuse();
    return {names, names + count};
}

VkSurfaceKHR Window::make_surface(VkInstance instance) const {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    gpu::check(glfwCreateWindowSurface(instance, handle(), nullptr, &surface), "draw in the window");
    return surface;
}

render::Size Window::size() const {
    int width = 0;
    int height = 0;
    if (!glfwGetWindowAttrib(handle(), GLFW_ICONIFIED)) glfwGetFramebufferSize(handle(), &width, &height);
    return {static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
}

void Window::set_title(const std::string& title) const {
    if (title != glfwGetWindowTitle(handle())) glfwSetWindowTitle(handle(), title.c_str());
}

void Window::poll_events() {
    glfwPollEvents();
}

void Window::wait_for_events() {
    glfwWaitEventsTimeout(longest_wait_s);
}

bool Window::is_closing() const {
    return glfwWindowShouldClose(handle());
}

Window& Window::damaged(GLFWwindow* window) {
    Window& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
    self.is_damaged_ = true;
    return self;
}

}  // namespace cullis::app
