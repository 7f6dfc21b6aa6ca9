#include <algorithm>

#include "commands.hpp"
#include "console.hpp"
#include "cullis/scene/pose.hpp"
#include "json.hpp"
#include "output_file.hpp"
#include "scene_source.hpp"
#include "vulkan_setup.hpp"

namespace cullis::app {
namespace {

constexpr int format_version = 1;

// ---- Devices

Json describe_device(const gpu::PhysicalDevice& device, size_t index) {
    return {
        {"index", index},
        {"name", device.name},
        {"kind", gpu::to_string(device.kind)},
        {"driver", device.driver},
        {"uuid", device.uuid},
        {"memory_mb", device.memory_bytes / 1'000'000},
        {"lacks",
         {{"always", device.lacks.always},
          {"compute", device.lacks.for_compute_raster},
          {"hardware", device.lacks.for_hardware_raster},
          {"shadows", device.lacks.for_shadows}}},
    };
}

std::string describe_lacks(const gpu::Lacks& lacks) {
    if (!lacks.fatal().empty()) return "unusable: it lacks " + gpu::joined(lacks.fatal());
    if (!lacks.for_compute_raster.empty())
        return "--raster hardware only: it lacks " + gpu::joined(lacks.for_compute_raster);
    if (!lacks.for_hardware_raster.empty())
        return "--raster compute only: it lacks " + gpu::joined(lacks.for_hardware_raster);
    if (!lacks.for_shadows.empty()) return "no --shadows: it lacks " + gpu::joined(lacks.for_shadows);
    return "lacks nothing";
}

void describe_devices(const InfoOptions& options) {
    const gpu::Instance instance;
    const std::vector<gpu::PhysicalDevice> devices = instance.devices();
    Json report{{"version", format_version}, {"devices", Json::array()}};
    for (size_t index = 0; index < devices.size(); ++index) {
        const gpu::PhysicalDevice& device = devices[index];
        print_line("{}: {}\n   {}, {} MB, {}\n   UUID {}\n   {}", index, device.name, gpu::to_string(device.kind),
                   grouped(device.memory_bytes / 1'000'000), device.driver, device.uuid, describe_lacks(device.lacks));
        report["devices"].push_back(describe_device(device, index));
    }
    report["default"] = &gpu::choose_device(devices) - devices.data();
    print_line("The default is {}.", report["default"].dump());

    if (!options.json_path.empty()) write_file(options.json_path, to_text(report, 2) + "\n");
}

// ---- A scene

template <typename Item>
std::vector<std::string> names_of(const std::vector<Item>& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const Item& item : items) names.push_back(item.name);
    return names;
}

Json summarise(const std::string& name, const scene::Scene& scene) {
    const auto [meshlets, triangles] = count_placed(scene);
    const scene::WorldBox box = scene::Pose(scene).bounds();
    const Json bounds{{"min", {box.min.x, box.min.y, box.min.z}}, {"max", {box.max.x, box.max.y, box.max.z}}};
    return {
        {"version", format_version},
        {"scene", name},
        {"counts",
         {
             {"instances", scene.instances.size()},
             {"placed_meshlets", meshlets},
             {"placed_triangles", triangles},
             {"meshes", scene.meshes.size()},
             {"materials", scene.materials.size()},
             {"lights", scene.lights.size()},
             {"nodes", scene.nodes.size()},
         }},
        {"bounds", box.empty() ? Json() : bounds},
        {"scenes", scene.file_scenes},
        {"cameras", names_of(scene.cameras)},
        {"animations", names_of(scene.animations)},
        {"warnings", scene.warnings},
    };
}

using Names = std::vector<std::string_view>;

/// Says what each id names.
class InstanceNames {
public:
    explicit InstanceNames(const scene::Scene& scene) : scene_(scene) {
        for (const scene::Material& material : scene.materials) of_materials_.push_back({material.name});
        for (const scene::Mesh& mesh : scene.meshes) {
            Names& names = of_meshes_materials_.emplace_back();
            uint32_t last = scene::none;
            for (const scene::Meshlet& meshlet : mesh.meshlets) {
                if (meshlet.material != last) names.emplace_back(scene.materials[meshlet.material].name);
                last = meshlet.material;
            }
        }
    }

    /// From the root down. Valid until the next call.
    const Names& node_path(const scene::Instance& instance) {
        path_.clear();
        for (uint32_t node = instance.node; node != scene::none; node = scene_.nodes[node].parent) {
            path_.emplace_back(scene_.nodes[node].name);
        }
        std::ranges::reverse(path_);
        return path_;
    }

    const Names& materials(const scene::Instance& instance) const {
        return instance.material == scene::none ? of_meshes_materials_[instance.mesh]
                                                : of_materials_[instance.material];
    }

private:
    const scene::Scene& scene_;
    std::vector<Names> of_materials_;
    std::vector<Names> of_meshes_materials_;
    Names path_;
};

std::string joined(const Names& names, std::string_view separator) {
    std::string text;
    for (const std::string_view name : names) text.append(text.empty() ? "" : separator).append(printable(name));
    return text.empty() ? "-" : text;
}

void print_scene(const Json& summary, const scene::Scene& scene, size_t most_printed) {
    for (const auto& [name, count] : summary["counts"].items()) print_line("{:18}{}", name, grouped(count));
    if (const Json& bounds = summary["bounds"]; !bounds.is_null()) {
        print_line("{:18}{:n:.7g} to {:n:.7g}", "bounds", bounds["min"].get<std::vector<double>>(),
                   bounds["max"].get<std::vector<double>>());
    }
    for (const char* list : {"scenes", "cameras", "animations"})
        print_line("{:18}{}", list, joined(summary[list].get<Names>(), ", "));

    print_line("\nid\tnode path\tmesh\tmaterials");
    InstanceNames names(scene);
    const size_t count = scene.instances.size();
    for (size_t id = 0; id < std::min(count, most_printed); ++id) {
        const scene::Instance& instance = scene.instances[id];
        print_line("{}\t{}\t{}\t{}", id, joined(names.node_path(instance), "/"),
                   joined({scene.mesh_name(instance)}, ""), joined(names.materials(instance), ", "));
    }
    if (count > most_printed) print_line("... and {} more; --all prints them", grouped(count - most_printed));
}

/// Appends what `to_text` makes of a name. Most need no escape, and are quicker to copy than to make a Json of.
void append_json(std::string& text, std::string_view name) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(name, is_plain)) {
        ((text += '"') += name) += '"';
    } else {
        text += to_text(name);
    }
}

void append_json(std::string& text, const Names& names) {
    text += '[';
    for (size_t i = 0; i < names.size(); ++i) {
        if (i > 0) text += ',';
        append_json(text, names[i]);
    }
    text += ']';
}

/// An instance a line, written as they are made: there can be millions.
void write_scene(const std::string& path, const Json& summary, const scene::Scene& scene) {
    constexpr size_t bytes_per_write = size_t{1} << 18;
    OutputFile file(path);
    std::string text = "{\n";
    for (const auto& [key, value] : summary.items()) text += std::format("  \"{}\": {},\n", key, to_text(value));
    text += "  \"instances\": [";
    InstanceNames names(scene);
    Progress progress("writing instances");
    for (size_t id = 0; id < scene.instances.size(); ++id) {
        const scene::Instance& instance = scene.instances[id];
        if (id > 0) text += ',';
        (text += "\n    {\"id\":") += std::to_string(id);
        append_json(text += R"(,"node_path":)", names.node_path(instance));
        append_json(text += R"(,"mesh":)", scene.mesh_name(instance));
        append_json(text += R"(,"materials":)", names.materials(instance));
        text += '}';
        if (text.size() < bytes_per_write) continue;
        file.write(text);
        text.clear();
        progress.update(id + 1, scene.instances.size());
    }
    file.write(text + "\n  ]\n}\n");
    file.commit();
}

void describe_scene(const std::string& name, const InfoOptions& options) {
    const scene::Scene scene = load_scene(name, options.file_scene, options.crowd);
    say_warnings(scene);
    const Json summary = summarise(name, scene);
    print_scene(summary, scene, options.all_instances ? SIZE_MAX : 20);
    if (!options.json_path.empty()) write_scene(options.json_path, summary, scene);
}

}  // namespace

ExitStatus run(const InfoOptions& options) {
    if (!options.json_path.empty()) check_output_path(options.json_path, options.scene.value_or(""));
    if (options.scene) {
        describe_scene(*options.scene, options);
    } else {
        describe_devices(options);
    }
    return ExitStatus::done;
}

}  // namespace cullis::app
