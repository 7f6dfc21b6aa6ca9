// Seeded hosts, each with its own conventions of depth, projection and viewport, drawn with culling and without.
#include <glm/ext/matrix_transform.hpp>

#include "drawing_host.hpp"

namespace cullis::cull {
namespace {

constexpr VkExtent2D image_extent{150, 101};
constexpr uint32_t box_count = 300;
constexpr std::array<Bin, 1> back_culling_bin{Bin{.culls_back_faces = true}};

/// One seed's choices.
class Seeded {
public:
    explicit Seeded(uint32_t seed) : random_(seed) {}

    bool chance() { return random_.below(2) == 0; }

    VkCompareOp depth_compare() {
        return std::array{VK_COMPARE_OP_LESS, VK_COMPARE_OP_LESS_OR_EQUAL, VK_COMPARE_OP_GREATER,
                          VK_COMPARE_OP_GREATER_OR_EQUAL}[random_.below(4)];
    }

    /// A few are walls; the rest run from specks to large, and half are mirrored.
    glm::dmat4 box(uint32_t slot) {
        const glm::dvec3 position = vector(-1, 1) * glm::dvec3(12, 12, 18) - glm::dvec3(0, 0, 16);
        const glm::dmat4 turned =
            glm::rotate(glm::translate(glm::dmat4(1), position), random_.between(-1, 1), vector(-1, 1));
        if (slot % 30 == 0) return glm::scale(turned, {random_.between(3, 9), random_.between(3, 9), 0.1});
        return glm::scale(turned, vector(-1, 1) * std::exp2(random_.between(-4, 1)));
    }

    Camera camera(const DrawingState& state, uint32_t view_mask) {
        const glm::dmat4 view_from_world = glm::rotate(glm::dmat4(1), random_.between(0, 0.3), vector(-1, 1));
        Camera camera = camera_at({0, 0, 0}, projection(state) * view_from_world, image_extent);
        if (chance()) camera.viewport = {between(0, 40), between(0, 30), between(40, 110), between(30, 70), 0, 1};
        if (chance()) {
            camera.viewport.y += camera.viewport.height;
            camera.viewport.height *= -1;
        }
        if (random_.below(4) == 0) {
            camera.viewport.minDepth = 0.25F;
            camera.viewport.maxDepth = 0.875F;
        }
        camera.depth_compare = state.depth_compare;
        camera.depth_clamp = state.depth_clamp;
        camera.view_mask = view_mask;
        camera.samples = state.samples;
        camera.front_face = chance() ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE;
        return camera;
    }

    /// Shifts the projection by less than a pixel, as temporal anti-aliasing does.
    Camera jittered(Camera camera) {
        const glm::vec2 shift = glm::vec2(vector(-1, 1)) / glm::vec2(camera.viewport.width, camera.viewport.height);
        for (vec4& column : camera.clip_from_world) {
            column[0] += shift.x * column[3];
            column[1] += shift.y * column[3];
        }
        return camera;
    }

private:
    float between(uint32_t low, uint32_t high) { return static_cast<float>(low + random_.below(high - low)); }
    glm::dvec3 vector(double low, double high) {
        return {random_.between(low, high), random_.between(low, high), random_.between(low, high)};
    }

    /// Perspective, with or without a far plane, or orthographic; off-centre; with y either way.
    glm::dmat4 projection(const DrawingState& state) {
        const double near = random_.between(0.2, 2);
        const double far = random_.between(25, 60);
        glm::dmat4 reversed = perspective(random_.between(40, 100), 1.5, near);
        if (const uint32_t kind = random_.below(3); kind == 1) {
            reversed[2][2] = near / (far - near);
            reversed[3][2] = near * far / (far - near);
        } else if (kind == 2) {
            reversed = {{0.08, 0, 0, 0}, {0, -0.12, 0, 0}, {0, 0, 1 / (far - near), 0}, {0, 0, far / (far - near), 1}};
        }
        glm::dmat4 adjustment = glm::translate(glm::dmat4(1), vector(-0.4, 0.4) * glm::dvec3(1, 1, 0));
        if (chance()) adjustment[1][1] = -1;
        if (state.depth_compare < VK_COMPARE_OP_GREATER) {
            adjustment[2][2] = -1;
            adjustment[3][2] = 1;
        }
        return adjustment * reversed;
    }

    testing::Random random_;
};

/// A culler with two views of one scene.
struct Viewer {
    Viewer(gpu::Device& device, const Culler& with, const DrawingHost& host, Output output)
        : culler(with), depth(or_throw(culler.make_depth_image(host.depth_info()))) {
        for (int view = 0; view < 2; ++view) {
            views.emplace_back(device, culler, ViewLimits{image_extent, box_count, box_count});
            if (output == Output::packed_indices) views.back().make_room(device, box_count * triangles_per_box);
        }
    }

    /// Of the last frame.
    uint32_t triangles_drawn() const {
        const FrameResult result = frames.back().counts();
        return result.phases[0].triangles_drawn + result.phases[1].triangles_drawn;
    }

    const Culler& culler;
    DepthImage depth;
    std::vector<OwnedView> views;
    std::vector<Drawn> frames;
};

class Conventions : public testing::GpuTest, public ::testing::WithParamInterface<std::tuple<VkFormat, Output>> {
protected:
    VkSampleCountFlags offered_samples() const {
        VkImageFormatProperties properties{};
        vkGetPhysicalDeviceImageFormatProperties(
            device.physical().handle, format, VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL,
            VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT, 0, &properties);
        return properties.sampleCounts;
    }

    Culler make_culler(Level level) const {
        return or_throw(Culler::create(info_for(device, output, level, back_culling_bin)));
    }

    /// Plays four frames of two views, in which boxes move, without waiting between them.
    void play(Seeded& seeded, const DrawingHost& host, const DrawingState& state, std::span<Viewer> viewers) {
        Boxes boxes;
        boxes.add_mesh();
        for (uint32_t slot = 0; slot < box_count; ++slot) {
            boxes.instances[boxes.add(0, seeded.box(slot))].view_mask = slot % 7 == 1 ? 1 : 3;
        }
        const std::array cameras{seeded.camera(state, 1), seeded.camera(state, 2)};
        for (uint32_t frame = 0; frame < 4; ++frame) {
            for (uint32_t slot = frame; slot < box_count; slot += 11) boxes.move(slot, seeded.box(slot));
            VkCommandBuffer commands = device.begin();
            const UploadedBoxes uploaded(device, boxes, output);
            for (size_t view = 0; view < cameras.size(); ++view) {
                const Camera camera = seeded.jittered(cameras[view]);
                for (Viewer& viewer : viewers) {
                    viewer.frames.push_back(
                        host.record(commands, viewer.culler, viewer.depth, viewer.views[view].view, uploaded, camera));
                }
            }
            device.submit();
        }
        device.wait_idle();
    }

    void run_seed(uint32_t seed, uint32_t samples) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Seeded seeded(seed);
        const DrawingState state{output, format, samples, image_extent, seeded.depth_compare(), seeded.chance()};
        const DrawingHost host(device, state);
        std::vector<Viewer> viewers;
        viewers.reserve(cullers.size());
        for (const Culler& culler : cullers) viewers.emplace_back(device, culler, host, output);
        play(seeded, host, state, viewers);

        for (size_t level = 0; level < viewers.size(); ++level) {
            triangles_drawn[level] += viewers[level].triangles_drawn();
            for (size_t frame = 0; frame < viewers[0].frames.size(); ++frame) {
                const Drawn& unculled = viewers[0].frames[frame];
                const Drawn& culled = viewers[level].frames[frame];
                EXPECT_TRUE(std::ranges::equal(culled.depth.bytes(), unculled.depth.bytes())) << level << ", " << frame;
                EXPECT_TRUE(std::ranges::equal(culled.seen.bytes(), unculled.seen.bytes())) << level << ", " << frame;
            }
        }
    }

    VkFormat format = std::get<0>(GetParam());
    Output output = std::get<1>(GetParam());
    std::array<Culler, 4> cullers{make_culler(Level::off), make_culler(Level::frustum), make_culler(Level::instances),
                                  make_culler(Level::full)};
    std::array<uint32_t, 4> triangles_drawn{};
};

TEST_P(Conventions, every_level_gives_the_same_depth_and_surfaces_with_fewer_triangles_than_the_last) {
    if (offered_samples() == 0) GTEST_SKIP() << "the device has no such depth format";
    for (uint32_t samples = 1; samples <= 64; samples *= 2) {
        for (uint32_t round = 0; round < 8 && (offered_samples() & samples); ++round) {
            run_seed(format * 100'000 + static_cast<uint32_t>(output) * 10'000 + samples * 100 + round, samples);
        }
    }
    for (size_t level = 1; level < cullers.size(); ++level)
        EXPECT_LT(triangles_drawn[level], triangles_drawn[level - 1]);
}

INSTANTIATE_TEST_SUITE_P(Formats, Conventions,
                         ::testing::Combine(::testing::Values(VK_FORMAT_D32_SFLOAT, VK_FORMAT_D32_SFLOAT_S8_UINT,
                                                              VK_FORMAT_D24_UNORM_S8_UINT, VK_FORMAT_D16_UNORM),
                                            ::testing::Values(Output::draws, Output::packed_indices)),
                         [](const auto& test) {
                             const bool draws = std::get<1>(test.param) == Output::draws;
                             return std::to_string(std::get<0>(test.param)) + (draws ? "_draws" : "_packed");
                         });

}  // namespace
}  // namespace cullis::cull
