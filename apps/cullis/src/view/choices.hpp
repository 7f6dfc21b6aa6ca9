// The options that take one of a few names. The panel and the copied command line both follow this list.
#pragma once

#include <span>
#include <string_view>

#include "options.hpp"

namespace cullis::app {

struct Choice {
    /// The option, without its dashes.
    const char* name;
    const char* help;
    /// Each is a literal, and so ends with a null.
    std::span<const std::string_view> values;
    size_t (*get)(const PlayOptions&);
    void (*set)(PlayOptions&, size_t);
    /// Whether it is fixed when a Renderer is made.
    bool is_switch = true;
};

/// For a switch whose values count from 0 in the order of their names.
template <auto Member>
constexpr Choice switch_choice(const char* name, std::span<const std::string_view> values, const char* help) {
    using Value = std::remove_cvref_t<decltype(render::Switches{}.*Member)>;
    return {
        .name = name,
        .help = help,
        .values = values,
        .get = [](const PlayOptions& play) { return static_cast<size_t>(play.renderer.switches.*Member); },
        .set = [](PlayOptions& play, size_t index) { play.renderer.switches.*Member = static_cast<Value>(index); },
    };
}

inline constexpr auto samples_names = std::to_array<std::string_view>({"1", "4"});

inline constexpr Choice show_choice{
    .name = "show",
    .help = "What colour shows. With phase, green was drawn in phase one and orange in phase two.",
    .values = show_names,
    .get = [](const PlayOptions& play) { return static_cast<size_t>(play.frame.show); },
    .set = [](PlayOptions& play, size_t index) { play.frame.show = static_cast<render::Show>(index); },
    .is_switch = false,
};

inline constexpr Choice blended_choice = switch_choice<&render::Switches::blended>(
    "blended", blended_names,
    "Glass and other blended surfaces: a click goes through layered ones, and picks solid ones.");

inline constexpr auto choices = std::to_array<Choice>({
    show_choice,
    switch_choice<&render::Switches::culling>("culling", culling_names, "It changes the time, and never the image."),
    {
        .name = "raster",
        .help = "Compute shaders, or the GPU's own rasteriser.",
        .values = raster_names,
        .get =
            [](const PlayOptions& play) {
                return static_cast<size_t>(play.renderer.switches.raster.value_or(render::Raster::compute));
            },
        .set = [](PlayOptions& play,
                  size_t index) { play.renderer.switches.raster = static_cast<render::Raster>(index); },
    },
    {
        .name = "samples",
        .help = "Samples a pixel.",
        .values = samples_names,
        .get = [](const PlayOptions& play) -> size_t { return play.renderer.samples == 1 ? 0 : 1; },
        .set = [](PlayOptions& play, size_t index) { play.renderer.samples = index == 0 ? 1 : 4; },
    },
    blended_choice,
    switch_choice<&render::Switches::shadows>("shadows", off_on_names, "The sun's, by rays."),
    switch_choice<&render::Switches::froxel_lights>("froxel-lights", off_on_names,
                                                    "Off, every surface tries every light."),
    switch_choice<&render::Switches::crowd_form>("crowd-form", crowd_form_names, "What casts the birds' shadows."),
});

}  // namespace cullis::app
