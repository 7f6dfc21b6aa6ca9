#include "froxels.hpp"

#include "spirv.hpp"

namespace cullis::render {

void Froxels::prepare(Size size, Lighting& lighting) {
    gpu::Device& device = scene_.device;
    lighting.light_count = scene_.lights.size();
    lighting.words_per_strip = gpu::workgroups_for(lighting.light_count, 32);
    lighting.lights = with_room(device, lights_, sizeof(Light) * lighting.light_count, "lights in view");
    // Near the camera, a slice is then about half a light's range thick, and the last starts at 300 ranges.
    lighting.knee_distance = 8 * scene_.lights.typical_range();
    if (!culls_) return;

    constexpr uint32_t tiles_along_longer_side = 80;
    lighting.tile_pixels =
        std::max(gpu::workgroups_for(std::max(size.width, size.height), tiles_along_longer_side), 8U);
    lighting.tiles = {gpu::workgroups_for(size.width, lighting.tile_pixels),
                      gpu::workgroups_for(size.height, lighting.tile_pixels)};
    const VkDeviceSize strips = lighting.tiles[0] + lighting.tiles[1] + froxel_slices;
    const VkDeviceSize froxels = VkDeviceSize{lighting.tiles[0]} * lighting.tiles[1] * froxel_slices;
    lighting.strips =
        with_room(device, strips_, sizeof(uint32_t) * strips * lighting.words_per_strip, "lights' strips");
    lighting.lists = with_room(device, lists_, sizeof(uint32_t) * froxels * froxel_list_words, "froxels");
}

void Froxels::record(VkCommandBuffer commands, Passes& passes, const Lighting& lighting) const {
    passes.compute("place_lights", spirv::place_lights).dispatch(commands, {lighting.words_per_strip, 1});
    if (culls_) {
        gpu::barrier_between_dispatches(commands);
        passes.compute("list_lights", spirv::list_lights).dispatch(commands, {lighting.tiles[0], lighting.tiles[1]});
    }
    gpu::barrier(commands);
}

}  // namespace cullis::render
