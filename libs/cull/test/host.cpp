#include "host.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <stdexcept>

#include "cullis/cull/anchor.hpp"

namespace cullis::cull {
namespace {

template <typename Value>
Value value_of(Result<Value> result) {
    if (!result) throw std::runtime_error(std::string(describe(result.error())));
    return std::move(*result);
}

Culler make_culler(const gpu::Device& device, Level level, std::span<const Bin> bins) {
    CullerInfo info = info_for(device);
    info.level = level;
    info.bins = bins;
    return value_of(Culler::create(info));
}

template <typename Element>
gpu::Buffer upload(gpu::Device& device, const std::vector<Element>& elements) {
    const auto bytes = std::as_bytes(std::span(elements));
    gpu::Buffer buffer(device, bytes.size(), gpu::Placement::upload, "a test's array");
    std::ranges::copy(bytes, buffer.bytes().begin());
    return buffer;
}

vec4 to_floats(const glm::dvec4& values) {
    const glm::vec4 floats(values);
    return {floats.x, floats.y, floats.z, floats.w};
}

}  // namespace

uint32_t Boxes::add_mesh(const std::vector<uint32_t>& materials) {
    meshes.push_back({
        .bounds_min = {-1, -1, -1},
        .first_meshlet = static_cast<uint32_t>(meshlets.size()),
        .bounds_max = {1, 1, 1},
        .meshlet_count = static_cast<uint32_t>(materials.size()),
    });
    for (const uint32_t material : materials)
        meshlets.push_back({.counts = 10U << meshlet_count_bits, .material = material});
    return static_cast<uint32_t>(meshes.size() - 1);
}

uint32_t Boxes::add(uint32_t mesh, const glm::dmat4& world_from_mesh, uint32_t material) {
    const glm::dvec4& position = world_from_mesh[3];
    const Anchored at = anchored({position.x, position.y, position.z}).value_or(Anchored{});
    Instance instance{.anchor = at.anchor, .mesh = mesh, .material = material};
    for (int row = 0; row < 3; ++row) {
        instance.offset_from_mesh[row] = to_floats(glm::transpose(world_from_mesh)[row]);
        instance.offset_from_mesh[row][3] = at.offset[row];
    }
    instances.push_back(instance);
    ++revision;
    return static_cast<uint32_t>(instances.size() - 1);
}

uint32_t Boxes::placed_meshlets() const {
    uint32_t count = 0;
    for (const Instance& instance : instances) count += instance.mesh == none ? 0 : meshes[instance.mesh].meshlet_count;
    return count;
}

glm::dmat4 box_between(const glm::dvec3& low, const glm::dvec3& high) {
    return glm::scale(glm::translate(glm::dmat4(1), (low + high) / 2.0), (high - low) / 2.0);
}

glm::dmat4 perspective(double vertical_fov_deg, double aspect, double near) {
    const double focal = 1 / std::tan(glm::radians(vertical_fov_deg) / 2);
    return {{focal / aspect, 0, 0, 0}, {0, -focal, 0, 0}, {0, 0, 0, -1}, {0, 0, near, 0}};
}

Camera camera_at(const glm::dvec3& position, const glm::dmat4& clip_from_relative) {
    Camera camera{.position = {position.x, position.y, position.z}};
    for (int column = 0; column < 4; ++column)
        camera.clip_from_relative[column] = to_floats(clip_from_relative[column]);
    return camera;
}

std::vector<uint32_t> Listed::slots(uint32_t bin) const {
    std::vector<uint32_t> slots;
    for (const Record& record : bins[bin]) slots.push_back(record.slot);
    return slots;
}

CullerInfo info_for(const gpu::Device& device) {
    return {
        .get_instance_proc_addr = vkGetInstanceProcAddr,
        .instance = device.instance(),
        .physical_device = device.physical().handle,
        .device = device.handle(),
        .enabled_vulkan12 = gpu::required_features().vulkan12,
        .enabled_vulkan13 = gpu::required_features().vulkan13,
    };
}

Host::Host(gpu::Device& device, Level level, const ViewLimits& limits, std::span<const Bin> bins)
    : device_(device),
      bin_count_(bins.size()),
      culler_(make_culler(device, level, bins)),
      memory_(device, value_of(culler_.memory_size(limits)), gpu::Placement::readback, "a view"),
      view_(value_of(culler_.make_view(limits, {memory_.handle(), 0, memory_.size(), memory_.address()}))) {
    std::ranges::fill(memory_.bytes(), std::byte{0xFF});  // a view must not count on clean memory
}

Culled Host::run(const Boxes& boxes, const Camera& camera, std::vector<float> depth) {
    const VkExtent2D extent = view_.limits().extent;
    const uint32_t pixels = extent.width * extent.height;
    if (depth.empty()) depth.resize(pixels);
    const auto samples = static_cast<uint32_t>(depth.size() / pixels);

    const std::array buffers{upload(device_, boxes.instances), upload(device_, boxes.meshes),
                             upload(device_, boxes.meshlets), upload(device_, boxes.material_bins),
                             upload(device_, depth)};
    const Scene scene{
        .instances = buffers[0].address(),
        .meshes = buffers[1].address(),
        .meshlets = buffers[2].address(),
        .material_bins = buffers[3].address(),
        .slot_count = static_cast<uint32_t>(boxes.instances.size()),
        .revision = boxes.revision,
    };
    const DepthBuffer depth_buffer{buffers[4].address(), samples, 1, samples, samples * extent.width};
    VkCommandBuffer commands = device_.begin();
    EXPECT_EQ(culler_.record_phase_one(commands, view_, scene, camera), Error::ok);
    EXPECT_EQ(culler_.record_phase_two(commands, view_, depth_buffer), Error::ok);
    device_.wait(device_.submit());

    const FrameResult& result = read<FrameResult>(view_.result())[0];
    Culled culled{.instances_overflowed = result.instances_overflowed};
    for (size_t phase = 0; phase < culled.phases.size(); ++phase) {
        culled.phases[phase].result = result.phases[phase];
        for (const Range& range : std::span(result.phases[phase].bins, bin_count_)) {
            const auto records = read<Record>(view_.records()).subspan(range.first, range.count);
            culled.phases[phase].bins.emplace_back(records.begin(), records.end());
        }
    }
    return culled;
}

}  // namespace cullis::cull
