#include "cullis/gpu/uniforms.hpp"

namespace cullis::gpu {

Uniforms::Uniforms(Device& device, VkDeviceSize size, const char* label)
    : buffer_(device, size, Placement::device, label) {
    constexpr std::string_view action = "make a descriptor set";
    constexpr VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;

    const VkDescriptorSetLayoutBinding binding{
        .descriptorType = type,
        .descriptorCount = 1,
        .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
    };
    const VkDescriptorSetLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &binding,
    };
    layout_ =
        make_owned(device.handle(), layout_info, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, action);

    const VkDescriptorPoolSize pool_size{.type = type, .descriptorCount = 1};
    const VkDescriptorPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1,
        .pPoolSizes = &pool_size,
    };
    pool_ = make_owned(device.handle(), pool_info, vkCreateDescriptorPool, vkDestroyDescriptorPool, action);

    VkDescriptorSetLayout set_layout = layout();
    const VkDescriptorSetAllocateInfo set_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool_.get(),
        .descriptorSetCount = 1,
        .pSetLayouts = &set_layout,
    };
    check(vkAllocateDescriptorSets(device.handle(), &set_info, &set_), action);

    const VkDescriptorBufferInfo buffer{.buffer = buffer_.handle(), .range = VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set_,
        .descriptorCount = 1,
        .descriptorType = type,
        .pBufferInfo = &buffer,
    };
    vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
}

void Uniforms::update(VkCommandBuffer commands, std::span<const std::byte> contents) const {
    vkCmdUpdateBuffer(commands, buffer_.handle(), 0, contents.size(), contents.data());
}

}  // namespace cullis::gpu
