#include "scene_source.hpp"

#include <filesystem>
#include <format>

#include "console.hpp"
#include "cullis/scene/built_in.hpp"
#include "cullis/scene/elements.hpp"
#include "cullis/scene/gltf.hpp"
#include "input_error.hpp"

namespace cullis::app {

scene::Scene load_scene(const std::string& name, const std::optional<std::string>& file_scene, bool crowd,
                        scene::CookProgress on_progress) {
    if (std::optional<scene::Scene> built_in = scene::make_built_in(name, {.crowd = crowd})) {
        if (file_scene) refuse("--scene is for files, and {} is built in", name);
        return std::move(*built_in);
    }

    if (!name.contains('.') && !name.contains('/') && !std::filesystem::exists(name)) {
        refuse("{}: no such file, and not one of the built-in scenes: {:n:s}", name, scene::built_in_names());
    }
    if (crowd) refuse("--crowd is for town and town-night");
    Progress progress("cooking triangles");
    if (!on_progress) on_progress = [&](size_t done, size_t total) { progress.update(done, total); };
    return scene::read_gltf(name, {.scene = file_scene, .progress = std::move(on_progress)});
}

std::vector<bool> hidden_instances(const scene::Scene& scene, const PlayOptions& options) {
    if (options.hide.empty() && options.only.empty()) return {};
    std::vector<bool> hidden = scene::instances_named(scene, options.hide);
    if (options.only.empty()) return hidden;
    const std::vector<bool> chosen = scene::instances_named(scene, options.only);
    for (size_t index = 0; index < hidden.size(); ++index) hidden[index] = hidden[index] || !chosen[index];
    return hidden;
}

PlacedCounts count_placed(const scene::Scene& scene) {
    PlacedCounts counts;
    for (const scene::Instance& instance : scene.instances) {
        counts.meshlets += scene.meshes[instance.mesh].meshlets.size();
        counts.triangles += scene.meshes[instance.mesh].triangles.size();
    }
    return counts;
}

void say_warnings(const scene::Scene& scene) {
    for (const std::string& warning : scene.warnings) say("warning: " + warning);
}

}  // namespace cullis::app
