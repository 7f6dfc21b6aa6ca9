#include "placing.hpp"

#include <glm/gtc/quaternion.hpp>

namespace cullis::testing {
namespace {

/// One of the rotations that take axes to axes, exactly.
glm::dmat3 square_rotation(Random& random) {
    const glm::dmat3 axes(1);
    const auto first = static_cast<int>(random.below(3));
    const glm::dvec3 x = axes[first] * random.one_of({1.0, -1.0});
    const glm::dvec3 y = axes[(first + random.one_of({1, 2})) % 3];
    return {x, y, glm::cross(x, y)};
}

/// By up to about twice `most` radians.
glm::dmat3 any_rotation(Random& random, double most = 3) {
    return glm::mat3_cast(glm::normalize(glm::dquat(1, most * random_point(random))));
}

glm::dvec3 random_place(Random& random, const Arena& arena, bool on_grid) {
    const glm::dvec3 place = 12.0 * random_point(random);
    return arena.centre + arena.unit * (on_grid ? 4.0 * glm::round(place / 4.0) : place);
}

glm::dvec3 ordinary_scale(Random& random, bool on_grid) {
    const bool is_wall = random.one_in(8);
    if (on_grid) return is_wall ? glm::dvec3(16, 12, 1) : glm::dvec3(random.one_of({1.0, 2.0}));
    if (is_wall) return {random.between(5, 25), random.between(5, 25), random.magnitude(0.01, 1)};
    return {random.magnitude(0.1, 4), random.magnitude(0.1, 4), random.magnitude(0.1, 4)};
}

/// What to multiply some of a scale's axes by.
double strange_factor(Random& random, const Arena& arena) {
    switch (random.below(7)) {
        case 0:
            return 0;
        case 1:
            return random.magnitude(1e-7, 1e-2);
        case 2:
            return random.magnitude(1e-40, 1e-7);
        case 3:
            return random.magnitude(1, arena.largest_factor);
        default:
            return -1;
    }
}

scene::Lens random_lens(Random& random, double unit) {
    if (random.one_in(4)) {
        return {.kind = scene::Lens::Kind::orthographic,
                .height = unit * (random.one_in(2) ? 32 : random.magnitude(1, 100)),
                .near = unit * random.one_of({0.0, 0.1, 4.0}),
                .far = unit * random.magnitude(30, 1e4)};
    }
    scene::Lens lens{
        .vertical_fov_rad = glm::radians(random.one_of({2.0, 20.0, 45.0, 45.0, 60.0, 60.0, 90.0, 90.0, 120.0, 170.0})),
        .near = unit * random.magnitude(1e-5, 4)};
    if (random.one_in(8)) lens.principal_point = 1.5 * random_point(random);
    if (random.one_in(8)) lens.pixel_aspect = random.magnitude(0.5, 2);
    return lens;
}

}  // namespace

Arena random_arena(Random& random) {
    const double distance = random.one_of({0.0, 0.0, 8.0, 1e5, 6.4e6, 1e10});
    return {.centre = distance * glm::dvec3(1, 0.25, -0.75),
            .unit = random.one_of({1.0, 1.0, 1.0, 0x1p-10, 0x1p10}),
            .largest_factor = random.one_of({3.0, 3.0, 30.0, 1e4, 1e8, 1e25})};
}

scene::Affine random_transform(Random& random, const Arena& arena, const RandomMesh& mesh) {
    const bool on_grid = random.one_in(3);
    glm::dvec3 scale = ordinary_scale(random, on_grid) * arena.unit / mesh.radius;
    if (random.one_in(4)) {
        const double factor = strange_factor(random, arena);
        const uint32_t axes = 1 + random.below(7);
        for (int axis = 0; axis < 3; ++axis) scale[axis] *= (axes >> axis & 1) != 0 ? factor : 1;
    }
    glm::dmat3 linear = on_grid ? square_rotation(random) : any_rotation(random);
    for (int axis = 0; axis < 3; ++axis) linear[axis] *= scale[axis];
    if (random.one_in(10)) linear[0] += random.between(-2, 2) * linear[1];

    // A huge part that is far from its own origin is left there, as its place would be past the limit.
    glm::dvec3 to_centre = linear * mesh.centre;
    if (glm::length(to_centre) > 1e9) to_centre = {};
    return {linear[0], linear[1], linear[2], random_place(random, arena, on_grid) - to_centre};
}

scene::Light random_light(Random& random, const Arena& arena) {
    using enum scene::Light::Kind;
    if (random.one_in(40)) return {.kind = directional};
    const double range = arena.unit * random.magnitude(0.1, 100);
    return {.kind = random.one_of({point, spot}),
            .intensity = glm::abs(random_point(random)) * range * arena.unit,
            .range = static_cast<float>(range),
            .outer_cone_rad = static_cast<float>(random.magnitude(0.05, 1.57))};
}

scene::Affine random_light_transform(Random& random, const Arena& arena) {
    const bool on_grid = random.one_in(3);
    const glm::dmat3 turn = on_grid ? square_rotation(random) : any_rotation(random);
    return {turn[0], turn[1], turn[2], random_place(random, arena, on_grid)};
}

render::Size random_size(Random& random) {
    const auto side = [&] {
        if (random.one_in(4)) return random.one_of({1U, 2U, 3U, 31U, 32U, 63U, 64U, 65U, 129U, 257U});
        return 8 + random.below(90);
    };
    return {side(), side()};
}

scene::Camera random_camera(Random& random, const Arena& arena) {
    const scene::Lens lens = random_lens(random, arena.unit);
    const bool on_grid = random.one_in(4);
    const glm::dmat3 rotation = on_grid ? square_rotation(random) : any_rotation(random);
    const double distance = on_grid ? random.one_of({0.0, 8.0, 24.0}) : random.magnitude(3, 50);
    const glm::dvec3 target = glm::mix(arena.centre, random_place(random, arena, on_grid), 0.5);
    return {target + rotation[2] * arena.unit * distance, rotation, lens};
}

scene::Camera drifted(scene::Camera camera, Random& random, const Arena& arena) {
    const double step = arena.unit * random.magnitude(1e-4, 2);
    camera.eye += step * random_point(random);
    if (random.one_in(2)) camera.world_from_view *= any_rotation(random, random.magnitude(1e-4, 0.1));
    return camera;
}

render::Section random_section(Random& random, const Arena& arena) {
    const bool on_grid = random.one_in(2);
    const glm::dvec3 normal = (on_grid ? square_rotation(random) : any_rotation(random))[2];
    return {normal, glm::dot(normal, random_place(random, arena, on_grid))};
}

}  // namespace cullis::testing
