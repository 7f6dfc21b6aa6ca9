#include <glm/geometric.hpp>
#include <string>

#include "reference/lettering.hpp"
#include "reference/paint.hpp"
#include "reference/scenes.hpp"
#include "reference/stage.hpp"
#include "reference/surfaces.hpp"

namespace cullis::scene::reference {
namespace {

using Filter = Sampler::Filter;
using Wrap = Sampler::Wrap;

constexpr float grid_side_m = 6.4F;
constexpr float swatch_side_m = 2.6F;

/// Red rises with u, and green with v.
glm::vec3 uv_colour(glm::vec2 uv) {
    return {0.25F + 0.75F * uv, 0.9F - 0.7F * uv.x};
}

/// Four by four cells, from A1 at the top left to D4 at the bottom right.
glm::vec3 labelled_cells(glm::vec2 uv) {
    constexpr float cells = 4;
    constexpr float dots_a_cell = 11;
    const glm::ivec2 cell(cells * uv);
    const std::string label{static_cast<char>('A' + cell.x), static_cast<char>('1' + cell.y)};
    if (is_inked(label, dots_a_cell * (glm::fract(cells * uv) - 0.5F))) return glm::vec3(0.08F);
    const glm::vec3 colour = uv_colour((glm::vec2(cell) + 0.5F) / cells);
    return is_odd_square(cells * uv) ? colour : 0.35F + 0.65F * colour;
}

/// A letter that no mirroring or turn leaves as it was.
glm::vec3 letter_f(glm::vec2 uv) {
    return is_inked("F", 7.0F * (uv - 0.5F)) ? glm::vec3(0.08F) : uv_colour(uv);
}

glm::vec3 coarse_checker(glm::vec2 uv) {
    return is_odd_square(4.0F * uv) ? uv_colour(uv) : glm::vec3(0.1F);
}

glm::vec3 dark_spot(glm::vec2 uv) {
    return {glm::smoothstep(0.3F, 0.36F, glm::distance(uv, glm::vec2(0.5F))), 1, 1};
}

void put_swatch(Stage& stage, const Primitive& swatch, const Material& material, int column, int row) {
    const glm::dvec2 centre(0.35 + 2.95 * column, 2.35 - 3.8 * row);
    stage.put(swatch, material, {.translation = {centre, 0}});
    stage.caption(material.name, centre - glm::dvec2(0, 1.8));
}

/// The image is the middle ninth of each swatch.
void put_wrap_modes(Stage& stage) {
    Primitive swatch = panel(glm::vec2(swatch_side_m));
    for (Texturing& vertex : swatch.texturing) vertex.uvs[0] = 3.0F * vertex.uvs[0] - 1.0F;
    const uint32_t image = stage.add_image(paint_colour("letter", {28, 28}, letter_f)).image;
    const auto wrapped = [&](Wrap wrap) {
        return Texture{.image = image, .sampler = {.wrap_u = wrap, .wrap_v = wrap}};
    };
    put_swatch(stage, swatch, matt("REPEAT", wrapped(Wrap::repeat)), 0, 0);
    put_swatch(stage, swatch, matt("MIRROR", wrapped(Wrap::mirror)), 1, 0);
    put_swatch(stage, swatch, matt("CLAMP", wrapped(Wrap::clamp)), 2, 0);
}

void put_filters(Stage& stage) {
    const Primitive swatch = panel(glm::vec2(swatch_side_m));
    Texture texture = stage.add_image(paint_colour("checker", {4, 4}, coarse_checker), clamped);
    put_swatch(stage, swatch, matt("LINEAR", texture), 1, 1);
    texture.sampler.magnify = Filter::nearest;
    put_swatch(stage, swatch, matt("NEAREST", texture), 0, 1);
}

/// The second set lays many spots on a slant. The first would give one large spot.
void put_second_set(Stage& stage) {
    Primitive swatch = panel(glm::vec2(swatch_side_m));
    for (Texturing& vertex : swatch.texturing) {
        const glm::vec2 uv = vertex.uvs[0];
        vertex.uvs[1] = {3 * uv.x + uv.y, 3 * uv.y - uv.x};
    }
    Material material = matt("UV 1", stage.add_image(paint_colour("ramp", {16, 16}, uv_colour), clamped));
    material.occlusion_texture = stage.add_image(paint_data("spot", {32, 32}, dark_spot));
    material.occlusion_texture->uv_set = 1;
    put_swatch(stage, swatch, material, 2, 1);
}

}  // namespace

Scene make_uv_grid() {
    Stage stage("uv-grid");
    const Texture cells = stage.add_image(paint_colour("cells", {176, 176}, labelled_cells), clamped);
    stage.put(panel(glm::vec2(grid_side_m)), matt("UV 0", cells), {.translation = {-4.45, 0.45, 0}});
    stage.caption("UV 0", {-4.45, -3.25});
    put_wrap_modes(stage);
    put_filters(stage);
    put_second_set(stage);
    stage.face_board();
    return stage.finish();
}

}  // namespace cullis::scene::reference
