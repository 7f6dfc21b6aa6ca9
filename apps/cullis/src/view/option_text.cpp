#include "view/option_text.hpp"

#include <algorithm>
#include <cctype>
#include <format>

#include "printable.hpp"
#include "view/choices.hpp"

namespace cullis::app {
namespace {

bool is_plain(unsigned char letter) {
    return std::isalnum(letter) || std::string_view("+,-./:=_").contains(static_cast<char>(letter));
}

/// One word for a shell. Control characters, which must not reach a terminal, take the $'' form of bash and zsh.
std::string text_of(const std::string& text) {
    if (std::ranges::all_of(text, is_plain)) return text;
    const bool has_controls = printable(text) != text;
    std::string word = has_controls ? "$'" : "'";
    for (const char letter : text) {
        if (has_controls && !is_plain(letter)) {
            word += std::format("\\x{:02x}", static_cast<unsigned char>(letter));
        } else {
            word += letter == '\'' ? std::string_view(R"('\'')") : std::string_view(&letter, 1);
        }
    }
    return word + "'";
}

std::string text_of(double number) {
    return std::format("{}", number + 0.0);  // adding 0 turns -0 into 0
}

std::string text_of(const glm::dvec3& vector) {
    return text_of(vector.x) + "," + text_of(vector.y) + "," + text_of(vector.z);
}

std::string text_of(const FrameRange& frames) {
    return std::to_string(frames.first);
}

std::string text_of(const render::Section& section) {
    return text_of(section.normal) + "," + text_of(section.offset);
}

std::string text_of(const std::variant<std::string, Sightline>& freeze) {
    if (const auto* name = std::get_if<std::string>(&freeze)) return text_of(*name);
    const auto& line = std::get<Sightline>(freeze);
    std::string text = text_of(line.eye) + ":" + text_of(line.target);
    if (line.fov_deg) text += ":fov=" + text_of(*line.fov_deg);
    if (line.ortho_height) text += ":ortho=" + text_of(*line.ortho_height);
    return text;
}

}  // namespace

std::string option_text(const PlayOptions& options) {
    std::string text = std::format("--size={}x{}", options.renderer.size.width, options.renderer.size.height);
    // The equals sign keeps a value that starts with a dash from being read as an option.
    const auto add = [&](std::string_view name, std::string_view value) {
        text += std::format(" --{}={}", name, value);
    };
    const auto add_given = [&](std::string_view name, const auto& value) {
        if (value) add(name, text_of(*value));
    };

    const ShotOptions& shot = options.shot;
    add_given("scene", options.file_scene);
    if (options.crowd) add("crowd", "on");
    add_given("animation", shot.animation);
    add_given("frames", shot.frames);
    add_given("camera", shot.camera);
    add_given("eye", shot.eye);
    add_given("target", shot.target);
    add_given("up", shot.up);
    add_given("fov", shot.fov_deg);
    add_given("ortho", shot.ortho_height);
    add_given("near", shot.near);
    add_given("freeze", shot.freeze);
    add_given("section", options.frame.section);
    for (const std::string& name : options.hide) add("hide", text_of(name));
    for (const std::string& name : options.only) add("only", text_of(name));
    for (const Choice& choice : choices) {
        if (choice.get(options) != choice.get({})) add(choice.name, choice.values[choice.get(options)]);
    }
    if (options.frame.show == render::Show::pyramid) add("level", std::to_string(options.frame.pyramid_level));
    if (options.frame.exposure_stops != 0) add("exposure", text_of(options.frame.exposure_stops));
    return text;
}

}  // namespace cullis::app
