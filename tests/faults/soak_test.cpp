#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <print>
#include <ranges>

#include "churn.hpp"
#include "cullis/gpu/bundled_drivers.hpp"

namespace cullis::faults {
namespace {

struct Memory {
    /// Of the whole process, so the objects of Vulkan's driver and allocator count too.
    int64_t heap_bytes;
    uint64_t gpu_bytes;
};

Memory memory_in_use(const gpu::Device& device) {
    device.wait_idle();
    const struct mallinfo2 heap = mallinfo2();
    return {static_cast<int64_t>(heap.uordblks + heap.hblkhd), device.allocated_bytes()};
}

class Soak : public ::testing::TestWithParam<render::Switches> {};

// Not under the validation layer, whose own memory would be counted.
TEST_P(Soak, adding_and_freeing_for_many_frames_leaves_memory_flat) {
    const char* wanted = std::getenv("CULLIS_SOAK_FRAMES");
    const auto frames = static_cast<uint32_t>(wanted ? std::stoul(wanted) : 400);
    setenv("LP_NUM_THREADS", "0", 0);  // waking lavapipe's threads takes longer than such small frames do
    gpu::add_bundled_drivers();
    const gpu::Instance instance;
    gpu::Device device(instance, testing::test_device(instance));
    render::GpuScene scene(device);
    render::Renderer renderer(scene, {.size = {8, 8}, .samples = 1, .switches = GetParam()});
    Churn churn(scene, 16, 1);

    constexpr uint32_t readings = 10;
    std::array<Memory, readings> memory{};
    uint64_t instances_drawn = 0;
    for (uint32_t reading = 0; reading < readings; ++reading) {
        for (uint32_t frame = 0; frame < frames / readings; ++frame) {
            churn.edit();
            renderer.render({});
            while (const std::optional<render::FrameStats> stats = renderer.take_stats()) {
                instances_drawn += stats->instances_drawn();
            }
        }
        memory[reading] = memory_in_use(device);
        std::println("{:7} frames: {} bytes of heap, {} of GPU memory", (reading + 1) * (frames / readings),
                     memory[reading].heap_bytes, memory[reading].gpu_bytes);
        std::fflush(stdout);
    }
    EXPECT_GT(instances_drawn, frames);

    // The first reading is from before all is warm. The heap then wavers with what happens to be in the scene.
    constexpr int64_t wavering_bytes = 32 << 10;
    const auto early = std::span(memory).subspan<1, 4>();
    const auto late = std::span(memory).last<4>();
    const auto most = [](auto some, auto figure) { return std::ranges::max(some | std::views::transform(figure)); };
    EXPECT_LE(most(late, &Memory::heap_bytes), most(early, &Memory::heap_bytes) + wavering_bytes);
    EXPECT_LE(most(late, &Memory::gpu_bytes), most(early, &Memory::gpu_bytes));
}

INSTANTIATE_TEST_SUITE_P(, Soak,
                         ::testing::Values(render::Switches{.raster = render::Raster::compute, .shadows = true},
                                           render::Switches{.raster = render::Raster::hardware}),
                         [](const auto& test) { return test.param.shadows ? "compute_with_shadows" : "hardware"; });

}  // namespace
}  // namespace cullis::faults
