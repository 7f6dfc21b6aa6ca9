// Just enough vectors and matrices. The world's y is up, and clip space is Vulkan's.
#pragma once

#include <array>
#include <cmath>

using Vec3 = std::array<float, 3>;
using Vec4 = std::array<float, 4>;
/// Column after column, as in GLSL.
using Mat4 = std::array<float, 16>;

inline float dot(const Vec3& a, const Vec3& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

inline Vec3 normalise(const Vec3& v) {
    const float length = std::sqrt(dot(v, v));
    return {v[0] / length, v[1] / length, v[2] / length};
}

inline Mat4 multiply(const Mat4& a, const Mat4& b) {
    Mat4 product{};
    for (size_t i = 0; i < 16; ++i) {
        for (size_t k = 0; k < 4; ++k) product[i] += a[4 * k + i % 4] * b[i / 4 * 4 + k];
    }
    return product;
}

inline Mat4 placement(const Vec3& position, const Vec3& size) {
    return {size[0], 0, 0, 0, 0, size[1], 0, 0, 0, 0, size[2], 0, position[0], position[1], position[2], 1};
}

/// To a space whose x is right, y down and z ahead.
inline Mat4 look_along(const Vec3& eye, const Vec3& direction) {
    const Vec3 z = normalise(direction);
    const Vec3 x = normalise(cross(z, {0, 1, 0}));
    const Vec3 y = cross(z, x);
    const Mat4 rotation{x[0], y[0], z[0], 0, x[1], y[1], z[1], 0, x[2], y[2], z[2], 0, 0, 0, 0, 1};
    return multiply(rotation, placement({-eye[0], -eye[1], -eye[2]}, {1, 1, 1}));
}

/// Reversed depth, with no far plane.
inline Mat4 perspective(float fov_y_rad, float aspect, float near_m) {
    const float scale = 1 / std::tan(fov_y_rad / 2);
    return {scale / aspect, 0, 0, 0, 0, scale, 0, 0, 0, 0, 0, 1, 0, 0, near_m, 0};
}

/// Standard depth, of a box centred on the eye.
inline Mat4 orthographic(const Vec3& size_m) {
    return placement({0, 0, 0.5F}, {2 / size_m[0], 2 / size_m[1], 1 / size_m[2]});
}
