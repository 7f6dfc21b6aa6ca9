#include "engine.hpp"

#include <cstring>

#include "pipeline.hpp"

namespace {

constexpr VkExtent2D picture_extent{1280, 720};
constexpr VkExtent2D shadow_extent{2048, 2048};
constexpr VkClearColorValue sky{{0.56F, 0.72F, 0.92F, 1}};
constexpr Vec3 camera_direction{0.2F, -0.13F, -1};
constexpr Vec3 sun_direction{0.5F, -0.8F, -0.35F};

template <typename Element>
Buffer upload(Gpu& gpu, const std::vector<Element>& elements, VkBufferUsageFlags usage) {
    const Buffer buffer = gpu.make_buffer(elements.size() * sizeof(Element), usage, Access::mapped);
    std::memcpy(buffer.data, elements.data(), buffer.size);
    return buffer;
}

VkViewport viewport_of(VkExtent2D extent) {
    return {0, 0, static_cast<float>(extent.width), static_cast<float>(extent.height), 0, 1};
}

}  // namespace

Features Engine::features() {
    Features features;
    features.vulkan13.dynamicRendering = VK_TRUE;
    return features;
}

Engine::Engine(Gpu& gpu, const City& city)
    : gpu_(gpu),
      city_(city),
      boxes_{upload(gpu, city.boxes.vertices, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
             upload(gpu, city.boxes.indices, VK_BUFFER_USAGE_INDEX_BUFFER_BIT), VK_INDEX_TYPE_UINT16},
      trees_{upload(gpu, city.trees.vertices, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
             upload(gpu, city.trees.indices, VK_BUFFER_USAGE_INDEX_BUFFER_BIT), VK_INDEX_TYPE_UINT32},
      resolved_(gpu.make_image({colour_format, picture_extent}, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                                    VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                                                    VK_IMAGE_USAGE_TRANSFER_DST_BIT)),
      picture_(gpu.make_buffer(VkDeviceSize{4} * picture_extent.width * picture_extent.height,
                               VK_BUFFER_USAGE_TRANSFER_DST_BIT, Access::mapped)) {
    make_layouts();
    make_views();
    make_frames();
}

void Engine::make_layouts() {
    const std::array<VkDescriptorSetLayoutBinding, 2> bindings{{
        {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, both_stages},
        {1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, VK_SHADER_STAGE_FRAGMENT_BIT},
    }};
    const VkDescriptorSetLayoutCreateInfo set{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = bindings.size(),
        .pBindings = bindings.data(),
    };
    set_layout_ = gpu_.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, set);
    const VkPushConstantRange constants{both_stages, 0, sizeof(PushConstants)};
    const VkPipelineLayoutCreateInfo layout{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout_,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &constants,
    };
    layout_ = gpu_.make(vkCreatePipelineLayout, vkDestroyPipelineLayout, layout);
}

void Engine::make_views() {
    const auto make_depth = [&](VkFormat format, VkExtent2D extent, VkSampleCountFlagBits samples) {
        return gpu_.make_image({format, extent, samples, VK_IMAGE_ASPECT_DEPTH_BIT},
                               VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
    };
    views[sun] = {
        .name = "sun",
        .mask = seen_by_sun,
        .depth_compare = VK_COMPARE_OP_LESS,
        .depth = make_depth(VK_FORMAT_D16_UNORM, shadow_extent, VK_SAMPLE_COUNT_1_BIT),
        .viewport = viewport_of(shadow_extent),
    };
    views[camera] = {
        .name = "camera",
        .mask = seen_by_camera,
        .depth_compare = VK_COMPARE_OP_GREATER,
        .depth = make_depth(VK_FORMAT_D32_SFLOAT, picture_extent, VK_SAMPLE_COUNT_4_BIT),
        .colour = gpu_.make_image({colour_format, picture_extent, VK_SAMPLE_COUNT_4_BIT},
                                  VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT),
        .viewport = viewport_of(picture_extent),
    };

    const auto pipeline = [&](Shading shading, const View& view) {
        return make_pipeline(gpu_, layout_, shading, view.depth, view.depth_compare);
    };
    views[sun].pipelines.fill(pipeline(Shading::depth_only, views[sun]));
    views[camera].pipelines.fill(pipeline(Shading::opaque, views[camera]));
    views[camera].pipelines[glass] = pipeline(Shading::blended, views[camera]);
}

void Engine::make_frames() {
    const VkCommandPoolCreateInfo command_pool{
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
        .queueFamilyIndex = gpu_.queue_family,
    };
    const VkCommandBufferAllocateInfo commands{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = gpu_.make(vkCreateCommandPool, vkDestroyCommandPool, command_pool),
        .commandBufferCount = 1,
    };
    const std::array<VkDescriptorPoolSize, 2> sizes{{
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, frames_in_flight},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, frames_in_flight},
    }};
    const VkDescriptorPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = frames_in_flight,
        .poolSizeCount = sizes.size(),
        .pPoolSizes = sizes.data(),
    };
    const VkSamplerCreateInfo sampler_info{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
        .compareEnable = VK_TRUE,
        .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
        .borderColor = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE,
    };
    const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    VkDescriptorPool pool = gpu_.make(vkCreateDescriptorPool, vkDestroyDescriptorPool, pool_info);
    VkSampler sampler = gpu_.make(vkCreateSampler, vkDestroySampler, sampler_info);

    for (uint32_t index = 0; index < frames_in_flight; ++index) {
        Frame& frame = frames_[index];
        frame.index = index;
        check(vkAllocateCommandBuffers(gpu_.device, &commands, &frame.commands));
        frame.finished = gpu_.make(vkCreateFence, vkDestroyFence, fence);
        frame.instances = gpu_.make_buffer(city_.objects.size() * sizeof(Instance), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                           Access::mapped);
        frame.set = make_set(pool, frame.instances, sampler);
    }
}

VkDescriptorSet Engine::make_set(VkDescriptorPool pool, const Buffer& instances, VkSampler shadow_sampler) const {
    const VkDescriptorSetAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &set_layout_,
    };
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(vkAllocateDescriptorSets(gpu_.device, &info, &set));

    const VkDescriptorBufferInfo buffer{instances.handle, 0, instances.size};
    const VkDescriptorImageInfo image{shadow_sampler, views[sun].depth.view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const auto write = [&](uint32_t binding, VkDescriptorType type) {
        const VkWriteDescriptorSet descriptor{
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .dstBinding = binding,
            .descriptorCount = 1,
            .descriptorType = type,
            .pImageInfo = &image,
            .pBufferInfo = &buffer,
        };
        vkUpdateDescriptorSets(gpu_.device, 1, &descriptor, 0, nullptr);
    };
    write(0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    write(1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
    return set;
}

const Frame& Engine::begin_frame() {
    const Frame& frame = frames_[frames_begun_++ % frames_in_flight];
    check(vkWaitForFences(gpu_.device, 1, &frame.finished, VK_TRUE, UINT64_MAX));
    check(vkResetFences(gpu_.device, 1, &frame.finished));

    auto* instance = static_cast<Instance*>(frame.instances.data);
    for (const Object& object : city_.objects) {
        *instance++ = {object.world_from_mesh, object.colour, object.has_windows ? 1.0F : 0.0F};
    }
    const Vec3& eye = city_.eye;
    const float aspect = views[camera].viewport.width / views[camera].viewport.height;
    views[camera].clip_from_world = multiply(perspective(0.85F, aspect, 0.1F), look_along(eye, camera_direction));
    const Vec3 ahead{eye[0], 0, eye[2] - 110};
    views[sun].clip_from_world = multiply(orthographic({220, 220, 400}), look_along(ahead, sun_direction));

    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(frame.commands, &begin));
    return frame;
}

void Engine::submit(const Frame& frame) const {
    show_to_host(frame.commands);
    check(vkEndCommandBuffer(frame.commands));
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = 1,
        .pCommandBuffers = &frame.commands,
    };
    check(vkQueueSubmit(gpu_.queue, 1, &info, frame.finished));
}

uint32_t Engine::draw_everything(const Frame& frame, const View& view) const {
    uint32_t drawn = 0;
    begin_pass(frame, view, VK_ATTACHMENT_LOAD_OP_CLEAR);
    for (const Batch batch : {solids, plants, glass}) {
        bind(frame, view, batch);
        for (uint32_t index = 0; index < city_.objects.size(); ++index) {
            const Object& object = city_.objects[index];
            if (object.batch != batch || !(object.view_mask & view.mask)) continue;
            const Mesh& mesh = object.mesh;
            vkCmdDrawIndexed(frame.commands, mesh.index_count, 1, mesh.first_index, mesh.vertex_offset, index);
            ++drawn;
        }
    }
    end_pass(frame, view);
    return drawn;
}

void Engine::begin_pass(const Frame& frame, const View& view, VkAttachmentLoadOp load) const {
    const auto attach = [&](const Image& image, VkImageLayout last, VkImageLayout layout, VkClearValue clear) {
        const bool keeps = load == VK_ATTACHMENT_LOAD_OP_LOAD;
        if (image.handle) change_layout(frame.commands, image, keeps ? last : VK_IMAGE_LAYOUT_UNDEFINED, layout);
        return VkRenderingAttachmentInfo{
            .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = image.view,
            .imageLayout = layout,
            .loadOp = load,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
            .clearValue = clear,
        };
    };
    const float farthest = view.depth_compare == VK_COMPARE_OP_LESS ? 1 : 0;
    const auto depth = attach(view.depth, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                              VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL, {.depthStencil = {farthest}});
    const auto colour = attach(view.colour, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                               VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, {.color = sky});
    const VkRenderingInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = {.extent = view.depth.extent},
        .layerCount = 1,
        .colorAttachmentCount = view.colour.handle ? 1U : 0U,
        .pColorAttachments = &colour,
        .pDepthAttachment = &depth,
    };
    vkCmdBeginRendering(frame.commands, &info);

    const PushConstants constants{view.clip_from_world, views[sun].clip_from_world};
    vkCmdPushConstants(frame.commands, layout_, both_stages, 0, sizeof(constants), &constants);
    vkCmdBindDescriptorSets(frame.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, 1, &frame.set, 0, nullptr);
    vkCmdSetViewport(frame.commands, 0, 1, &view.viewport);
}

void Engine::bind(const Frame& frame, const View& view, Batch batch) const {
    const GeometryBuffers& geometry = batch == plants ? trees_ : boxes_;
    const VkDeviceSize start = 0;
    vkCmdBindPipeline(frame.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, view.pipelines[batch]);
    vkCmdBindVertexBuffers(frame.commands, 0, 1, &geometry.vertices.handle, &start);
    vkCmdBindIndexBuffer(frame.commands, geometry.indices.handle, start, geometry.index_type);
}

void Engine::end_pass(const Frame& frame, const View& view) {
    vkCmdEndRendering(frame.commands);
    change_layout(frame.commands, view.depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                  VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

std::span<const uint8_t> Engine::copy_picture(const Frame& frame) const {
    constexpr VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    constexpr VkImageLayout target = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    constexpr VkImageSubresourceLayers layer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    constexpr VkExtent3D extent{picture_extent.width, picture_extent.height, 1};

    const VkImageResolve resolve{.srcSubresource = layer, .dstSubresource = layer, .extent = extent};
    change_layout(frame.commands, views[camera].colour, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, source);
    change_layout(frame.commands, resolved_, VK_IMAGE_LAYOUT_UNDEFINED, target);
    vkCmdResolveImage(frame.commands, views[camera].colour.handle, source, resolved_.handle, target, 1, &resolve);

    const VkBufferImageCopy copy{.imageSubresource = layer, .imageExtent = extent};
    change_layout(frame.commands, resolved_, target, source);
    vkCmdCopyImageToBuffer(frame.commands, resolved_.handle, source, picture_.handle, 1, &copy);
    return {static_cast<const uint8_t*>(picture_.data), picture_.size};
}
