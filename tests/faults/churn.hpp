#pragma once

#include <vector>

#include "cullis/render/renderer.hpp"
#include "cullis/testing/gpu_test.hpp"

namespace cullis::faults {

/// Adds and frees meshes, instances, poses and lights at random, in view of a default camera. Equal seeds make equal
/// edits. It takes no memory of its own once it has begun.
class Churn {
public:
    /// The scene has at most `most_instances`, and a mesh and a light for every four.
    Churn(render::GpuScene& scene, uint32_t most_instances, uint32_t seed);

    /// A frame's edits.
    void edit();

private:
    struct Mesh {
        render::MeshHandle handle;
        bool deforms;
    };
    struct Instance {
        render::InstanceHandle handle;
        Mesh mesh;
    };

    scene::Affine random_place();
    void replace_mesh();
    void replace_instance();
    void replace_light();
    void change_instance();

    render::GpuScene& scene_;
    uint32_t most_instances_;
    testing::Random random_;
    std::vector<render::MaterialHandle> materials_;
    std::vector<scene::Mesh> shapes_;
    std::vector<Mesh> meshes_;
    std::vector<Instance> instances_;
    std::vector<render::LightHandle> lights_;
};

}  // namespace cullis::faults
