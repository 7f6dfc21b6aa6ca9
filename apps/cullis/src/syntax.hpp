// The kinds of value that options take.
#pragma once

#include <algorithm>
#include <string_view>

#include "options.hpp"

namespace cullis::app {

// Each gives nothing if the text is not of its kind.
std::optional<render::Size> parse_size(std::string_view text);
std::optional<uint32_t> parse_samples(std::string_view text);
std::optional<FrameRange> parse_frames(std::string_view text);
std::optional<glm::dvec3> parse_vector(std::string_view text);
std::optional<glm::dvec3> parse_direction(std::string_view text);
std::optional<double> parse_length(std::string_view text);
std::optional<double> parse_angle(std::string_view text);
std::optional<double> parse_stops(std::string_view text);
std::optional<double> parse_percent(std::string_view text);
std::optional<uint32_t> parse_level(std::string_view text);
std::optional<render::Section> parse_section(std::string_view text);
std::optional<std::variant<std::string, Sightline>> parse_freeze(std::string_view text);

/// The enumerator whose name, in a list in their order, is the text.
template <typename Enum, const auto& Names>
std::optional<Enum> parse_name(std::string_view text) {
    const auto* const name = std::ranges::find(Names, text);
    return name == Names.end() ? std::nullopt : std::optional(static_cast<Enum>(name - Names.begin()));
}

/// A kind of value: how help writes it, how an error describes it, and how to read it.
template <typename Value>
struct Syntax {
    const char* placeholder;
    const char* expected;
    std::optional<Value> (*parse)(std::string_view);
};

inline constexpr Syntax size_syntax{"WxH", "a size such as 1280x720", parse_size};
inline constexpr Syntax samples_syntax{"1|4", "1 or 4", parse_samples};
inline constexpr Syntax frames_syntax{"N|A:B", "a frame N, or A:B with A below B, and B at most 10000000",
                                      parse_frames};
inline constexpr Syntax vector_syntax{"X,Y,Z", "three numbers such as 1,2.5,-3", parse_vector};
inline constexpr Syntax direction_syntax{"X,Y,Z", "a direction such as 0,0,1", parse_direction};
inline constexpr Syntax length_syntax{"LENGTH", "a number above 0", parse_length};
inline constexpr Syntax angle_syntax{"DEGREES", "an angle above 0 and below 180", parse_angle};
inline constexpr Syntax stops_syntax{"STOPS", "a number from -32 to 32", parse_stops};
inline constexpr Syntax blended_syntax{"layered|solid|off", "layered, solid or off",
                                       parse_name<render::Blended, blended_names>};
inline constexpr Syntax percent_syntax{"PERCENT", "a percentage such as 5", parse_percent};
inline constexpr Syntax level_syntax{"N", "a whole number", parse_level};
inline constexpr Syntax section_syntax{"PLANE", "a plane such as y=1.2, 'x<0' or NX,NY,NZ,OFFSET", parse_section};
inline constexpr Syntax freeze_syntax{
    "CAMERA|EYE:TARGET", "a camera, or an eye and a target such as 0,2,9:0,2,0, then perhaps :fov=60 or :ortho=10",
    parse_freeze};
inline constexpr Syntax show_syntax{"MODE", "lit, phase, instance, meshlet, triangle, pyramid, culled or light-count",
                                    parse_name<render::Show, show_names>};
inline constexpr Syntax switch_syntax{"on|off", "on or off", parse_name<bool, off_on_names>};
inline constexpr Syntax crowd_form_syntax{"instances|proxies", "instances or proxies",
                                          parse_name<render::CrowdForm, crowd_form_names>};
inline constexpr Syntax culling_syntax{"LEVEL", "off, frustum, instances or full",
                                       parse_name<cull::Level, culling_names>};
inline constexpr Syntax history_syntax{"kept|none|turned", "kept, none or turned", parse_name<History, history_names>};
inline constexpr Syntax raster_syntax{"compute|hardware", "compute or hardware",
                                      parse_name<render::Raster, raster_names>};

}  // namespace cullis::app
