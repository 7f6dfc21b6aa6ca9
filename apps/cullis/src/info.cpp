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

/// Says what each id names.
class InstanceNames {
public:
    explicit InstanceNames(const scene::Scene& scene) : scene_(scene) {
        for (const scene::Mesh& mesh : scene.meshes) {
            std::vector<std::string>& names = mesh_materials_.emplace_back();
            uint32_t last = scene::none;
            for (const scene::Meshlet& meshlet : mesh.meshlets) {
                if (meshlet.material != last) names.push_back(scene.materials[meshlet.material].name);
                last = meshlet.material;
            }
        }
    }

    Json describe(size_t id) const {
        const scene::Instance& instance = scene_.instances[id];
        std::vector<std::string> path;
        for (uint32_t node = instance.node; node != scene::none; node = scene_.nodes[node].parent) {
            path.push_back(scene_.nodes[node].name);
        }
        std::ranges::reverse(path);
        const bool overrides = instance.material != scene::none;
        return {
            {"id", id},
            {"node_path", path},
            {"mesh", scene_.mesh_name(instance)},
            {"materials",
             overrides ? std::vector{scene_.materials[instance.material].name} : mesh_materials_[instance.mesh]},
        };
    }

private:
    const scene::Scene& scene_;
    std::vector<std::vector<std::string>> mesh_materials_;
};

std::string joined(const Json& names, std::string_view separator) {
    std::string text;
    for (const Json& name : names)
        text.append(text.empty() ? "" : separator).append(printable(name.get<std::string>()));
    return text.empty() ? "-" : text;
}

void print_scene(const Json& summary, const InstanceNames& names, size_t instances, size_t most_printed) {
    for (const auto& [name, count] : summary["counts"].items()) print_line("{:18}{}", name, grouped(count));
    if (const Json& bounds = summary["bounds"]; !bounds.is_null()) {
        print_line("{:18}{:n:.7g} to {:n:.7g}", "bounds", bounds["min"].get<std::vector<double>>(),
                   bounds["max"].get<std::vector<double>>());
    }
    for (const char* list : {"scenes", "cameras", "animations"})
        print_line("{:18}{}", list, joined(summary[list], ", "));

    print_line("\nid\tnode path\tmesh\tmaterials");
    for (size_t id = 0; id < std::min(instances, most_printed); ++id) {
        const Json instance = names.describe(id);
        print_line("{}\t{}\t{}\t{}", id, joined(instance["node_path"], "/"), joined(instance["mesh"], ""),
                   joined(instance["materials"], ", "));
    }
    if (instances > most_printed) print_line("... and {} more; --all prints them", grouped(instances - most_printed));
}

/// An instance a line, written as it is made: there can be millions.
void write_scene(const std::string& path, const Json& summary, const InstanceNames& names, size_t instances) {
    OutputFile file(path);
    file.write("{\n");
    for (const auto& [key, value] : summary.items()) file.write(std::format("  \"{}\": {},\n", key, to_text(value)));
    file.write("  \"instances\": [");
    Progress progress("writing instances");
    for (size_t id = 0; id < instances; ++id) {
        file.write((id == 0 ? "\n    " : ",\n    ") + to_text(names.describe(id)));
        progress.update(id + 1, instances);
    }
    file.write("\n  ]\n}\n");
    file.commit();
}

void describe_scene(const std::string& name, const InfoOptions& options) {
    const scene::Scene scene = load_scene(name, options.file_scene, options.crowd);
    say_warnings(scene);
    const Json summary = summarise(name, scene);
    const InstanceNames names(scene);
    print_scene(summary, names, scene.instances.size(), options.all_instances ? SIZE_MAX : 20);
    if (!options.json_path.empty()) write_scene(options.json_path, summary, names, scene.instances.size());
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
