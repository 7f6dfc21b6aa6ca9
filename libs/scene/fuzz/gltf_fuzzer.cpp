// libFuzzer's target for the glTF reader. An input is a whole GLB file, or else the text of a .gltf file, a zero byte,
// and the content of a.bin. In the second form, text can grow and shrink without moving the binary data.

#include <oneapi/tbb/global_control.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include "cullis/error.hpp"
#include "cullis/scene/gltf.hpp"
#include "cullis/scene/pose.hpp"

namespace cullis::scene {
namespace {

namespace fs = std::filesystem;

class Folder {
public:
    Folder() { fs::create_directory(path_); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    fs::path write(std::string_view name, std::string_view bytes) const {
        fs::remove(path_ / name);  // Some file systems flush a file that is overwritten.
        std::ofstream(path_ / name, std::ios::binary) << bytes;
        return path_ / name;
    }

private:
    fs::path path_ = fs::temp_directory_path() / ("cullis-fuzz-" + std::to_string(getpid()));
};

fs::path write_files(std::string_view input) {
    static const Folder folder;
    const size_t end = input.starts_with("glTF") ? input.size() : std::min(input.find('\0'), input.size());
    folder.write("a.bin", input.substr(std::min(end + 1, input.size())));
    return folder.write("a.gltf", input.substr(0, end));
}

void require(bool holds, std::string_view fault) {
    if (holds) return;
    std::cerr << fault << '\n';
    std::abort();
}

/// Follows the indices that a renderer would, so that the sanitizers see any that is out of range.
void pose(const Scene& scene, const Animation* animation) {
    Pose pose(scene, animation);
    if (animation) pose.seek(animation->duration_s() / 2);
    pose.bounds();
    for (uint32_t i = 0; i < scene.cameras.size(); ++i) pose.camera(i);
    for (uint32_t i = 0; i < scene.lights.size(); ++i) {
        const Light& light = scene.lights[i].light;
        pose.world_from_light(i);
        require(light.range > 0 && light.inner_cone_rad <= light.outer_cone_rad, "a light's numbers are out of range");
    }
    for (uint32_t i = 0; i < scene.instances.size(); ++i) {
        const Mesh& mesh = scene.meshes[scene.instances[i].mesh];
        std::vector<glm::mat4x3> joints(mesh.joint_count);
        pose.joints(i, joints);
        require(pose.weights(i).size() == mesh.target_count, "an instance lacks morph weights");
        for (const Meshlet& meshlet : mesh.meshlets)
            require(meshlet.material < scene.materials.size(), "a meshlet's material is out of range");
    }
}

void read(std::string_view input) {
    // Coverage must follow from the input alone.
    static const tbb::global_control one_core(tbb::global_control::max_allowed_parallelism, 1);
    const fs::path path = write_files(input);
    Scene scene;
    try {
        scene = read_gltf(path);
    } catch (const Error& error) {
        const std::string_view line = error.what();
        require(error.kind() == Error::Kind::input && line.starts_with(path.string()) && !line.contains('\n'), line);
        return;
    }
    pose(scene, nullptr);
    for (const Animation& animation : scene.animations) pose(scene, &animation);
}

}  // namespace
}  // namespace cullis::scene

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    cullis::scene::read({reinterpret_cast<const char*>(data), size});
    return 0;
}
