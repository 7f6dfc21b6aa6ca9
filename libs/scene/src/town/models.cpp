#include "town/models.hpp"

#include <array>
#include <string_view>
#include <utility>

#include "shapes.hpp"
#include "town/palette.hpp"
#include "town/place.hpp"

namespace cullis::scene::town {
namespace {

/// A rectangle that faces +z.
void panel(Shapes& shapes, glm::vec2 min, glm::vec2 max, float z) {
    shapes.quad({min, z}, {max.x, min.y, z}, {max, z}, {min.x, max.y, z});
}

void block(Shapes& shapes) {
    shapes.box({-0.5, 0, -0.5}, {0.5, 1, 0.5});
}

void gable(Shapes& shapes) {
    shapes.prism({{-0.5, 0}, {0.5, 0}, {0.01, 0.99}, {-0.01, 0.99}}, -0.5F, 0.5F);
}

void roof(Shapes& shapes) {
    shapes.prism({{0, 1.05}, {-0.55, -0.04}, {-0.55, -0.09}, {0, 0.98}, {0.55, -0.09}, {0.55, -0.04}}, -0.5F, 0.5F);
}

void pyramid(Shapes& shapes) {
    shapes.lathe({{0, 0}, {0.75, 0}, {0.55, 0.16}, {0, 1}}, 4);
}

void column(Shapes& shapes) {
    shapes.lathe({{0, 0}, {0.5, 0}, {0.44, 1}, {0, 1}}, 10);
}

void arch(Shapes& shapes) {
    shapes.prism({{-0.5, 0},
                  {0.5, 0},
                  {0.5, 0.78},
                  {0.43, 0.89},
                  {0.25, 0.97},
                  {0, 1},
                  {-0.25, 0.97},
                  {-0.43, 0.89},
                  {-0.5, 0.78}},
                 -0.5F, 0.5F);
}

void crown(Shapes& shapes) {
    shapes.place(Place{}.at(0, 0.55F, 0).tilted(0.4F).matrix);
    shapes.sphere({0, 0, 0}, {0.38, 0.45, 0.38}, 7, 5);
    for (const float angle_rad : {0.3F, 2.3F, 4.5F}) {
        shapes.place(Place{}.turned(angle_rad).at(0, 0.28F + 0.03F * angle_rad, 0.24F).tilted(1 + angle_rad).matrix);
        shapes.sphere({0, 0, 0}, glm::vec3(0.28F), 6, 4);
    }
}

void awning(Shapes& shapes) {
    shapes.place(Place{}.turned(-quarter_turn_rad).matrix);
    shapes.prism({{0.98, 0.22}, {0.98, 0}, {1, 0}, {1, 0.25}, {0, 1}, {0, 0.96}}, -0.5F, 0.5F);
}

void clock(Shapes& shapes) {
    shapes.place(Place{}.tilted(quarter_turn_rad).matrix);
    shapes.use(material_of(Paint::gold));
    shapes.lathe({{0.5, 0}, {0.5, 0.04}, {0.45, 0.04}}, 20);
    shapes.use(material_of(Paint::glass));
    shapes.lathe({{0.45, 0.04}, {0, 0.04}}, 20);

    shapes.use(material_of(Paint::gold));
    const auto mark = [&](float hour, float from, float to) {
        shapes.place(glm::rotate(glm::mat4(1), -hour * quarter_turn_rad / 3, {0, 0, 1}));
        panel(shapes, {-0.02, from}, {0.02, to}, 0.06F);
    };
    for (int hour = 0; hour < 12; ++hour) mark(static_cast<float>(hour), 0.34F, 0.42F);
    mark(10.2F, 0.02F, 0.23F);
    mark(2, 0.02F, 0.32F);
}

void window(Shapes& shapes) {
    shapes.use(material_of(Paint::glass));
    panel(shapes, {-0.48, 0}, {0.48, 1.7}, 0.04F);
    shapes.use(material_of(Paint::trim));
    panel(shapes, {-0.03, 0}, {0.03, 1.17}, 0.06F);
    panel(shapes, {-0.48, 1.17}, {0.48, 1.24}, 0.06F);
    for (const float x : {-0.6F, 0.48F}) shapes.box({x, 0, 0}, {x + 0.12F, 1.7, 0.08});
    shapes.box({-0.68, -0.1, 0}, {0.68, 0, 0.16});
    shapes.box({-0.66, 1.7, 0}, {0.66, 1.86, 0.13});
}

void shutters(Shapes& shapes) {
    for (const float x : {-1.06F, 0.62F}) shapes.box({x, 0.02, 0}, {x + 0.44F, 1.68, 0.07});
}

void balcony(Shapes& shapes) {
    shapes.use(material_of(Paint::trim));
    shapes.box({-1, -0.15, 0}, {1, 0, 0.8});
    shapes.use(material_of(Paint::iron));
    shapes.box({-0.96, 0.95, 0.71}, {0.96, 1, 0.77});
    for (const float x : {-0.96F, 0.91F}) shapes.box({x, 0.95, 0}, {x + 0.05F, 1, 0.71});
    for (int bar = -4; bar <= 4; ++bar) {
        shapes.place(Place{}.at(0.232F * static_cast<float>(bar), 0, 0.74F).matrix);
        shapes.lathe({{0.028, 0}, {0.028, 0.95}}, 3);
    }
}

void dormer(Shapes& shapes) {
    shapes.use(material_of(Paint::trim));
    shapes.prism({{-0.6, 0}, {0.6, 0}, {0.6, 1.3}, {0, 1.75}, {-0.6, 1.3}}, -2.4F, 0);
    shapes.use(material_of(Paint::tile, 3));
    shapes.prism({{0, 1.9}, {-0.8, 1.28}, {-0.8, 1.14}, {0, 1.74}, {0.8, 1.14}, {0.8, 1.28}}, -2.6F, 0.15F);
    shapes.use(material_of(Paint::glass));
    for (const float x : {-0.42F, 0.03F}) panel(shapes, {x, 0.35}, {x + 0.39F, 1.22}, 0.03F);
}

void chimney(Shapes& shapes) {
    shapes.use(material_of(Paint::brick));
    shapes.box({-0.3, -1.5, -0.5}, {0.3, 1.2, 0.5});
    shapes.use(material_of(Paint::stone, 1));
    shapes.box({-0.38, 1.2, -0.58}, {0.38, 1.34, 0.58});
    shapes.use(material_of(Paint::tile, 1));
    for (const float z : {-0.25F, 0.25F}) {
        shapes.place(Place{}.at(0, 1.34F, z).matrix);
        shapes.lathe({{0.16, 0}, {0.12, 0.45}, {0, 0.45}}, 5);
    }
}

void lamp(Shapes& shapes) {
    shapes.use(material_of(Paint::iron));
    shapes.lathe({{0.15, 0}, {0.11, 0.8}, {0.06, 1}, {0.04, 3.7}, {0.15, 3.85}}, 6);
    shapes.lathe({{0, 4.35}, {0.33, 4.35}, {0.07, 4.6}, {0, 4.85}}, 6);
    shapes.use(lantern_material());
    shapes.lathe({{0.15, 3.85}, {0.26, 4.35}}, 6);
}

void bench(Shapes& shapes) {
    shapes.use(material_of(Paint::timber));
    shapes.box({-0.9, 0.42, -0.2}, {0.9, 0.47, 0.25});
    for (const float y : {0.56F, 0.74F}) shapes.box({-0.9, y, -0.24}, {0.9, y + 0.13F, -0.2});
    shapes.use(material_of(Paint::iron));
    for (const float x : {-0.78F, 0.72F}) {
        shapes.box({x, 0, -0.29}, {x + 0.06F, 0.85, -0.24});
        shapes.box({x, 0, 0.15}, {x + 0.06F, 0.42, 0.21});
    }
}

void car_body(Shapes& shapes) {
    shapes.prism({{-2, 0.25}, {2.05, 0.25}, {2.05, 0.66}, {1.85, 0.8}, {1, 0.92}, {-1.9, 0.92}, {-2, 0.8}}, -0.85F,
                 0.85F);
    shapes.prism({{-1.38, 1.38}, {0.38, 1.38}, {0.15, 1.46}, {-1.25, 1.46}}, -0.78F, 0.78F);
    shapes.box({-0.45, 0.92, -0.78}, {-0.33, 1.38, 0.78});
    shapes.prism({{-1.8, 0.92}, {-1.5, 0.92}, {-1.2, 1.38}, {-1.38, 1.38}}, -0.78F, -0.68F);
    shapes.prism({{-1.8, 0.92}, {-1.5, 0.92}, {-1.2, 1.38}, {-1.38, 1.38}}, 0.68F, 0.78F);
}

void car_fittings(Shapes& shapes) {
    shapes.use(material_of(Paint::glass));
    shapes.prism({{-1.76, 0.92}, {0.98, 0.92}, {0.35, 1.38}, {-1.34, 1.38}}, -0.75F, 0.75F);
    for (const float z : {-0.78F, 0.46F}) {
        shapes.use(material_of(Paint::trim));
        shapes.quad({2.07, 0.52, z + 0.32F}, {2.07, 0.52, z}, {2.07, 0.65, z}, {2.07, 0.65, z + 0.32F});
        shapes.use(material_of(Paint::canvas));
        shapes.quad({-2.02, 0.62, z}, {-2.02, 0.62, z + 0.32F}, {-2.02, 0.77, z + 0.32F}, {-2.02, 0.77, z});
    }
    shapes.use(material_of(Paint::iron));
    shapes.box({-2.08, 0.22, -0.87}, {2.12, 0.38, 0.87});
    for (const float x : {-1.25F, 1.3F}) {
        for (const float side : {-1.0F, 1.0F}) {
            shapes.place(Place{}.at(x, 0.32F, 0).tilted(side * quarter_turn_rad).matrix);
            shapes.lathe({{0.33, 0.66}, {0.33, 0.89}, {0, 0.9}}, 10);
        }
    }
}

void coat(Shapes& shapes) {
    shapes.place(Place{}.sized(1, 1, 0.62F).matrix);
    shapes.lathe({{0, 0.78}, {0.21, 0.78}, {0.18, 1.1}, {0.22, 1.42}, {0, 1.52}}, 6, Shading::smooth);
    for (const float side : {-1.0F, 1.0F}) {
        shapes.place(Place{}.at(0.24F * side, 1.43F, 0).tilted(0.2F * side).matrix);
        shapes.lathe({{0, -0.62}, {0.05, -0.6}, {0.07, -0.04}, {0, 0}}, 4, Shading::smooth);
    }
}

void figure(Shapes& shapes) {
    shapes.use(material_of(Paint::skin));
    shapes.sphere({0, 1.62, 0.01}, {0.1, 0.125, 0.105}, 6, 4, Shading::smooth);
    shapes.use(material_of(Paint::timber));
    shapes.sphere({0, 1.67, -0.025}, {0.112, 0.105, 0.115}, 6, 3, Shading::smooth);
    shapes.use(material_of(Paint::cloth));
    for (const float side : {-1.0F, 1.0F}) {
        shapes.place(Place{}.at(0.09F * side, 0.86F, 0).tilted(-0.2F * side).matrix);
        shapes.lathe({{0.06, -0.89}, {0.1, 0}}, 5, Shading::smooth);
    }
}

struct Recipe {
    std::string_view name;
    void (*draw)(Shapes&);
};

/// In the order of `Model`.
constexpr auto recipes = std::to_array<Recipe>({
    {"block", block},     {"gable", gable},       {"roof", roof},
    {"pyramid", pyramid}, {"column", column},     {"arch", arch},
    {"crown", crown},     {"awning", awning},     {"clock", clock},
    {"window", window},   {"shutters", shutters}, {"balcony", balcony},
    {"dormer", dormer},   {"chimney", chimney},   {"lamp", lamp},
    {"bench", bench},     {"car body", car_body}, {"car fittings", car_fittings},
    {"coat", coat},       {"figure", figure},
});
static_assert(recipes.size() == std::to_underlying(Model::figure) + 1);

}  // namespace

std::vector<Mesh> make_meshes() {
    std::vector<Mesh> meshes;
    for (const Recipe& recipe : recipes) {
        Shapes shapes;
        recipe.draw(shapes);
        meshes.push_back(shapes.cooked(std::string(recipe.name)));
    }
    return meshes;
}

}  // namespace cullis::scene::town
