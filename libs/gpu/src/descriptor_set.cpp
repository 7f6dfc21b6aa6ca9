#include "cullis/gpu/descriptor_set.hpp"

namespace cullis::gpu {

DescriptorSet::DescriptorSet(Device& device, std::initializer_list<Binding> bindings) : device_(device.handle()) {
    constexpr std::string_view action = "make a descriptor set";
    constexpr VkDescriptorBindingFlags filled_later = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                                                      VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                                                      VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
    std::vector<VkDescriptorSetLayoutBinding> layouts;
    std::vector<VkDescriptorBindingFlags> flags;
    bool has_arrays = false;
    for (const Binding& binding : bindings) {
        layouts.push_back({static_cast<uint32_t>(layouts.size()), binding.type, binding.count, VK_SHADER_STAGE_ALL});
        flags.push_back(binding.count > 1 ? filled_later : 0);
        sizes_.push_back({binding.type, binding.count});
        has_arrays = has_arrays || binding.count > 1;
    }
    const auto count = static_cast<uint32_t>(bindings.size());

    const VkDescriptorSetLayoutBindingFlagsCreateInfo flags_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
        .bindingCount = count,
        .pBindingFlags = flags.data(),
    };
    const VkDescriptorSetLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .pNext = &flags_info,
        .flags = has_arrays ? VkFlags{VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT} : 0,
        .bindingCount = count,
        .pBindings = layouts.data(),
    };
    layout_ = make_owned(device_, layout_info, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, action);

    const VkDescriptorPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .flags = has_arrays ? VkFlags{VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT} : 0,
        .maxSets = 1,
        .poolSizeCount = count,
        .pPoolSizes = sizes_.data(),
    };
    pool_ = make_owned(device_, pool_info, vkCreateDescriptorPool, vkDestroyDescriptorPool, action);

    VkDescriptorSetLayout set_layout = layout();
    const VkDescriptorSetAllocateInfo set_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool_.get(),
        .descriptorSetCount = 1,
        .pSetLayouts = &set_layout,
    };
    check(vkAllocateDescriptorSets(device_, &set_info, &set_), action);
}

void DescriptorSet::write(uint32_t binding, const VkDescriptorBufferInfo& buffer) const {
    update({.dstBinding = binding, .pBufferInfo = &buffer});
}

void DescriptorSet::write(uint32_t binding, uint32_t element, const VkDescriptorImageInfo& image) const {
    update({.dstBinding = binding, .dstArrayElement = element, .pImageInfo = &image});
}

void DescriptorSet::update(VkWriteDescriptorSet write) const {
    write.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
    write.dstSet = set_;
    write.descriptorCount = 1;
    write.descriptorType = sizes_[write.dstBinding].type;
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
}

}  // namespace cullis::gpu
