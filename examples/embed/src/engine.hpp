// A small forward renderer with a shadow map. It knows nothing of Cullis.
#pragma once

#include <span>

#include "city.hpp"
#include "gpu.hpp"

inline constexpr uint32_t frames_in_flight = 2;

/// In the order of drawing.
enum ViewIndex : uint32_t { sun, camera, view_count };

struct View {
    const char* name = nullptr;
    ViewMask mask{};
    VkCompareOp depth_compare{};
    /// In the layout SHADER_READ_ONLY_OPTIMAL after each render pass.
    Image depth{};
    /// The sun has none.
    Image colour{};
    VkViewport viewport{};
    std::array<VkPipeline, batch_count> pipelines{};
    Mat4 clip_from_world{};
};

struct Frame {
    /// Below `frames_in_flight`.
    uint32_t index = 0;
    VkCommandBuffer commands = VK_NULL_HANDLE;
    VkFence finished = VK_NULL_HANDLE;
    Buffer instances{};
    VkDescriptorSet set = VK_NULL_HANDLE;
};

class Engine {
public:
    static Features features();

    Engine(Gpu& gpu, const City& city);

    /// Waits until the GPU has finished the last frame of the same index, and takes the city's state.
    const Frame& begin_frame();
    void submit(const Frame& frame) const;

    /// Draws a view with a call for each object, and gives their count.
    uint32_t draw_everything(const Frame& frame, const View& view) const;

    // The steps of that.
    void begin_pass(const Frame& frame, const View& view, VkAttachmentLoadOp load) const;
    void bind(const Frame& frame, const View& view, Batch batch) const;
    static void end_pass(const Frame& frame, const View& view);

    /// Records a copy of the camera's image: RGBA, top row first. It is there once the frame has finished.
    std::span<const uint8_t> copy_picture(const Frame& frame) const;

    std::array<View, view_count> views;

private:
    struct GeometryBuffers {
        Buffer vertices;
        Buffer indices;
        VkIndexType index_type;
    };

    void make_views();
    void make_layouts();
    void make_frames();
    VkDescriptorSet make_set(VkDescriptorPool pool, const Buffer& instances, VkSampler shadow_sampler) const;

    Gpu& gpu_;
    const City& city_;
    GeometryBuffers boxes_;
    GeometryBuffers trees_;
    VkDescriptorSetLayout set_layout_ = VK_NULL_HANDLE;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    Image resolved_;
    Buffer picture_;
    std::array<Frame, frames_in_flight> frames_;
    uint32_t frames_begun_ = 0;
};
