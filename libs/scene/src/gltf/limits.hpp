#pragma once

#include <cstddef>

// Accessors can be shared, so a small file can describe any amount of data. Each of these totals is counted, and a file
// past it refused, before the memory is taken.
namespace cullis::scene::gltf {

/// The renderer numbers at most this many placed meshlets, and an instance that draws anything has one.
inline constexpr size_t max_instances = size_t{1} << 25;

/// Over the meshes that the scene uses, before identical ones are shared. Cooked, they are about 20 GB.
inline constexpr size_t max_triangles = size_t{1} << 30;

/// Over the images that the scene uses, one that is both colour and data counted twice. Decoded, they are 8 GiB.
inline constexpr size_t max_texels = size_t{1} << 31;

/// Over all channels of all animations: 2 GB, or an hour of 600 channels at 60 Hz.
inline constexpr size_t max_animation_values = size_t{1} << 27;

/// An accessor with no buffer view may have as many elements as the buffers have bytes, or this many if that is more.
inline constexpr size_t free_unbacked_elements = size_t{1} << 16;

}  // namespace cullis::scene::gltf
