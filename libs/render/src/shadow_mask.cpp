#include "shadow_mask.hpp"

#include "spirv.hpp"

namespace cullis::render {
namespace {

/// It bounds the queue's memory, and every device can launch as many.
constexpr uint32_t most_rays = 1U << 22;
static_assert(max_image_side * ray_tile_side * 4 <= most_rays);

}  // namespace

void ShadowMask::prepare(Size size, uint32_t samples, Shadowing& shadowing) {
    size_ = size;
    const uint32_t rays_in_row = size.width * samples;
    band_rows_ = std::min(size.height, most_rays / rays_in_row / ray_tile_side * ray_tile_side);
    gpu::Device& device = scene_.device;
    shadowing.sunlit = with_room(device, sunlit_, sizeof(uint32_t) * size.pixels(), "the shadow mask");
    shadowing.rays = with_room(device, rays_, sizeof(QueuedRay) * rays_in_row * band_rows_, "shadows' rays");
    shadowing.launch = with_room(device, launch_, sizeof(VkTraceRaysIndirectCommandKHR), "the number of rays");
}

void ShadowMask::record(VkCommandBuffer commands, Rasteriser& rasteriser) const {
    const Passes::Code aiming =
        rasteriser.has_visibility_buffer() ? Passes::Code(spirv::aim_rays) : spirv::aim_rays_exported;
    const gpu::Pass aim =
        rasteriser.passes.compute("aim_rays", aiming, {rasteriser.sectioned(), {has_ceilings_id, has_ceilings_}});
    const gpu::Pass trace =
        rasteriser.passes.get("trace_rays", gpu::RayStages{spirv::trace_rays, spirv::escape, spirv::cut_out},
                              {{textured_id, scene_.is_textured()}});

    for (uint32_t first_row = 0; first_row < size_.height; first_row += band_rows_) {
        const uint32_t rows = std::min(band_rows_, size_.height - first_row);
        constexpr VkTraceRaysIndirectCommandKHR no_rays{0, 1, 1};
        vkCmdUpdateBuffer(commands, launch_.handle(), 0, sizeof(no_rays), &no_rays);
        gpu::barrier(commands);
        aim.dispatch(commands,
                     {gpu::workgroups_for(size_.width, ray_tile_side), gpu::workgroups_for(rows, ray_tile_side)},
                     first_row);
        gpu::barrier(commands);
        trace.trace(commands, launch_.address());
        gpu::barrier(commands);
    }
}

}  // namespace cullis::render
