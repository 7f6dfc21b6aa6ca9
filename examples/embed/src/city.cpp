#include "city.hpp"

#include <algorithm>
#include <initializer_list>
#include <numbers>
#include <random>

namespace {

constexpr int blocks_each_way = 6;
constexpr float block_spacing_m = 54;
constexpr float city_width_m = 2 * blocks_each_way * block_spacing_m;
constexpr float eye_speed_m_per_s = 12;

constexpr std::array<Vec4, 5> wall_colours{
    {{.85F, .74F, .55F, 1}, {.78F, .42F, .28F, 1}, {.86F, .84F, .78F, 1}, {.88F, .62F, .28F, 1}, {.55F, .66F, .7F, 1}}};
constexpr std::array<Vec4, 4> car_colours{
    {{.7F, .04F, .03F, 1}, {.9F, .6F, .03F, 1}, {.04F, .2F, .6F, 1}, {.85F, .85F, .85F, 1}}};
constexpr Vec4 glass_colour{.25F, .7F, .9F, .45F};

struct Ring {
    float width;
    float y;
};

/// Adds a mesh of regular polygons, one above another round the y axis.
template <typename Index>
Mesh add_lathe(Geometry<Index>& geometry, uint32_t sides, std::initializer_list<Ring> rings) {
    Mesh mesh{
        .first_index = static_cast<uint32_t>(geometry.indices.size()),
        .vertex_offset = static_cast<int32_t>(geometry.vertices.size()),
    };
    const float half_step = std::numbers::pi_v<float> / static_cast<float>(sides);
    for (const Ring& ring : rings) {
        const float radius = ring.width / 2 / std::cos(half_step);
        for (uint32_t side = 0; side < sides; ++side) {
            const float angle = static_cast<float>(2 * side + 1) * half_step;
            const Vec3 vertex{radius * std::sin(angle), ring.y, radius * std::cos(angle)};
            geometry.vertices.push_back(vertex);
            for (size_t axis = 0; axis < 3; ++axis) {
                mesh.bounds_min[axis] = std::min(mesh.bounds_min[axis], vertex[axis]);
                mesh.bounds_max[axis] = std::max(mesh.bounds_max[axis], vertex[axis]);
            }
        }
    }
    for (uint32_t a = 0; a < (rings.size() - 1) * sides; ++a) {
        const uint32_t b = a / sides * sides + (a + 1) % sides;
        for (const uint32_t index : {a, b, b + sides, a, b + sides, a + sides}) {
            geometry.indices.push_back(static_cast<Index>(index));
            ++mesh.index_count;
        }
    }
    return mesh;
}

class Builder {
public:
    // NOLINTNEXTLINE(bugprone-random-generator-seed): every run builds the same city
    explicit Builder(City& city)
        : objects_(city.objects),
          box_(add_lathe(city.boxes, 4, {{0, 0}, {1, 0}, {1, 1}, {0, 1}})),
          roof_(add_lathe(city.boxes, 4, {{0, 0}, {1, 0}, {.35F, 1}, {0, 1}})),
          cabin_(add_lathe(city.boxes, 4, {{1, 0}, {.75F, 1}, {0, 1}})),
          trunk_(add_lathe(city.trees, 5, {{1, 0}, {.6F, 1}})),
          crown_(add_lathe(city.trees, 7, {{0, 0}, {.7F, .1F}, {1, .4F}, {.75F, .8F}, {0, 1}})) {}

    void add_ground() {
        const Vec3 size{4 * city_width_m, 1, 4 * city_width_m};
        add(box_, solids, {0, -1, 0}, size, {.13F, .13F, .14F, 1}).view_mask = seen_by_camera;
    }

    void add_block(float x, float z) {
        add(box_, solids, {x, 0, z}, {46, .2F, 46}, {.55F, .52F, .47F, 1});
        for (const float side : {-1.0F, 1.0F}) {
            for (const float end : {-1.0F, 1.0F}) add_house(x + 10.5F * side, z + 10.5F * end);
            for (const float along : {-18.0F, -6.0F, 6.0F, 18.0F}) add_tree(x + 21 * side, z + along);
            add_glass(box_, {x + 21 * side, .3F, z}, {2.5F, 3, 6});  // a bus shelter
            for (const float along : {-24.0F, 3.0F}) add_car(x + 25 * side, z + along + between(0, 20), 9 * side);
        }
    }

private:
    Object& add(const Mesh& mesh, Batch batch, const Vec3& position, const Vec3& size, const Vec4& colour) {
        return objects_.emplace_back(Object{mesh, batch, placement(position, size), colour});
    }

    Object& add_glass(const Mesh& mesh, const Vec3& position, const Vec3& size) {
        Object& object = add(mesh, glass, position, size, glass_colour);
        object.view_mask = seen_by_camera;  // it casts no shadow
        return object;
    }

    void add_house(float x, float z) {
        const float height = 3 * std::floor(between(3, 8));  // whole storeys
        const Vec4& colour = wall_colours[houses_++ % wall_colours.size()];
        add(box_, solids, {x, 0, z}, {15, height, 15}, colour).has_windows = true;
        add(roof_, solids, {x, height, z}, {16, 3.5F, 16}, {between(.3F, .5F), .13F, .09F, 1});
    }

    void add_tree(float x, float z) {
        const float size = between(3, 4.4F);
        add(trunk_, plants, {x, 0, z}, {.5F, 3, .5F}, {.2F, .12F, .07F, 1});
        add(crown_, plants, {x, 2.4F, z}, {size, 1.2F * size, size}, {between(.1F, .3F), .4F, .07F, 1});
    }

    void add_car(float x, float z, float speed_m_per_s) {
        const Vec4& colour = car_colours[random_() % car_colours.size()];
        add(box_, solids, {x, .15F, z}, {1.9F, .8F, 4.4F}, colour).speed_m_per_s = speed_m_per_s;
        add_glass(cabin_, {x, .95F, z}, {1.7F, .65F, 2.6F}).speed_m_per_s = speed_m_per_s;
    }

    // The standard's distributions differ between libraries, but its generators do not.
    float between(float low, float high) { return low + (high - low) * static_cast<float>(random_() % 1000) / 1000; }

    std::vector<Object>& objects_;
    Mesh box_, roof_, cabin_, trunk_, crown_;
    std::mt19937 random_;
    size_t houses_ = 0;
};

}  // namespace

City::City() {
    Builder builder(*this);
    builder.add_ground();
    // Towards the eye, which sorts the glass well enough.
    const auto centre = [](int block) { return (static_cast<float>(block) + 0.5F) * block_spacing_m; };
    for (int row = -blocks_each_way; row < blocks_each_way; ++row) {
        for (int column = -blocks_each_way; column < blocks_each_way; ++column) {
            builder.add_block(centre(column), centre(row));
        }
    }
}

void City::advance(float seconds) {
    const auto move = [&](float& z, float speed) { z = std::remainder(z + speed * seconds, city_width_m); };
    move(eye[2], -eye_speed_m_per_s);
    for (Object& object : objects) move(object.world_from_mesh[14], object.speed_m_per_s);
}
