#pragma once

#include <glm/vec2.hpp>
#include <string_view>

// Capitals and digits of 3 by 5 dots, one dot apart. Any other character is blank.
namespace cullis::scene::reference {

glm::uvec2 size_in_dots(std::string_view text);

/// Whether a line of text covers a point, which is in dots right of and below the line's centre.
bool is_inked(std::string_view text, glm::vec2 point);

}  // namespace cullis::scene::reference
