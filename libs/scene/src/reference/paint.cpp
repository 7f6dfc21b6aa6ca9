#include "reference/paint.hpp"

#include <glm/common.hpp>
#include <utility>

namespace cullis::scene::reference {
namespace {

/// Blends the scattered values of the eight whole points around.
float value_noise(glm::vec3 point) {
    const glm::ivec3 cell(glm::floor(point));
    const glm::vec3 within = glm::smoothstep(0.0F, 1.0F, glm::fract(point));
    float sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 step(corner % 2, corner / 2 % 2, corner / 4);
        const glm::vec3 weights = glm::mix(1.0F - within, within, glm::vec3(step));
        sum += weights.x * weights.y * weights.z * scatter(cell + step);
    }
    return sum;
}

}  // namespace

Image paint_data(std::string name, glm::uvec2 size, const Painter& painter) {
    Image image{.name = std::move(name), .width = size.x, .height = size.y};
    image.texels.reserve(size_t{size.x} * size.y);
    for (uint32_t y = 0; y < size.y; ++y) {
        for (uint32_t x = 0; x < size.x; ++x) {
            const glm::vec3 value = painter((glm::vec2(x, y) + 0.5F) / glm::vec2(size));
            const glm::vec<3, uint8_t> stored(glm::round(255.0F * glm::clamp(value, 0.0F, 1.0F)));
            image.texels.push_back({stored.x, stored.y, stored.z, 255});
        }
    }
    return image;
}

Image paint_colour(std::string name, glm::uvec2 size, const Painter& painter) {
    Image image = paint_data(std::move(name), size, painter);
    image.is_srgb = true;
    return image;
}

glm::vec3 hue(float turns) {
    const glm::vec3 from_opposite = glm::abs(glm::fract(turns - glm::vec3(0, 1, 2) / 3.0F) - 0.5F);
    return glm::mix(glm::vec3(0.25F), glm::vec3(0.95F), glm::smoothstep(0.1F, 0.4F, from_opposite));
}

bool is_odd_square(glm::vec2 point) {
    const glm::ivec2 square(glm::floor(point));
    return (square.x + square.y) % 2 != 0;
}

float scatter(glm::ivec3 cell) {
    constexpr uint32_t golden_ratio = 0x9E3779B9;  // 2^32 over it: multiples of that spread most evenly.
    uint32_t bits = 1;
    for (const int coordinate : {cell.x, cell.y, cell.z, 0}) {
        bits = (bits + static_cast<uint32_t>(coordinate)) * golden_ratio;
        bits ^= bits >> 15U;
    }
    return static_cast<float>(bits >> 8U) * 0x1p-24F;
}

float clouds(glm::vec3 point) {
    return (4 * value_noise(point) + 2 * value_noise(2.0F * point) + value_noise(4.0F * point)) / 7;
}

}  // namespace cullis::scene::reference
