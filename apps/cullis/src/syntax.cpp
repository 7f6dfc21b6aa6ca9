#include "syntax.hpp"

#include <charconv>
#include <cmath>
#include <ranges>

namespace cullis::app {
namespace {

/// The numbers between the separators; none if any part is not a finite number.
template <typename Number>
std::vector<Number> numbers_in(std::string_view text, char separator) {
    std::vector<Number> numbers;
    for (const auto part : text | std::views::split(separator)) {
        std::string_view digits(part);
        while (digits.starts_with(' ')) digits.remove_prefix(1);
        while (digits.ends_with(' ')) digits.remove_suffix(1);
        if (digits.starts_with('+') && !digits.starts_with("+-")) digits.remove_prefix(1);
        Number number{};
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        if (error != std::errc{} || end != digits.data() + digits.size() || !std::isfinite(number)) return {};
        numbers.push_back(number);
    }
    return numbers;
}

/// The text's one number.
template <typename Number>
std::optional<Number> number_in(std::string_view text) {
    const std::vector<Number> numbers = numbers_in<Number>(text, ',');
    return numbers.size() == 1 ? std::optional(numbers[0]) : std::nullopt;
}

}  // namespace

std::optional<render::Size> parse_size(std::string_view text) {
    const auto sides = numbers_in<uint32_t>(text, 'x');
    return sides.size() == 2 ? std::optional(render::Size{sides[0], sides[1]}) : std::nullopt;
}

std::optional<uint32_t> parse_samples(std::string_view text) {
    return text == "1" || text == "4" ? std::optional<uint32_t>(text[0] - '0') : std::nullopt;
}

std::optional<FrameRange> parse_frames(std::string_view text) {
    const auto ends = numbers_in<uint32_t>(text, ':');
    if (ends.empty() || ends.size() > 2) return std::nullopt;
    const FrameRange range{ends[0], ends.size() == 2 ? ends[1] : ends[0] + 1};
    return range.first < range.end && range.end <= max_frames ? std::optional(range) : std::nullopt;
}

std::optional<glm::dvec3> parse_vector(std::string_view text) {
    const auto parts = numbers_in<double>(text, ',');
    return parts.size() == 3 ? std::optional(glm::dvec3(parts[0], parts[1], parts[2])) : std::nullopt;
}

std::optional<glm::dvec3> parse_direction(std::string_view text) {
    const std::optional<glm::dvec3> vector = parse_vector(text);
    return vector != glm::dvec3(0) ? vector : std::nullopt;
}

std::optional<double> parse_length(std::string_view text) {
    const std::optional length = number_in<double>(text);
    return length > 0 ? length : std::nullopt;
}

std::optional<double> parse_angle(std::string_view text) {
    const std::optional<double> degrees = parse_length(text);
    return degrees < 180 ? degrees : std::nullopt;
}

std::optional<double> parse_stops(std::string_view text) {
    const std::optional stops = number_in<double>(text);
    return stops && std::abs(*stops) <= render::max_exposure_stops ? stops : std::nullopt;
}

std::optional<double> parse_percent(std::string_view text) {
    const std::optional percent = number_in<double>(text.substr(0, text.size() - text.ends_with('%')));
    return percent >= 0 ? percent : std::nullopt;
}

std::optional<uint32_t> parse_level(std::string_view text) {
    return number_in<uint32_t>(text);
}

/// "y>1.2" cuts away what is above 1.2; "0,1,0,1.2" does the same, with a normal and an offset.
std::optional<render::Section> parse_section(std::string_view text) {
    if (const auto parts = numbers_in<double>(text, ','); parts.size() == 4) {
        const glm::dvec3 normal(parts[0], parts[1], parts[2]);
        return normal != glm::dvec3(0) ? std::optional(render::Section{normal, parts[3]}) : std::nullopt;
    }
    if (text.size() < 3 || text[0] < 'x' || text[0] > 'z' || (text[1] != '>' && text[1] != '<' && text[1] != '='))
        return std::nullopt;
    const std::optional place = number_in<double>(text.substr(2));
    if (!place) return std::nullopt;
    const double side = text[1] == '<' ? -1 : 1;
    render::Section section{glm::dvec3(0), side * *place};
    section.normal[text[0] - 'x'] = side;
    return section;
}

std::optional<std::variant<std::string, Sightline>> parse_freeze(std::string_view text) {
    const auto parts = std::ranges::to<std::vector<std::string>>(text | std::views::split(':'));
    const std::optional<glm::dvec3> eye = parts.empty() ? std::nullopt : parse_vector(parts[0]);
    if (!eye) return std::string(text);
    const std::optional<glm::dvec3> target = parts.size() > 1 ? parse_vector(parts[1]) : std::nullopt;
    if (!target || parts.size() > 3) return std::nullopt;
    Sightline line{*eye, *target};
    if (parts.size() == 2) return line;

    const std::string_view lens = parts[2];
    const std::string_view value = lens.substr(lens.find('=') + 1);
    if (lens.starts_with("fov=")) line.fov_deg = parse_angle(value);
    if (lens.starts_with("ortho=")) line.ortho_height = parse_length(value);
    if (!line.fov_deg && !line.ortho_height) return std::nullopt;
    return line;
}

}  // namespace cullis::app
