#pragma once

#include <cstdint>
#include <glm/ext/quaternion_double.hpp>
#include <glm/mat4x3.hpp>
#include <glm/vec3.hpp>
#include <string>
#include <variant>
#include <vector>

#include "cullis/scene/animation.hpp"
#include "cullis/scene/camera.hpp"
#include "cullis/scene/light.hpp"
#include "cullis/scene/material.hpp"
#include "cullis/scene/mesh.hpp"

namespace cullis::scene {

/// An index that names nothing.
inline constexpr uint32_t none = UINT32_MAX;

/// An affine transform: three axes, then a translation.
using Affine = glm::dmat4x3;

/// Scales, then rotates, then translates.
struct Trs {
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};

    Affine matrix() const;
};

struct Node {
    std::string name;
    uint32_t parent = none;                      ///< Below the node's own index.
    std::variant<Trs, Affine> parent_from_node;  ///< A node that an animation drives has a Trs.
};

/// One placing of a mesh.
struct Instance {
    uint32_t node = 0;
    uint32_t mesh = 0;
    uint32_t material = none;       ///< Replaces every material of the mesh, unless `none`.
    glm::mat4x3 node_from_mesh{1};  ///< Lets one node place a mesh many times.
    uint32_t mesh_name = none;      ///< An index into the scene's `mesh_names`, or `none` for the mesh's own name.
    /// An index into the scene's skins, or `none`. With a skin, its joints place the mesh, and the node does not.
    uint32_t skin = none;
};

/// At least one joint, and every one that any mesh that uses it names.
struct Skin {
    struct Joint {
        uint32_t node = 0;
        Affine node_from_mesh{1};  ///< glTF's inverse bind matrix.
    };

    std::vector<Joint> joints;
};

/// The weights, at rest, of the morph targets of a node's mesh: at least as many as it has.
struct Morph {
    uint32_t node = 0;
    std::vector<float> weights;
};

struct SceneCamera {
    std::string name;
    uint32_t node = 0;
    Lens lens{};
};

struct SceneLight {
    uint32_t node = 0;
    Light light{};
};

/// A simpler mesh that may cast a mesh's shadow in its place. No instance need use it.
struct ShadowProxy {
    uint32_t mesh = 0;
    uint32_t proxy = 0;
};

/// All that there is to draw, at rest. Nodes are in depth-first order, and instances in the order of their nodes;
/// an instance's index is its id.
struct Scene {
    std::vector<Image> images;
    std::vector<Material> materials;
    std::vector<Mesh> meshes;
    /// Identical meshes of a file become one, with the first's name. These are the names of the others.
    std::vector<std::string> mesh_names;
    std::vector<Node> nodes;
    std::vector<Instance> instances;
    std::vector<Skin> skins;
    std::vector<Morph> morphs;  ///< In the order of their nodes: one for each whose mesh has morph targets.
    std::vector<SceneCamera> cameras;
    /// The first that is directional takes the place of the built-in sun.
    std::vector<SceneLight> lights;
    /// Multiplies the built-in sun, the light of the sky and the background.
    float daylight = 1;
    std::vector<ShadowProxy> shadow_proxies;
    std::vector<Animation> animations;
    std::vector<std::string> file_scenes;  ///< The names of all the scenes of the file that this one is from.
    std::vector<std::string> warnings;     ///< What the source held that the scene leaves out, a line each.

    /// Whether joints place an instance's vertices. If not, its node does, even if it has a skin.
    bool is_skinned(const Instance& instance) const {
        return instance.skin != none && meshes[instance.mesh].joint_count > 0;
    }

    /// Whether joints or morph targets can change an instance's shape.
    bool deforms(const Instance& instance) const {
        return meshes[instance.mesh].target_count > 0 || is_skinned(instance);
    }

    /// What the source calls an instance's mesh.
    const std::string& mesh_name(const Instance& instance) const {
        return instance.mesh_name == none ? meshes[instance.mesh].name : mesh_names[instance.mesh_name];
    }
};

}  // namespace cullis::scene
