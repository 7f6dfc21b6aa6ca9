#include <string>

#include "reference/lettering.hpp"
#include "reference/paint.hpp"
#include "reference/scenes.hpp"
#include "reference/stage.hpp"
#include "reference/surfaces.hpp"

namespace cullis::scene::reference {
namespace {

constexpr uint32_t tiles_a_side = 10;
constexpr glm::vec2 pitch_m{1.55F, 0.85F};
constexpr float gap_m = 0.1F;
constexpr glm::uvec2 tile_dots{15, 7};

/// A number on stripes. The images come in four sizes, none a power of two.
Image paint_tile(const std::string& number, uint32_t column, uint32_t row) {
    const glm::vec3 colour = hue(static_cast<float>(column + row) / (2 * tiles_a_side));
    const glm::vec2 across_stripes = glm::vec2(1 + column % 3, static_cast<float>(row % 5) - 2) / 6.0F;
    return paint_colour(number, tile_dots * (2 + (column + row) % 4), [&](glm::vec2 uv) {
        const glm::vec2 dot = (uv - 0.5F) * glm::vec2(tile_dots);
        if (is_inked(number, dot)) return 0.15F * colour;
        return is_odd_square({across_stripes.x * dot.x + across_stripes.y * dot.y, 0}) ? colour : 0.3F + 0.7F * colour;
    });
}

}  // namespace

Scene make_texture_wall() {
    Stage stage("texture-wall");
    const uint32_t mesh = stage.add_mesh("tile", panel(pitch_m - gap_m), 0);
    for (uint32_t row = 0; row < tiles_a_side; ++row) {
        for (uint32_t column = 0; column < tiles_a_side; ++column) {
            const std::string number = std::to_string(row) + std::to_string(column);
            const Texture texture = stage.add_image(paint_tile(number, column, row), clamped);
            const glm::vec2 offset_m = pitch_m * (glm::vec2(column, row) - (tiles_a_side - 1) / 2.0F);
            stage.put(number, mesh, {.translation = {offset_m.x, -offset_m.y, 0}},
                      stage.add_material(matt(number, texture)));
        }
    }
    stage.face_board();
    return stage.finish();
}

}  // namespace cullis::scene::reference
