#pragma once

#include <cstddef>

// Accessors can be shared, so a small file can describe any amount of data. Each of these totals is counted, and a file
// past it refused, before the memory is taken.
namespace cullis::scene::gltf {

/// The renderer numbers at most this many placed meshlets, and an instance that draws anything has one.
inline constexpr size_t max_instances = size_t{1} << 25;

/// Each node with a light counts, however many share it.
inline constexpr size_t max_lights = size_t{1} << 20;

/// Over the meshes that the scene uses, before identical ones are shared. Cooked, they are about 20 GB.
inline constexpr size_t max_triangles = size_t{1} << 30;

/// Over the images that the scene uses, one that is both colour and data counted twice. Decoded, they are 8 GiB.
inline constexpr size_t max_texels = size_t{1} << 31;

/// Over all channels of all animations: 2 GB, or an hour of 600 channels at 60 Hz.
inline constexpr size_t max_animation_values = size_t{1} << 27;

/// Over all animations. A channel of morph weights counts, here and above, once for every four targets.
inline constexpr size_t max_channels = size_t{1} << 24;

/// Of one primitive. Each gives a vertex four joints.
inline constexpr size_t max_joint_sets = 64;

/// Each vertex of the scene's meshes times its joints, whether or not they have weight: 8 GiB.
inline constexpr size_t max_influences = size_t{1} << 30;

/// Each vertex of the scene's meshes times its morph targets, whether or not they move it: 10 GiB. A face of
/// 32,000 vertices and 1,000 targets is an eighth of that.
inline constexpr size_t max_displacements = size_t{1} << 28;

/// Each node of the scene times the morph targets of its mesh.
inline constexpr size_t max_morph_weights = size_t{1} << 26;

/// What all Draco and meshopt streams decode to.
inline constexpr size_t max_expanded_bytes = size_t{1} << 33;

/// One stream may decode to this many times its size, or to `free_expanded_bytes` if that is more. meshopt's format
/// cannot pass 1,024. Draco's has no such bound, but it takes a flat, even grid of millions of triangles to pass both.
inline constexpr size_t max_expansion = 4096;
inline constexpr size_t free_expanded_bytes = size_t{1} << 26;

/// Each node with a camera has its own copy of the camera's name, which is cut to this length.
inline constexpr size_t max_camera_name_bytes = 1024;

/// An accessor with no buffer view may have as many elements as the buffers have bytes, or this many if that is more.
inline constexpr size_t free_unbacked_elements = size_t{1} << 16;

}  // namespace cullis::scene::gltf
