#include "view/screen.hpp"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_vulkan.h>
#include <imgui_internal.h>

#include <cstdlib>
#include <utility>

#include "commands.hpp"
#include "console.hpp"
#include "cullis/error.hpp"
#include "vulkan_setup.hpp"

namespace cullis::app {
namespace {

constexpr float font_size_px = 13;

gpu::InstanceOptions for_window(gpu::InstanceOptions options) {
    options.extensions = Window::instance_extensions();
    return options;
}

gpu::PhysicalDevice choose_presenting(const gpu::Instance& instance, VkSurfaceKHR surface, std::string_view wanted) {
    std::vector<gpu::PhysicalDevice> devices = instance.devices();
    for (gpu::PhysicalDevice& device : devices) gpu::require_presenting(device, surface);
    gpu::PhysicalDevice chosen = gpu::choose_device(devices, wanted);
    // The panel can switch shadows on at any time.
    gpu::enable_ray_tracing(chosen);
    return chosen;
}

/// The back end leaves freed handles in place when a call fails, so it can be neither unwound nor shut down.
void exit_on_failure(VkResult result) {
    try {
        gpu::check(result, "draw the panel");
    } catch (const Error& error) {
        say(error.what());
        std::_Exit(std::to_underlying(ExitStatus::device_failure));
    }
}

}  // namespace

Screen::Screen(const Window& window, const DeviceOptions& options)
    : window_(window),
      instance_(for_window(instance_options(options))),
      surface_(window.make_surface(instance_.handle()), {instance_.handle()}),
      device_(instance_, choose_presenting(instance_, surface_.get(), options.device)),
      swapchain_(device_, surface_.get()) {
    start_widgets();
}

Screen::~Screen() {
    device_.wait_idle();
    ImGui_ImplVulkan_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

bool Screen::has_input() {
    return !ImGui::GetCurrentContext()->InputEventsQueue.empty();
}

void Screen::begin_frame() {
    scale_widgets();
    ImGui_ImplVulkan_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Screen::end_frame(render::Size size, const gpu::Buffer* colour) {
    ImGui::Render();
    const VkExtent2D extent{size.width, size.height};
    if (colour) copy_to_picture(extent, *colour);
    if (VkCommandBuffer commands = swapchain_.begin(extent, colour ? &picture_ : nullptr)) {
        ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands);
        swapchain_.present();
    }
}

void Screen::start_widgets() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.Fonts->AddFontDefaultVector();
    ImGui_ImplGlfw_InitForVulkan(window_.handle(), true);

    const VkFormat format = swapchain_.format();
    ImGui_ImplVulkan_InitInfo info{
        .ApiVersion = VK_API_VERSION_1_3,
        .Instance = instance_.handle(),
        .PhysicalDevice = device_.physical().handle,
        .Device = device_.handle(),
        .QueueFamily = device_.physical().queue_family,
        .Queue = device_.queue(),
        .DescriptorPoolSize = IMGUI_IMPL_VULKAN_MINIMUM_SAMPLED_IMAGE_POOL_SIZE,
        // These count the back end's sets of vertex buffers, which it takes in turn.
        .MinImageCount = gpu::frames_in_flight,
        .ImageCount = gpu::frames_in_flight,
        .UseDynamicRendering = true,
        .CheckVkResultFn = exit_on_failure,
    };
    info.PipelineInfoMain.PipelineRenderingCreateInfo = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &format,
    };
    ImGui_ImplVulkan_Init(&info);
}

void Screen::scale_widgets() {
    const float scale = ImGui_ImplGlfw_GetContentScaleForWindow(window_.handle());
    if (std::exchange(widget_scale_, scale) == scale) return;
    ImGuiStyle& style = ImGui::GetStyle();
    style = {};
    style.WindowRounding = 4;
    style.FrameRounding = 2;
    style.ScaleAllSizes(scale);
    style.FontSizeBase = font_size_px;
    style.FontScaleDpi = scale;
}

void Screen::copy_to_picture(VkExtent2D extent, const gpu::Buffer& colour) {
    if (const VkExtent2D old = picture_.info().extent; old.width != extent.width || old.height != extent.height) {
        device_.wait_idle();
        picture_ = gpu::Image(device_, {
                                           .label = "the window's picture",
                                           .format = VK_FORMAT_R8G8B8A8_UNORM,
                                           .extent = extent,
                                           // An Image has a view, and a view needs a use such as sampling.
                                           .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                                    VK_IMAGE_USAGE_SAMPLED_BIT,
                                       });
    }
    VkCommandBuffer commands = device_.begin();
    picture_.fill(commands, colour);
    picture_.transition(commands, VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    device_.submit();
}

}  // namespace cullis::app
