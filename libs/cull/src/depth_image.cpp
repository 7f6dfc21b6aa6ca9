#include "depth_image.hpp"

#include <algorithm>
#include <bit>
#include <optional>

namespace cullis::cull {
namespace {

std::optional<float> depth_step_of(VkFormat format) {
    switch (format) {
        case VK_FORMAT_D16_UNORM:
        case VK_FORMAT_D16_UNORM_S8_UINT:
            return 1.0F / 0xFFFF;
        case VK_FORMAT_X8_D24_UNORM_PACK32:
        case VK_FORMAT_D24_UNORM_S8_UINT:
            return 1.0F / 0xFFFFFF;
        case VK_FORMAT_D32_SFLOAT:
        case VK_FORMAT_D32_SFLOAT_S8_UINT:
            return 0.0F;
        default:
            return std::nullopt;
    }
}

bool is_readable(VkImageLayout layout) {
    constexpr std::array readable{
        VK_IMAGE_LAYOUT_GENERAL,
        VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
        VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL,
        VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_OPTIMAL,
        VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL,
        VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_STENCIL_ATTACHMENT_OPTIMAL,
    };
    return std::ranges::find(readable, layout) != readable.end();
}

}  // namespace

Result<std::unique_ptr<DepthImage::State>> DepthImage::State::create(const Pipelines& pipelines,
                                                                     const DepthImageInfo& info) {
    if (!info.view) return Error::missing_handle;
    const std::optional<float> step = depth_step_of(info.format);
    if (!step || !is_readable(info.layout) || !std::has_single_bit<uint32_t>(info.samples) || info.extent.width == 0 ||
        info.extent.height == 0) {
        return Error::bad_depth_image;
    }
    auto state = std::make_unique<State>(pipelines, info, *step);
    const Functions& vk = pipelines.vk;

    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1};
    const VkDescriptorPoolCreateInfo pool{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1,
        .pPoolSizes = &size,
    };
    if (vk.create_descriptor_pool(pipelines.device, &pool, nullptr, &state->pool) != VK_SUCCESS) {
        return Error::driver_failed;
    }
    const VkDescriptorSetAllocateInfo set{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = state->pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &pipelines.depth_set_layout,
    };
    if (vk.allocate_descriptor_sets(pipelines.device, &set, &state->set) != VK_SUCCESS) return Error::driver_failed;

    const VkDescriptorImageInfo image{.imageView = info.view, .imageLayout = info.layout};
    const VkWriteDescriptorSet write{
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = state->set,
        .descriptorCount = 1,
        .descriptorType = size.type,
        .pImageInfo = &image,
    };
    vk.update_descriptor_sets(pipelines.device, 1, &write, 0, nullptr);
    return state;
}

DepthImage::State::~State() {
    culler->vk.destroy_descriptor_pool(culler->device, pool, nullptr);
}

DepthImage::DepthImage(std::unique_ptr<State> state) : state_(std::move(state)) {}
DepthImage::DepthImage(DepthImage&& other) noexcept = default;
DepthImage& DepthImage::operator=(DepthImage&& other) noexcept = default;
DepthImage::~DepthImage() = default;

}  // namespace cullis::cull
