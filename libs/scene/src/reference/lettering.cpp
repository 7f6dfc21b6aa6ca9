#include "reference/lettering.hpp"

#include <array>
#include <cstdint>

namespace cullis::scene::reference {
namespace {

constexpr uint32_t glyph_width = 3;
constexpr uint32_t glyph_height = 5;
constexpr uint32_t pitch = glyph_width + 1;

// Each octal digit is a row, from the top, and its highest bit is the left dot.
constexpr std::array<uint16_t, 10> digits{075557, 026227, 071747, 071717, 055711,
                                          074717, 074757, 071111, 075757, 075717};
constexpr std::array<uint16_t, 26> capitals{025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227,
                                            011152, 055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655,
                                            034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};

uint32_t glyph_of(char character) {
    if (character >= '0' && character <= '9') return digits[character - '0'];
    return character >= 'A' && character <= 'Z' ? capitals[character - 'A'] : 0;
}

}  // namespace

glm::uvec2 size_in_dots(std::string_view text) {
    return {pitch * text.size() - 1, glyph_height};
}

bool is_inked(std::string_view text, glm::vec2 point) {
    const glm::vec2 size(size_in_dots(text));
    const glm::vec2 from_corner = point + size / 2.0F;
    if (from_corner.x < 0 || from_corner.y < 0 || from_corner.x >= size.x || from_corner.y >= size.y) return false;
    const glm::uvec2 dot(from_corner);
    const uint32_t column = dot.x % pitch;
    if (column == glyph_width) return false;
    const uint32_t bit = glyph_width * (glyph_height - dot.y) - 1 - column;
    return (glyph_of(text[dot.x / pitch]) >> bit & 1U) != 0;
}

}  // namespace cullis::scene::reference
