// Lets one header declare GPU structs and constants for both C++ and GLSL.
//
// Structs have the scalar block layout, which is C++'s own for these types.
// CULLIS_ARRAY(Name, Element, alignment) declares the type of an array's device address: an integer in C++, and in
// GLSL a buffer reference whose elements are `name.at[i]`. Shaders only read a CULLIS_CONST_ARRAY.
// CULLIS_DEFAULT(value) gives a field a default in C++.
#ifndef CULLIS_CULL_SHARED_H
#define CULLIS_CULL_SHARED_H

#ifdef __cplusplus

#include <array>
#include <cstdint>

namespace cullis::inline glsl {
using uint = uint32_t;
using uvec2 = std::array<uint32_t, 2>;
using uvec4 = std::array<uint32_t, 4>;
using ivec2 = std::array<int32_t, 2>;
using ivec3 = std::array<int32_t, 3>;
using vec2 = std::array<float, 2>;
using vec3 = std::array<float, 3>;
using vec4 = std::array<float, 4>;
using mat3x4 = std::array<vec4, 3>;
using mat4 = std::array<vec4, 4>;
}  // namespace cullis::inline glsl

#define CULLIS_ARRAY(Name, Element, alignment) using Name = uint64_t
#define CULLIS_CONST_ARRAY(Name, Element, alignment) using Name = uint64_t
#define CULLIS_DEFAULT(value) = value

#else

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require

// glslc 2023.2 loads an address with the alignment of what it points to, which is invalid below 8. An element's
// alignment is still held to its stride's, so an array whose stride is an odd multiple of 4 needs no more than 4.
// clang-format off
#define CULLIS_ARRAY(Name, Element, alignment) \
    layout(buffer_reference, scalar, buffer_reference_align = max(alignment, 8)) buffer Name { Element at[]; }
#define CULLIS_CONST_ARRAY(Name, Element, alignment) \
    layout(buffer_reference, scalar, buffer_reference_align = max(alignment, 8)) readonly buffer Name { Element at[]; }
// clang-format on
#define CULLIS_DEFAULT(value)

#endif

#endif
