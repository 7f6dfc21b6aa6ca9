#include <algorithm>
#include <new>
#include <utility>

#include "cullis/error.hpp"
#include "cullis/scene/gltf.hpp"
#include "gltf/accessors.hpp"
#include "gltf/animations.hpp"
#include "gltf/cameras.hpp"
#include "gltf/container.hpp"
#include "gltf/images.hpp"
#include "gltf/instances.hpp"
#include "gltf/lights.hpp"
#include "gltf/meshes.hpp"
#include "gltf/morphs.hpp"
#include "gltf/nodes.hpp"
#include "gltf/scenes.hpp"
#include "gltf/sharing.hpp"
#include "gltf/skins.hpp"
#include "gltf/support.hpp"
#include "gltf/textures.hpp"
#include "transform.hpp"

namespace cullis::scene {
namespace gltf {
namespace {

/// Names come from outside, and may hold line breaks or a terminal's escape codes.
std::string line_about(const std::filesystem::path& path, const std::string& text) {
    std::string line = path.string() + ": " + text;
    std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
    return line;
}

/// glTF forbids animating a node that has a matrix, but exporters do it and viewers play it.
void decompose_driven_nodes(Scene& scene) {
    for (const Animation& animation : scene.animations) {
        for (const Channel& channel : animation.channels) {
            if (channel.property == Channel::Property::weight) continue;
            auto& transform = scene.nodes[channel.node].parent_from_node;
            if (const Affine* matrix = std::get_if<Affine>(&transform)) transform = decompose(*matrix);
        }
    }
}

/// The file's materials, and the default material that follows them only if a primitive has it. Those that no
/// primitive has lose their textures, so that their images are not read.
std::vector<Material> scene_materials(std::span<const FileMaterial> materials, std::span<const FileMesh> meshes) {
    std::vector<bool> used(materials.size());
    for (const FileMesh& mesh : meshes) {
        for (const FilePrimitive& primitive : mesh.primitives) used[primitive.material] = true;
    }
    std::vector<Material> result(materials.size() - (used.back() ? 0 : 1));
    for (size_t i = 0; i < result.size(); ++i) {
        result[i] = materials[i].material;
        if (used[i]) continue;
        for (const TextureRole role : texture_roles) (result[i].*role).reset();
    }
    return result;
}

Scene read_scene(const std::filesystem::path& path, const ReadOptions& options) {
    const FileBytes file(path);
    const Container container = open_container(file.view());
    const Document document(container.json);
    require_support(document);
    SceneChoice choice = choose_scene(document, options.scene);
    ExpansionBudget budget;
    const Buffers buffers(document, container.binary, path.parent_path(), budget);
    const Accessors accessors(document, buffers);
    const std::vector<FileMaterial> materials = read_materials(document);

    Hierarchy hierarchy = read_hierarchy(document, std::exchange(choice.scene, {}));
    Omissions omissions;
    Scene scene{.skins = read_skins(document, accessors, hierarchy),
                .cameras = read_cameras(document, hierarchy, omissions),
                .lights = read_lights(document, hierarchy),
                .file_scenes = std::move(choice.names)};
    Placements placements = read_placements(document, accessors, hierarchy.contents, scene.skins);
    std::vector<FileMesh> meshes = read_meshes(document, placements.meshes, {&buffers, &accessors, &budget}, materials);
    scene.materials = scene_materials(materials, meshes);
    scene.nodes = std::move(hierarchy.nodes);
    scene.instances = std::move(placements.instances);
    scene.morphs = read_morphs(document, hierarchy.contents, scene.instances, meshes);
    scene.animations = read_animations(document, accessors, hierarchy.node_from_file, scene.morphs);
    decompose_driven_nodes(scene);
    for (const FileMesh& mesh : meshes) omissions.include(mesh.omissions);
    if (const std::string omitted = omissions.describe(); !omitted.empty())
        scene.warnings.push_back(line_about(path, omitted));

    // Last, so that a fault anywhere else is reported before the long work starts.
    scene.images = read_images(document, buffers, path.parent_path(), scene.materials);
    share_identical_meshes(meshes, scene);
    scene.meshes = cook_meshes(meshes, options.progress);
    return scene;
}

}  // namespace
}  // namespace gltf

Scene read_gltf(const std::filesystem::path& path, const ReadOptions& options) {
    try {
        return gltf::read_scene(path, options);
    } catch (const Error& error) {
        throw Error(error.kind(), gltf::line_about(path, error.what()));
    } catch (const std::bad_alloc&) {
        throw Error(Error::Kind::input, gltf::line_about(path, "there is not enough memory to read the file"));
    }
}

}  // namespace cullis::scene
