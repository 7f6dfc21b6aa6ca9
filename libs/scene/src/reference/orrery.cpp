#include <array>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <numbers>
#include <string>
#include <utility>

#include "cullis/scene/built_in.hpp"
#include "keys.hpp"
#include "reference/paint.hpp"
#include "reference/scenes.hpp"
#include "reference/stage.hpp"
#include "reference/surfaces.hpp"
#include "shapes.hpp"

namespace cullis::scene::reference {
namespace {

constexpr int frame_count = 240;
constexpr glm::uvec2 map_size{128, 64};

glm::vec3 sun_colour(glm::vec2 uv) {
    const float heat = glm::smoothstep(0.25F, 0.7F, clouds(4.0F * on_globe(uv)));
    return glm::mix(glm::vec3(1, 0.42F, 0.05F), glm::vec3(1, 0.88F, 0.35F), heat);
}

glm::vec3 desert_colour(glm::vec2 uv) {
    const float sand = glm::smoothstep(0.35F, 0.6F, clouds(2.0F * on_globe(uv)));
    return glm::mix(glm::vec3(0.5F, 0.2F, 0.13F), glm::vec3(0.9F, 0.5F, 0.3F), sand);
}

glm::vec3 ocean_colour(glm::vec2 uv) {
    const glm::vec3 point = on_globe(uv);
    const float land = clouds(1.8F * point + 7.0F);
    if (std::abs(point.y) + 0.3F * land > 1.05F) return glm::vec3(0.95F);
    return land > 0.52F ? glm::vec3(0.35F, 0.65F, 0.28F) : glm::vec3(0.1F, 0.35F, 0.8F);
}

glm::vec3 moon_colour(glm::vec2 uv) {
    return glm::vec3(0.4F + 0.6F * clouds(3.0F * on_globe(uv)));
}

glm::vec3 giant_colour(glm::vec2 uv) {
    const float band = 0.5F + 0.5F * std::sin(32 * uv.y + 5 * clouds(2.0F * on_globe(uv)));
    return glm::mix(glm::vec3(0.7F, 0.5F, 0.33F), glm::vec3(0.95F, 0.88F, 0.72F), band);
}

glm::vec3 ring_colour(glm::vec2 uv) {
    return glm::vec3(0.9F, 0.82F, 0.68F) * (0.4F + 0.7F * clouds({0, 6 * uv.y, 0}));
}

glm::vec3 night_colour(glm::vec2 uv) {
    const float star = glm::smoothstep(0.994F, 1.0F, scatter({4096.0F * uv, 0}));
    return glm::vec3(0.12F, 0.14F, 0.3F) * (0.4F + clouds({6.0F * uv, 0})) + 0.8F * star;
}

/// Steady turning about y. Whole turns make the animation loop.
struct Turning {
    double start = 0;  ///< In turns, from +x.
    int turns = 0;

    glm::dquat at(double frame) const {
        return glm::angleAxis(2 * std::numbers::pi * (start + turns * frame / frame_count), glm::dvec3(0, 1, 0));
    }
};

struct Body {
    const char* name;
    glm::vec3 (*colour)(glm::vec2 uv);
    float radius_m;
    float orbit_m;
    float arm_depth_m;  ///< How far below the body its arm runs. Outer arms are lower, so that none meet.
    Turning orbit;
};

constexpr Body desert{"desert", desert_colour, 0.3F, 1.5F, 1.2F, {.start = 0.93, .turns = 3}};
constexpr Body ocean{"ocean", ocean_colour, 0.42F, 2.8F, 1.4F, {.start = 0.6, .turns = 2}};
constexpr Body moon{"moon", moon_colour, 0.15F, 0.75F, 0.6F, {.start = 0.85, .turns = 4}};
constexpr Body giant{"giant", giant_colour, 0.6F, 4.8F, 1.6F, {.start = 0.06, .turns = 1}};

class Orrery {
public:
    Scene build() {
        put_stand();
        put_sun();
        put_body(desert, Stage::root);
        put_body(moon, put_body(ocean, Stage::root));
        put_rings(put_body(giant, Stage::root));
        put_night();
        stage_.look({0, 1.9, 14}, {0, -0.7, 0}, {.vertical_fov_rad = glm::radians(27.0)});
        Scene scene = stage_.finish();
        scene.animations.push_back(std::move(animation_));
        return scene;
    }

private:
    /// Keys are under half a turn apart, as interpolation takes the shorter way round.
    void turn(uint32_t node, const Turning& turning) {
        constexpr int step_count = 16;
        Channel channel{.node = node, .property = Channel::Property::rotation};
        for (int key = 0; key <= step_count; ++key) {
            const double frame = (frame_count - 1.0) * key / step_count;
            add_key(channel, frame / frames_per_second, turning.at(frame));
        }
        animation_.channels.push_back(std::move(channel));
    }

    void put_stand() {
        Shapes stand;
        stand.use(brass_);
        stand.lathe(
            {{0, -2.5F}, {1.3F, -2.5F}, {1.3F, -2.4F}, {0.5F, -2.2F}, {0.2F, -1.9F}, {0.1F, -1.7F}, {0.08F, -0.9F}}, 24,
            Shading::smooth);
        stage_.put("stand", stage_.add_mesh(stand.cooked("stand")), {});
    }

    void put_sun() {
        const uint32_t material =
            stage_.add_material({.name = "sun",
                                 .base_colour = glm::vec3(0),
                                 .emissive = glm::vec3(1.1F),
                                 .emissive_texture = stage_.add_image(paint_colour("sun", map_size, sun_colour))});
        turn(stage_.put("sun", globe_, {}, material), {.turns = 1});
    }

    /// Returns the node at the body's centre, which does not spin with it.
    uint32_t put_body(const Body& body, uint32_t parent) {
        constexpr float rod_m = 0.025F;
        const std::string name = body.name;
        Shapes arm;
        arm.use(brass_);
        arm.box({0, -body.arm_depth_m - rod_m, -rod_m}, {body.orbit_m + 2 * rod_m, -body.arm_depth_m + rod_m, rod_m});
        arm.box({body.orbit_m - rod_m / 2, -body.arm_depth_m, -rod_m / 2}, {body.orbit_m + rod_m / 2, 0, rod_m / 2});
        const uint32_t orbit = stage_.put(name + " arm", stage_.add_mesh(arm.cooked(name + " arm")),
                                          {.rotation = body.orbit.at(0)}, none, parent);
        turn(orbit, body.orbit);

        const uint32_t centre = stage_.add_node(name + " centre", {.translation = {body.orbit_m, 0, 0}}, orbit);
        const Texture map =
            stage_.add_image(paint_colour(name, map_size, body.colour), {.wrap_v = Sampler::Wrap::clamp});
        const uint32_t material = stage_.add_material(matt(name, map));
        turn(stage_.put(name, globe_, {.scale = glm::dvec3(body.radius_m)}, material, centre), {.turns = 2});
        return centre;
    }

    void put_rings(uint32_t parent) {
        const Image image = paint_colour("rings", {1, 32}, ring_colour);
        Material material = matt("rings", stage_.add_image(image, {.wrap_v = Sampler::Wrap::clamp}));
        material.double_sided = true;
        const glm::dquat tilt = glm::angleAxis(0.45, glm::normalize(glm::dvec3(1, 0, 1)));
        stage_.put(ring(0.75F, 1.1F, 32), material, {.rotation = tilt}, parent);
    }

    void put_night() {
        const Material night{.name = "night",
                             .base_colour = glm::vec3(0),
                             .emissive = glm::vec3(1),
                             .emissive_texture = stage_.add_image(paint_colour("night", {384, 216}, night_colour))};
        stage_.put(panel({24, 13.5F}), night, {.translation = {0, -2, -8}});
    }

    Stage stage_{"orrery"};
    Animation animation_{.name = "orbits"};
    uint32_t brass_ = stage_.add_material({.name = "brass", .base_colour = {0.85F, 0.62F, 0.28F}, .roughness = 0.4F});
    uint32_t globe_ = stage_.add_mesh("globe", globe(32), brass_);
};

}  // namespace

Scene make_orrery() {
    return Orrery().build();
}

}  // namespace cullis::scene::reference
