#include <glm/gtc/quaternion.hpp>
#include <string>

#include "reference/lettering.hpp"
#include "reference/paint.hpp"
#include "reference/scenes.hpp"
#include "reference/stage.hpp"
#include "reference/surfaces.hpp"

namespace cullis::scene::reference {
namespace {

constexpr double distance_m = 1200;

/// With the near plane at 0.1 m, standard depth in 24 bits or in floats tells apart about 0.9 m at that distance.
constexpr double gap_m = 0.03;

/// A quad with its name along the top, which is the part of the back one that shows.
void put_sign(Stage& stage, const std::string& name, glm::vec3 colour, const glm::dvec3& centre, uint32_t parent) {
    constexpr glm::uvec2 dots{49, 25};
    constexpr float dot_m = 14;
    const Image image = paint_colour(name, dots, [&](glm::vec2 uv) {
        return is_inked(name, uv * glm::vec2(dots) - glm::vec2(dots.x / 2.0F, 3.5F)) ? glm::vec3(1) : colour;
    });
    const Texture texture = stage.add_image(image, {.magnify = Sampler::Filter::nearest});
    stage.put(panel(dot_m * glm::vec2(dots)), matt(name, texture), {.translation = centre}, parent);
}

}  // namespace

Scene make_far_coplanar() {
    Stage stage("far-coplanar");
    // Turned, so that depth varies across the quads and too little precision shows as stripes.
    const uint32_t signs = stage.add_node(
        "signs", {.translation = {30, 0, -distance_m}, .rotation = glm::angleAxis(0.4, glm::dvec3(0, 1, 0))});
    put_sign(stage, "BACK", {0.85F, 0.25F, 0.2F}, {-50, 50, 0}, signs);
    put_sign(stage, "FRONT", {0.15F, 0.6F, 0.4F}, {70, -50, gap_m}, signs);
    stage.look({0, 0, 0}, {0, 0, -distance_m}, {.vertical_fov_rad = glm::radians(27.0)});
    return stage.finish();
}

}  // namespace cullis::scene::reference
