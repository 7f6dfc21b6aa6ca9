#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace cullis::render {

/// A frame's passes, in order. With the hardware rasteriser, the two raster passes draw depth, the first of them
/// clearing it, and `shade` is the lit pass and the resolve.
enum class Pass : uint32_t {
    upload,
    deform,
    clear,
    cull_phase_one,
    raster_phase_one,
    depth_pyramid,
    cull_phase_two,
    raster_phase_two,
    froxels,
    shadow_structures,
    shadow_mask,
    blend,
    shade,
    inspect,
};

inline constexpr auto pass_names = std::to_array<std::string_view>({
    "upload",
    "deform",
    "clear",
    "cull_phase_one",
    "raster_phase_one",
    "depth_pyramid",
    "cull_phase_two",
    "raster_phase_two",
    "froxels",
    "shadow_structures",
    "shadow_mask",
    "blend",
    "shade",
    "inspect",
});

/// What one phase handed to the rasteriser.
struct PhaseStats {
    uint32_t instances_drawn = 0;
    uint32_t meshlets_drawn = 0;
    uint32_t triangles_drawn = 0;
};

/// What one frame cost.
struct FrameStats {
    /// Counts a Renderer's frames from 0.
    uint64_t frame = 0;
    /// Recording and submitting, without any wait for earlier frames.
    double cpu_ms = 0;
    /// The sum of `pass_ms`.
    double gpu_ms = 0;
    /// In the order of `pass_names`, with 0 for a pass that the frame had no need of.
    std::array<double, pass_names.size()> pass_ms{};
    std::array<PhaseStats, 2> phases{};
    /// Instances that had no room. Unless this is 0, the frame is incomplete.
    uint32_t instances_overflowed = 0;
    /// These two are 0 with the compute rasteriser.
    uint32_t draw_calls = 0;
    uint32_t packed_triangles_wanted = 0;
    uint64_t uploaded_bytes = 0;

    uint32_t instances_drawn() const { return phases[0].instances_drawn + phases[1].instances_drawn; }
    uint32_t meshlets_drawn() const { return phases[0].meshlets_drawn + phases[1].meshlets_drawn; }
    uint32_t triangles_drawn() const { return phases[0].triangles_drawn + phases[1].triangles_drawn; }
};

}  // namespace cullis::render
