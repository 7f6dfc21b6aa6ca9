#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "cullis/scene/scene.hpp"

namespace cullis::scene::reference {

/// The board is the part of the plane z = 0 that `Stage::face_board` shows. It is centred on the origin.
inline constexpr float board_width_m = 16;
inline constexpr float board_height_m = 9;

inline constexpr Sampler clamped{.wrap_u = Sampler::Wrap::clamp, .wrap_v = Sampler::Wrap::clamp};

/// Builds a scene under one root node. Nodes must be added depth first.
class Stage {
public:
    static constexpr uint32_t root = 0;

    explicit Stage(std::string name);

    Texture add_image(Image image, const Sampler& sampler = {});
    uint32_t add_material(Material material);
    uint32_t add_mesh(Mesh mesh);
    uint32_t add_mesh(std::string name, Primitive primitive, uint32_t material);
    uint32_t add_node(std::string name, const Trs& parent_from_node, uint32_t parent = root);

    /// Adds a node that holds an instance, and returns the node.
    uint32_t put(std::string name, uint32_t mesh, const Trs& parent_from_node, uint32_t material = none,
                 uint32_t parent = root);

    /// The same for a shape and a material that nothing else uses. All are named after the material.
    uint32_t put(Primitive primitive, Material material, const Trs& parent_from_node, uint32_t parent = root);

    /// Writes a line of capitals on the board, centred on a point.
    void caption(const std::string& text, const glm::dvec2& centre);

    void look(const glm::dvec3& eye, const glm::dvec3& target, const Lens& lens);

    /// Adds a dark wall behind the board, and a camera whose view the board fills.
    void face_board(Lens::Kind kind = Lens::Kind::perspective);

    Scene finish() { return std::move(scene_); }

private:
    Scene scene_;
};

/// A dielectric with no shine, which shows a texture as it is.
Material matt(std::string name, const Texture& texture);

}  // namespace cullis::scene::reference
