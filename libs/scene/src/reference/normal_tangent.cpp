#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <string>

#include "reference/paint.hpp"
#include "reference/scenes.hpp"
#include "reference/stage.hpp"
#include "reference/surfaces.hpp"

namespace cullis::scene::reference {
namespace {

constexpr float tile_side_m = 2.8F;
constexpr double column_pitch_m = 3.1;

struct Bump {
    glm::vec2 centre;
    glm::vec2 radii;
    float height;

    /// 1 at the centre, falling to 0 at the rim and beyond.
    float inwardness(glm::vec2 uv) const {
        const glm::vec2 offset = (uv - centre) / radii;
        return std::max(1 - glm::dot(offset, offset), 0.0F);
    }
};

/// In UVs. The relief is its own mirror image, so that a mirrored tile must look like the others; but it has a top,
/// where the groove is.
constexpr auto bumps = std::to_array<Bump>({
    {{0.5F, 0.64F}, {0.33F, 0.33F}, 0.18F},
    {{0.5F, 0.16F}, {0.45F, 0.12F}, -0.05F},
});

/// As a share of the tile's side.
float height_at(glm::vec2 uv) {
    float height = 0;
    for (const Bump& bump : bumps) height += bump.height * bump.inwardness(uv) * bump.inwardness(uv);
    return height;
}

/// With x towards rising u and y towards falling v, which suits both the modelled tile and the normal map.
glm::vec3 normal_at(glm::vec2 uv) {
    constexpr float step = 1.0F / 256;
    const auto rise = [&](glm::vec2 way) { return height_at(uv + step * way) - height_at(uv - step * way); };
    return glm::normalize(glm::vec3(-rise({1, 0}), -rise({0, -1}), 2 * step));
}

/// Polished metal on the bumps, and a rough dielectric between them.
glm::vec3 inlay_at(glm::vec2 uv) {
    const bool metal = std::ranges::any_of(bumps, [&](const Bump& bump) { return bump.inwardness(uv) > 0; });
    return metal ? glm::vec3(0, 0.3F, 1) : glm::vec3(0, 0.9F, 0);
}

Primitive modelled_tile() {
    return surface({40, 40}, [](glm::vec2 uv) {
        return Vertex{tile_side_m * glm::vec3(uv.x - 0.5F, 0.5F - uv.y, height_at(uv)), normal_at(uv)};
    });
}

Primitive flat_tile(const glm::vec4& tangent) {
    Primitive tile = panel(glm::vec2(tile_side_m));
    for (Texturing& vertex : tile.texturing) vertex.tangent = tangent;
    return tile;
}

/// u runs left, and the bitangent still points up.
Primitive tile_with_mirrored_uvs() {
    Primitive tile = flat_tile({-1, 0, 0, -1});
    for (Texturing& vertex : tile.texturing) vertex.uvs[0].x = 1 - vertex.uvs[0].x;
    return tile;
}

struct Column {
    std::string name;
    Primitive tile;
    bool mapped = true;
    double scale_x = 1;
};

/// A material for the modelled tile, and the same with the normal map for the flat ones.
struct Row {
    uint32_t modelled;
    uint32_t mapped;
    double y_m;
};

Row add_row(Stage& stage, Material material, const Texture& normals, double y_m) {
    const uint32_t modelled = stage.add_material(material);
    material.name = "mapped " + material.name;
    material.normal_texture = normals;
    return {.modelled = modelled, .mapped = stage.add_material(material), .y_m = y_m};
}

}  // namespace

Scene make_normal_tangent() {
    Stage stage("normal-tangent");
    const Texture normals =
        stage.add_image(paint_data("normals", {128, 128}, [](glm::vec2 uv) { return 0.5F + 0.5F * normal_at(uv); }));
    const Material glaze{.name = "glaze", .base_colour = {0.1F, 0.35F, 0.6F}, .metallic = 0, .roughness = 0.35F};
    const Material inlay{.name = "inlay",
                         .base_colour = {0.9F, 0.55F, 0.25F},
                         .metallic_roughness_texture = stage.add_image(paint_data("inlay", {128, 128}, inlay_at))};
    const std::array rows{add_row(stage, glaze, normals, 2.1), add_row(stage, inlay, normals, -1)};

    const auto columns = std::to_array<Column>({
        {.name = "MESH", .tile = modelled_tile(), .mapped = false},
        {.name = "GIVEN", .tile = flat_tile({1, 0, 0, 1})},
        {.name = "DERIVED", .tile = flat_tile(glm::vec4(0))},
        {.name = "FLIP UV", .tile = tile_with_mirrored_uvs()},
        {.name = "FLIP X", .tile = flat_tile({1, 0, 0, 1}), .scale_x = -1},
    });
    double x_m = -column_pitch_m * (columns.size() - 1) / 2;
    for (const Column& column : columns) {
        const uint32_t mesh = stage.add_mesh(column.name, column.tile, 0);
        for (const Row& row : rows) {
            stage.put(column.name, mesh, {.translation = {x_m, row.y_m, 0}, .scale = {column.scale_x, 1, 1}},
                      column.mapped ? row.mapped : row.modelled);
        }
        stage.caption(column.name, {x_m - 0.05, -3.05});
        x_m += column_pitch_m;
    }
    // Every tile is then seen from the same direction, so that highlights fall in the same places.
    stage.face_board(Lens::Kind::orthographic);
    return stage.finish();
}

}  // namespace cullis::scene::reference
