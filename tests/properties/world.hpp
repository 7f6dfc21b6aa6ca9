#pragma once

#include <memory>
#include <vector>

#include "placing.hpp"

namespace cullis::testing {

/// A GpuScene that is edited at random, and a plain record of what it should now hold.
class World {
public:
    struct Mesh : RandomMesh {
        render::MeshHandle handle;
    };

    struct Instance {
        render::InstanceHandle handle;
        std::shared_ptr<const Mesh> mesh;
        scene::Affine world_from_mesh;
        /// An index into `materials()`, in place of the mesh's own.
        std::optional<uint32_t> material;
        bool is_hidden = false;
        /// Empty at rest.
        std::vector<glm::mat4x3> joints;
        std::vector<float> weights;
    };

    struct Extras {
        /// They come first, with gaps that the world's own instances take.
        uint32_t hidden_slots;
        bool has_lights;
    };

    World(gpu::Device& device, Random& random, const Extras& extras);

    /// Adds, moves, poses, repaints, hides or frees something.
    void edit();

    render::GpuScene& gpu_scene() { return gpu_scene_; }
    const Arena& arena() const { return arena_; }
    std::span<const scene::Material> materials() const { return materials_; }
    std::span<const Instance> instances() const { return instances_; }

private:
    void add_materials();
    void add_hidden_slots(uint32_t count);
    void add_mesh();
    void free_mesh();
    void add_instance();
    void free_instance(size_t index);
    void edit_instance(size_t index);
    void pose(Instance& instance);
    void move_all();
    render::LightHandle add_light();

    Random& random_;
    Arena arena_;
    /// Edits keep the number of instances near this.
    uint32_t population_;
    render::GpuScene gpu_scene_;
    std::vector<scene::Material> materials_;
    std::vector<render::MaterialHandle> material_handles_;
    std::vector<std::shared_ptr<const Mesh>> meshes_;
    std::vector<Instance> instances_;
    std::vector<render::LightHandle> lights_;
};

}  // namespace cullis::testing
