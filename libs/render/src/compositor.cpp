#include "compositor.hpp"

#include "spirv.hpp"

namespace cullis::render {

void Compositor::prepare(Size size, uint32_t samples, Blending& blending) {
    const uint32_t words = gpu::workgroups_for(scene_.placed_by_bin[blended_bin], records_per_word);
    // Growing by a share spares a scene that is being built an allocation a frame.
    if (words > words_per_strip_) words_per_strip_ = std::max(words, words_per_strip_ + words_per_strip_ / 4);
    tiles_ = pixel_workgroups(size);

    blending.words_per_strip = words_per_strip_;
    for (const auto& [axis, tiles] : {std::pair{0, tiles_.width}, {1, tiles_.height}}) {
        blending.tiles_per_strip[axis] = gpu::workgroups_for(tiles, max_strips);
        blending.strip_counts[axis] = gpu::workgroups_for(tiles, blending.tiles_per_strip[axis]);
    }
    const VkDeviceSize strips = blending.strip_counts[0] + blending.strip_counts[1];
    const VkDeviceSize records = VkDeviceSize{words_per_strip_} * records_per_word;
    blending.strips =
        with_room(scene_.device, strips_, strips * words_per_strip_ * sizeof(uint32_t), "blended records' strips");
    blending.triangle_masks =
        with_room(scene_.device, triangle_masks_, records * sizeof(uvec4), "blended records' triangles");
    blending.ranks = with_room(scene_.device, ranks_, records * sizeof(uvec2), "blended records' depths");
    blending.veiled_tiles =
        with_room(scene_.device, veiled_tiles_, sizeof(uint32_t) * tiles_.width * tiles_.height, "veiled tiles");
    blending.veils =
        with_room(scene_.device, veils_, size.pixels() * std::min(samples, 2U) * sizeof(uvec2), "blended layers");
}

void Compositor::record(VkCommandBuffer commands, Rasteriser& rasteriser, const Shading& shading) const {
    rasteriser.passes.compute("mark_strips", spirv::mark_strips)
        .dispatch(commands, striding_workgroups(words_per_strip_, 1));
    gpu::barrier_between_dispatches(commands);
    rasteriser.passes
        .compute("composite", rasteriser.composite_spirv(),
                 {shading.textured, shading.has_lights, rasteriser.sectioned()})
        .dispatch(commands, tiles_);
}

}  // namespace cullis::render
