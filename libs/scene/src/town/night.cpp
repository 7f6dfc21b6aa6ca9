#include "town/night.hpp"

#include <algorithm>
#include <array>
#include <glm/gtc/quaternion.hpp>
#include <string_view>
#include <utility>

#include "town/dice.hpp"
#include "town/models.hpp"
#include "town/palette.hpp"

namespace cullis::scene::town {
namespace {

constexpr size_t light_count = 10'000;
constexpr float daylight = 0.055F;
/// Very blue, since tiles and fields reflect little of that.
constexpr glm::vec3 moonlight{0.08F, 0.2F, 0.72F};
constexpr glm::vec3 to_moon{-0.55F, 0.65F, 0.5F};

constexpr glm::vec3 lamp_colour{1, 0.62F, 0.28F};
constexpr glm::vec3 floodlight_colour{1, 0.78F, 0.5F};
/// The radiance of a lit room. Most have warm bulbs, some behind curtains; a few have cold ones.
constexpr auto room_glows = std::to_array<glm::vec3>({
    {1.1F, 0.62F, 0.2F},
    {1, 0.48F, 0.13F},
    {1.2F, 0.85F, 0.4F},
    {0.55F, 0.24F, 0.07F},
    {0.9F, 0.55F, 0.2F},
    {0.32F, 0.45F, 0.58F},
});

constexpr float lit_room_share = 0.3F;
constexpr float lit_shop_share = 0.85F;
/// The light from a higher window would not reach the ground.
constexpr float highest_shining_sill_m = 5.5F;

/// A light, and where it is in the town.
struct Fixture {
    std::string_view name;
    glm::vec3 position;
    glm::vec3 direction{0, 0, -1};
    Light light;
    bool is_optional = false;  ///< May be left out, to come to the count.
};

glm::vec3 point_on(const Instance& instance, const glm::vec3& in_mesh) {
    return instance.node_from_mesh * glm::vec4(in_mesh, 1);
}

/// The way that an instance faces, whatever its size.
glm::vec3 front_of(const Instance& instance) {
    return glm::normalize(instance.node_from_mesh[2]);
}

Fixture lamp_light(const Instance& lamp) {
    return {.name = "lamp",
            .position = point_on(lamp, {0, 4.1F, 0}),
            .light = {.intensity = 50.0F * lamp_colour, .range = 16}};
}

/// Falls out of the window and down on the street.
Fixture window_light(const Instance& window, const glm::vec3& glow) {
    return {.name = "window",
            .position = point_on(window, {0, 1.2F, 0.3F}),
            .direction = glm::normalize(front_of(window) - glm::vec3(0, 0.8F, 0)),
            .light = {.kind = Light::Kind::spot,
                      .intensity = 14.0F * glow,
                      .range = 9,
                      .inner_cone_rad = 0.4F,
                      .outer_cone_rad = 1.2F},
            .is_optional = true};
}

/// Stands off a church's wall, so that the wall shows from afar.
Fixture floodlight(const Instance& on_wall) {
    return {.name = "floodlight",
            .position = point_on(on_wall, {0, 0, 0}) + 7.0F * front_of(on_wall),
            .light = {.intensity = 48.0F * floodlight_colour, .range = 18}};
}

/// Makes lamps and windows glow, and gathers the lights that they could give.
class Lamplighter {
public:
    explicit Lamplighter(Scene& scene)
        : scene_(&scene),
          lit_lamp_(add_glowing(Model::lamp, lantern_material(), add_glow(2.6F * lamp_colour))),
          lit_clock_(add_glowing(Model::clock, material_of(Paint::glass), add_glow(floodlight_colour))) {
        for (const glm::vec3& glow : room_glows) {
            const uint32_t material = add_glow(glow);
            rooms_.push_back({.glow = glow,
                              .material = material,
                              .window = add_glowing(Model::window, material_of(Paint::glass), material),
                              .dormer = add_glowing(Model::dormer, material_of(Paint::glass), material)});
        }
    }

    void visit(Instance& instance) {
        switch (static_cast<Model>(instance.mesh)) {
            case Model::lamp:
                instance.mesh = lit_lamp_;
                fixtures.push_back(lamp_light(instance));
                break;
            case Model::clock:
                instance.mesh = lit_clock_;
                fixtures.push_back(floodlight(instance));
                break;
            case Model::window:
                visit_window(instance);
                break;
            case Model::dormer:
                if (dice_.chance(lit_room_share)) instance.mesh = any_room().dormer;
                break;
            case Model::arch:
                visit_arch(instance);
                break;
            default:
                break;
        }
    }

    std::vector<Fixture> fixtures;

private:
    struct Room {
        glm::vec3 glow;
        uint32_t material;
        uint32_t window;
        uint32_t dormer;
    };

    uint32_t add_glow(const glm::vec3& radiance) {
        scene_->materials.push_back({.name = "glow", .base_colour = glm::vec3(0), .metallic = 0, .emissive = radiance});
        return static_cast<uint32_t>(scene_->materials.size() - 1);
    }

    /// Adds a copy of a model in which one material is another.
    uint32_t add_glowing(Model model, uint32_t dark, uint32_t glowing) {
        Mesh mesh = scene_->meshes[std::to_underlying(model)];
        mesh.name = "lit " + mesh.name;
        for (Meshlet& meshlet : mesh.meshlets) {
            if (meshlet.material == dark) meshlet.material = glowing;
        }
        scene_->meshes.push_back(std::move(mesh));
        return static_cast<uint32_t>(scene_->meshes.size() - 1);
    }

    const Room& any_room() { return rooms_[dice_.below(room_glows.size())]; }

    void visit_window(Instance& window) {
        const float sill_m = window.node_from_mesh[3].y;
        const bool is_shop = sill_m < 1;
        if (!dice_.chance(is_shop ? lit_shop_share : lit_room_share)) return;
        const Room& room = any_room();
        window.mesh = room.window;
        if (sill_m < highest_shining_sill_m) fixtures.push_back(window_light(window, room.glow));
    }

    /// Glazed arches are the windows of churches, but for those under bridges.
    void visit_arch(Instance& arch) {
        if (arch.material != material_of(Paint::glass) || arch.node_from_mesh[3].y < 0) return;
        arch.material = rooms_[1].material;
        fixtures.push_back(floodlight(arch));
    }

    Scene* scene_;
    Dice dice_;
    uint32_t lit_lamp_;
    uint32_t lit_clock_;
    std::vector<Room> rooms_;
};

/// Leaves out optional fixtures, at even steps, until `count` are left.
std::vector<Fixture> thinned(const std::vector<Fixture>& fixtures, size_t count) {
    const auto optional = static_cast<size_t>(std::ranges::count(fixtures, true, &Fixture::is_optional));
    const size_t wanted = count - (fixtures.size() - optional);
    std::vector<Fixture> kept;
    size_t owed = 0;  // In parts of a fixture, `optional` to the whole.
    for (const Fixture& fixture : fixtures) {
        if (fixture.is_optional) {
            owed += wanted;
            if (owed < optional) continue;
            owed -= optional;
        }
        kept.push_back(fixture);
    }
    return kept;
}

void install(Scene& scene, uint32_t parent, const Fixture& fixture) {
    const glm::dquat rotation = glm::quatLookAt(glm::normalize(glm::dvec3(fixture.direction)), {0, 1, 0});
    scene.lights.push_back({.node = static_cast<uint32_t>(scene.nodes.size()), .light = fixture.light});
    scene.nodes.push_back({.name = std::string(fixture.name),
                           .parent = parent,
                           .parent_from_node = Trs{.translation = fixture.position, .rotation = rotation}});
}

}  // namespace

void bring_night(Scene& scene) {
    Lamplighter lamplighter(scene);
    for (Instance& instance : scene.instances) lamplighter.visit(instance);

    scene.daylight = daylight;
    const auto group = static_cast<uint32_t>(scene.nodes.size());
    scene.nodes.push_back({.name = "lights", .parent = 0});
    install(scene, group,
            {.name = "moon",
             .position = glm::vec3(0),
             .direction = -to_moon,
             .light = {.kind = Light::Kind::directional, .intensity = moonlight}});
    for (const Fixture& fixture : thinned(lamplighter.fixtures, light_count)) install(scene, group, fixture);
}

}  // namespace cullis::scene::town
