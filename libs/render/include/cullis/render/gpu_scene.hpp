#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "cullis/gpu/device.hpp"
#include "cullis/scene/scene.hpp"

namespace cullis::render {

/// Names something in a GpuScene until it is freed. Using it after that, or using a default handle, throws.
template <typename Kind>
struct Handle {
    uint32_t index = 0;
    uint32_t generation = 0;

    bool operator==(const Handle&) const = default;
};

using ImageHandle = Handle<struct ImageKind>;
using MaterialHandle = Handle<struct MaterialKind>;
using MeshHandle = Handle<struct MeshKind>;
using LightHandle = Handle<struct LightKind>;
/// Its index is the instance's slot, which is what an image of ids holds.
using InstanceHandle = Handle<struct InstanceKind>;

/// An item for each of a mesh's joints, and for each of its morph targets. They start as at rest.
struct MeshPose {
    /// Both ends are in the mesh's own space.
    std::span<glm::mat4x3> posed_from_rest;
    std::span<float> weights;
};

class SceneData;

inline constexpr uint32_t max_lights = 1U << 20;

/// Images, materials, meshes, instances and lights on the GPU. An edit costs the same in a scene of any size: only what
/// changed is uploaded, by the next frame of any Renderer. A call that throws changes nothing.
class GpuScene {
public:
    explicit GpuScene(gpu::Device& device);
    GpuScene(const GpuScene&) = delete;
    GpuScene& operator=(const GpuScene&) = delete;
    ~GpuScene();

    /// Its mip levels are made on the GPU. Throws past `gpu::max_bound_images`.
    ImageHandle add_image(const scene::Image& image);
    /// Its textures' images are indices into `images`.
    MaterialHandle add_material(const scene::Material& material, std::span<const ImageHandle> images = {});

    /// `mesh` is as `scene::cook` makes it. Its meshlets' materials are indices into `materials`.
    MeshHandle add_mesh(const scene::Mesh& mesh, std::span<const MaterialHandle> materials);
    /// No instance may be using the mesh. Its memory is taken again from the next frame.
    void free_mesh(MeshHandle mesh);
    /// Lets a simpler mesh cast the shadows of a mesh's instances that are not posed. It cannot be freed before the
    /// mesh is.
    void set_shadow_proxy(MeshHandle mesh, MeshHandle proxy);

    /// `material`, if given, replaces all of the mesh's. Until a slot is freed, slots count up from 0. Throws past
    /// `cull::max_slots` or `cull::max_placed_meshlets`, or if the transform is not finite or past
    /// `cull::max_coordinate`.
    InstanceHandle add_instance(MeshHandle mesh, const scene::Affine& world_from_mesh,
                                std::optional<MaterialHandle> material = {});
    void move_instance(InstanceHandle instance, const scene::Affine& world_from_mesh);
    /// Moves many different instances, on all cores: `world_from_mesh_of(i)` is called, from any thread, for the i-th.
    /// Unlike the other calls, it may have moved some when it throws.
    void move_instances(std::span<const InstanceHandle> instances,
                        const std::function<scene::Affine(size_t)>& world_from_mesh_of);
    /// Poses different instances whose meshes have joints or morph targets, on all cores: `write_pose(i, pose)` is
    /// called, from any thread, to fill in the i-th's. An instance is at rest until it is first posed, and from then on
    /// has its own copy of its mesh's vertices, which the GPU rewrites. It may have posed some when it throws.
    void deform_instances(std::span<const InstanceHandle> instances,
                          const std::function<void(size_t, const MeshPose&)>& write_pose);
    /// Nothing gives the instance its mesh's own materials back.
    void set_material(InstanceHandle instance, std::optional<MaterialHandle> material);
    /// A hidden instance keeps its slot, and is in no image.
    void set_hidden(InstanceHandle instance, bool hidden);
    /// Its slot is taken again from the next frame.
    void free_instance(InstanceHandle instance);

    /// The directional light with the lowest index takes the place of the built-in sun, and alone casts shadows. Throws
    /// past `max_lights`, or if the light's numbers or its place are out of range.
    LightHandle add_light(const scene::Light& light, const scene::Affine& world_from_light);
    void move_light(LightHandle light, const scene::Affine& world_from_light);
    void free_light(LightHandle light);
    /// Multiplies the built-in sun, the light of the sky and the background. It starts at 1.
    void set_daylight(float daylight);

    /// Makes room for so many instances in all, which spares copying as they are added.
    void reserve_instances(size_t count);

    /// Uploads the changes now and waits for them, so that a scene's loading is no part of its first frame.
    void upload();

private:
    friend class Renderer;

    std::unique_ptr<SceneData> data_;
};

}  // namespace cullis::render
