#include "cullis/scene/built_in.hpp"

#include <array>
#include <format>

#include "cullis/error.hpp"
#include "reference/scenes.hpp"
#include "town/birds.hpp"
#include "town/town.hpp"

namespace cullis::scene {
namespace {

struct BuiltIn {
    std::string_view name;
    Scene (*make)();
    void (*add_crowd)(Scene&) = nullptr;
};

constexpr auto built_ins = std::to_array<BuiltIn>({
    {"town", town::make_town, town::add_birds},
    {"town-night", town::make_town_at_night, town::add_birds},
    {"pbr-sweep", reference::make_pbr_sweep},
    {"orrery", reference::make_orrery},
    {"texture-wall", reference::make_texture_wall},
    {"far-coplanar", reference::make_far_coplanar},
    {"uv-grid", reference::make_uv_grid},
    {"minification", reference::make_minification},
    {"normal-tangent", reference::make_normal_tangent},
});

Scene make(const BuiltIn& built_in, const BuiltInOptions& options) {
    if (options.crowd && !built_in.add_crowd) {
        throw Error(Error::Kind::input, std::format("{} has no crowd: only town and town-night do", built_in.name));
    }
    Scene scene = built_in.make();
    if (options.crowd) built_in.add_crowd(scene);
    return scene;
}

}  // namespace

std::vector<std::string_view> built_in_names() {
    std::vector<std::string_view> names;
    names.reserve(built_ins.size());
    for (const BuiltIn& built_in : built_ins) names.push_back(built_in.name);
    return names;
}

std::optional<Scene> make_built_in(std::string_view name, const BuiltInOptions& options) {
    for (const BuiltIn& built_in : built_ins) {
        if (built_in.name == name) return make(built_in, options);
    }
    return std::nullopt;
}

}  // namespace cullis::scene
