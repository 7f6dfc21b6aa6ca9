#include "trap.hpp"

#include <algorithm>
#include <format>

#include "cullis/render/compare.hpp"

namespace cullis::render {
namespace {

constexpr Size first_size{64, 64};

}  // namespace

std::string drawing_name(const ::testing::TestParamInfo<Drawing>& test) {
    return std::format("{}_{}", raster_name({test.param.raster, 0}), test.param.samples);
}

scene::Camera pixel_camera(Size size) {
    return {.eye = {size.width / 2.0, size.height / -2.0, 0},
            .lens{.kind = scene::Lens::Kind::orthographic, .height = static_cast<double>(size.height)}};
}

scene::Affine over_pixels(const glm::dvec2& low, const glm::dvec2& high, double distance) {
    const glm::dvec2 centre = (low + high) / 2.0;
    return placed({centre.x, -centre.y, -distance}, {(high - low) / 2.0, 1});
}

bool same_depth_and_ids(Renderer& first, Renderer& second) {
    return std::ranges::equal(first.read_depth(), second.read_depth()) &&
           std::ranges::equal(first.read_ids(), second.read_ids());
}

RendererOptions Drawing::options(cull::Level level) const {
    return {.size = first_size, .samples = samples, .switches = {level, raster}, .first_packed_triangles = 1U << 16};
}

Stage::Stage(gpu::Device& device, const Drawing& drawing)
    : Props(device),
      unculled(gpu_scene, drawing.options(cull::Level::off)),
      culled{Renderer(gpu_scene, drawing.options(cull::Level::instances)),
             Renderer(gpu_scene, drawing.options(cull::Level::full))} {}

gpu::Device& shared_device() {
    return testing::shared<testing::Gpu>().device;
}

Stage& shared_stage(const Drawing& drawing) {
    gpu::Device& device = shared_device();  // made first, so that it goes last
    return testing::shared<std::map<Drawing, Stage>>().try_emplace(drawing, device, drawing).first->second;
}

void Trap::TearDown() {
    // The slot that was freed last is taken first.
    for (const auto& [slot, handle] : added_by_slot_) gpu_scene.free_instance(handle);
    gpu_scene.upload();
    resize(first_size);
    for (Renderer& renderer : culled) renderer.forget_history();
}

InstanceHandle Trap::add(MeshHandle mesh, const scene::Affine& world_from_mesh,
                         std::optional<MaterialHandle> material) {
    const InstanceHandle handle = gpu_scene.add_instance(mesh, world_from_mesh, material);
    return added_by_slot_[handle.index] = handle;
}

void Trap::resize(Size size) {
    unculled.resize(size);
    for (Renderer& renderer : culled) renderer.resize(size);
}

void Trap::draw(const scene::Camera& camera, int frames) {
    unculled.render_whole(camera, with_ids);
    for (int frame = 0; frame < frames; ++frame) {
        for (size_t level = 0; level < culled.size(); ++level) {
            stats[level] = culled[level].render_whole(camera, with_ids);
            const Comparison comparison = compare_frames(culled[level], unculled);
            EXPECT_EQ(comparison.faults + comparison.exceptions, "")
                << (level == 0 ? "instances" : "full") << ", frame " << frame;
        }
    }
}

size_t Trap::samples_of(InstanceHandle subject) {
    return std::ranges::count(culled.back().read_ids(), subject.index);
}

uint32_t Trap::instances_drawn() const {
    return std::max(stats[0].instances_drawn(), stats[1].instances_drawn());
}

}  // namespace cullis::render
