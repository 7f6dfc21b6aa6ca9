#include <array>
#include <string>

#include "reference/scenes.hpp"
#include "reference/stage.hpp"
#include "reference/surfaces.hpp"

namespace cullis::scene::reference {
namespace {

struct Substance {
    const char* name;
    glm::vec3 base_colour;
    float metallic;
};

constexpr auto substances = std::to_array<Substance>({
    {"red plastic", {0.7F, 0.06F, 0.04F}, 0},
    {"blue plastic", {0.04F, 0.2F, 0.65F}, 0},
    {"gold", {1.0F, 0.77F, 0.34F}, 1},
    {"silver", {0.95F, 0.93F, 0.88F}, 1},
});

constexpr int column_count = 7;
constexpr double pitch_m = 2.15;
constexpr double radius_m = 0.95;

}  // namespace

Scene make_pbr_sweep() {
    Stage stage("pbr-sweep");
    Primitive sphere = globe(32);
    sphere.texturing.clear();
    const uint32_t mesh = stage.add_mesh("sphere", sphere, 0);

    double y_m = pitch_m * (substances.size() - 1) / 2;
    for (const Substance& substance : substances) {
        for (int column = 0; column < column_count; ++column) {
            const std::string name = std::string(substance.name) + ' ' + std::to_string(column);
            const uint32_t material =
                stage.add_material({.name = name,
                                    .base_colour = substance.base_colour,
                                    .metallic = substance.metallic,
                                    .roughness = static_cast<float>(column) / (column_count - 1)});
            const double x_m = pitch_m * (column - (column_count - 1) / 2.0);
            stage.put(name, mesh, {.translation = {x_m, y_m, 0}, .scale = glm::dvec3(radius_m)}, material);
        }
        y_m -= pitch_m;
    }
    stage.face_board();
    return stage.finish();
}

}  // namespace cullis::scene::reference
