// The engine's three pipelines, and what their shaders read.
#pragma once

#include "gpu.hpp"
#include "maths.hpp"

struct alignas(16) Instance {
    Mat4 world_from_mesh;
    Vec4 colour;
    float windows;
};

struct PushConstants {
    Mat4 clip_from_world;
    Mat4 sun_from_world;
};

inline constexpr VkShaderStageFlags both_stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
inline constexpr VkFormat colour_format = VK_FORMAT_R8G8B8A8_SRGB;

enum class Shading { depth_only, opaque, blended };

VkPipeline make_pipeline(Gpu& gpu, VkPipelineLayout layout, Shading shading, const Image& depth, VkCompareOp compare);
