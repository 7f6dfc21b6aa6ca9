#include <glm/gtc/quaternion.hpp>

#include "reference/paint.hpp"
#include "reference/scenes.hpp"
#include "reference/stage.hpp"
#include "reference/surfaces.hpp"

namespace cullis::scene::reference {
namespace {

constexpr float floor_side_m = 1024;
constexpr float image_side_m = 2;
constexpr float squares_an_image = 8;

}  // namespace

Scene make_minification() {
    Stage stage("minification");
    const Texture checker = stage.add_image(paint_colour("checker", {256, 256}, [](glm::vec2 uv) {
        return is_odd_square(squares_an_image * uv) ? glm::vec3(0.12F, 0.13F, 0.16F) : glm::vec3(0.92F, 0.9F, 0.86F);
    }));
    Primitive floor = panel(glm::vec2(floor_side_m), {8, 8});
    // UVs are least, and so most precise, under the camera.
    for (Texturing& vertex : floor.texturing) vertex.uvs[0] = (vertex.uvs[0] - 0.5F) * (floor_side_m / image_side_m);
    stage.put(floor, matt("floor", checker), {.rotation = glm::angleAxis(glm::radians(-90.0), glm::dvec3(1, 0, 0))});
    stage.look({0.3, 1.5, 0.2}, {1.5, 0, -5.5}, {});
    return stage.finish();
}

}  // namespace cullis::scene::reference
